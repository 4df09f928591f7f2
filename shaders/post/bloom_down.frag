#version 460
// Shrinks by about half. The first step also keeps only what is brighter than the threshold.

#include "post/post.glsl"

layout(push_constant) uniform Constants {
    vec2 reach;
    float threshold;
};

vec3 tap(vec2 offset) {
    vec3 c = textureLod(source, uv + offset * reach, 0.0).rgb;
    if (features == 0u) return c;
    c = sound_light(c);
    float peak = max(max(c.r, max(c.g, c.b)), 1e-4);
    float over = max(peak - threshold, 0.0);
    // The cap keeps one glinting pixel from flashing a whole halo.
    return c * (min(over * over / (over + 0.25 * threshold + 1e-4), 40.0) / peak);
}

void main() {
    result = vec4((tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1))) * 0.25, 1.0);
}
