#version 460

#include "particle.glsl"
#include "scene/scene.glsl"
#include "scene/air.glsl"

struct Particle {
    vec3 origin;
    float age;
    vec3 velocity;
    float number;
};

layout(push_constant) uniform Constants {
    vec4 cell_light;
    vec3 right;
    float unused;
    vec3 down;
};
layout(binding = 4) readonly buffer ParticleBlock { Particle particles[]; };
layout(location = 0) out vec4 uv;  // Then the middle of its frame, and how far ahead it is.
layout(location = 1) flat out vec4 color;
layout(location = 2) flat out vec3 fog_color;

void main() {
    Particle particle = particles[gl_VertexIndex / 6];
    int which = 0x312210 >> 4 * (gl_VertexIndex % 6) & 3;
    vec2 side = vec2(which & 1, which >> 1);
    Corner corner = particle_corner(particle.number, particle.age, particle.velocity, side, false);
    vec3 middle = particle.origin - scene.eye + corner.travel;

    color = corner.color;
    if (style.lit > 0.0)
        color.rgb *= sky_irradiance(vec3(0, 1, 0)) * cell_light.a + block_light(cell_light) +
                     scene.light_color * (0.45 * smoothstep(0.5, 1.0, cell_light.a));
    vec4 fog = fog_at(middle, cell_light.a);
    color.rgb *= 1.0 - fog.a;
    fog_color = fog.rgb * (fog.a * color.a);
    uv = vec4(corner.uv, corner.uv.x + (0.5 - side.x) / style.frames, dot(middle, scene.forward));
    gl_Position = view.clip_from_offset * vec4(middle + right * corner.offset.x + down * corner.offset.y, 1.0);
}
