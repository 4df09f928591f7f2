#version 460
// One pixel: the share of the sun's disc that the scene's depth leaves open.

#include "post/post.glsl"

layout(push_constant) uniform Constants {
    vec2 sun;
    vec2 radius;
    vec2 sun_among_clouds;
};
layout(binding = 29) uniform sampler2D clouds;

void main() {
    const int samples = 64;
    float open = 0.0;
    for (int i = 0; i < samples; ++i) {
        float turn = 2.399963 * float(i);
        vec2 at = sun + radius * vec2(cos(turn), sin(turn)) * sqrt((float(i) + 0.5) / float(samples));
        if (at == clamp(at, 0.0, 1.0) && textureLod(source, at, 0.0).r == 0.0) open += 1.0;
    }
    if (features != 0u) open *= pow(max(1.0 - textureLod(clouds, sun_among_clouds, 0.0).a, 0.0), 3.0);
    result = vec4(open / float(samples));
}
