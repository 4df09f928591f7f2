#version 460
// Glare round the sun, and ghosts on the line from it through the centre. Distances are in picture heights.

#include "post/post.glsl"

layout(push_constant) uniform Constants {
    vec3 color;
    float aspect;
    vec2 sun_uv;
    float ghost_gain;
};

// Its place along the line (1 is the sun), its radius and its strength; then its tint.
const vec3 ghosts[6] = {{0.55, 0.030, 0.10}, {0.28, 0.065, 0.05}, {-0.18, 0.022, 0.14},
                        {-0.42, 0.085, 0.05}, {-0.68, 0.045, 0.08}, {-1.05, 0.170, 0.03}};
const vec3 tints[6] = {{1.0, 0.7, 0.3}, {0.4, 1.0, 0.6}, {1.0, 0.5, 0.9}, {0.3, 0.7, 1.6}, {1.0, 0.8, 0.3}, {0.6, 0.6, 1.8}};

// The distance from the middle of the aperture, which has six blades.
float aperture(vec2 p) {
    vec2 q = abs(p);
    return mix(max(q.x * 0.866 + q.y * 0.5, q.y), length(p), 0.3);
}

void main() {
    vec2 at = (uv - 0.5) * vec2(aspect, 1.0), sun = (sun_uv - 0.5) * vec2(aspect, 1.0);
    vec2 away = at - sun;
    float apart = length(away) + 1e-5;
    float turn = atan(away.y, away.x + 1e-9);
    float rays = pow(abs(cos(3.0 * turn + 0.4)), 40.0) + 0.4 * pow(abs(cos(7.0 * turn + 1.0 + sin(2.0 * turn))), 14.0);
    vec3 light = vec3(0.5 * exp(-apart * 18.0) + 0.05 * exp(-apart * 3.5) + 0.7 * rays * exp(-apart * 11.0));
    light += vec3(0.6, 0.8, 1.2) * (0.3 * exp(-abs(away.y) * 130.0 - abs(away.x) * 4.5));

    for (int i = 0; i < 6; ++i) {
        float radius = aperture(at - sun * ghosts[i].x) / ghosts[i].y;
        light += tints[i] * (ghost_gain * ghosts[i].z * (1.0 - smoothstep(0.82, 1.0, radius)) * (0.55 + 0.45 * radius * radius));
    }
    result = vec4(light * color * texelFetch(source, ivec2(0), 0).r, 1.0);
}
