#version 460

#include "canvas/constants.glsl"
#include "particle.glsl"

// In the place of a canvas's quad.
struct Particle {
    vec2 origin, x_axis, y_axis, velocity;
    float age, number;
    vec4 unused;
};

layout(push_constant) uniform Constants { CANVAS_CONSTANTS };
layout(binding = 4) readonly buffer ParticleBlock { Particle particles[]; };
layout(location = 0) out vec3 uv;
layout(location = 1) flat out vec4 color;

void main() {
    Particle particle = particles[gl_VertexIndex >> 2];
    vec2 side = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1);
    Corner corner = particle_corner(particle.number, particle.age, vec3(particle.velocity, 0.0), side, true);
    vec2 at = particle.origin + mat2(particle.x_axis, particle.y_axis) * (corner.travel.xy + corner.offset);
    uv = vec3(corner.uv, corner.uv.x + (0.5 - side.x) / style.frames);
    color = corner.color;
    gl_Position = vec4(at * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
