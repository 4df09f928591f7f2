#version 460
// Averages the dither out of a halved image, but not across the edges of things.

#include "scene/scene.glsl"
#include "post/compute.glsl"
#include "scene/halved.glsl"

layout(binding = 24) uniform sampler2D source;

void main() {
    ivec2 pixel = this_pixel();
    if (!is_inside(pixel)) return;
    float metres = texelFetch(source, pixel, 0).a;
    vec4 sum = vec4(0.0);
    for (int y = -2; y <= 2; ++y) {
        for (int x = -2; x <= 2; ++x) {
            vec4 texel = texel_near(source, pixel + ivec2(x, y));
            sum += vec4(texel.rgb, 1.0) * ((abs(x) == 2 ? 0.5 : 1.0) * (abs(y) == 2 ? 0.5 : 1.0) * likeness(texel.a, metres));
        }
    }
    imageStore(result, pixel, vec4(sum.rgb / sum.a, metres));
}
