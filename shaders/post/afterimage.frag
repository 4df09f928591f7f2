#version 460
// Two pictures that share one refresh, mixed as the eye would mix them if each were shown for its share of the time.

#include "post/post.glsl"

layout(binding = 29) uniform sampler2D earlier;
layout(push_constant) uniform Constants { float share; };

void main() {
    vec3 now = source_pixel(), before = texelFetch(earlier, ivec2(gl_FragCoord.xy), 0).rgb;
    result = vec4(now == before ? now : to_display(mix(to_linear(now), to_linear(before), share)), 1.0);
}
