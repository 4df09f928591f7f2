#version 460
// Gives back what averaging over frames has blurred, but never goes past a pixel's neighbours, which would leave halos.

#include "post/compute.glsl"
#include "post/history.glsl"

layout(binding = 24) uniform sampler2D source;

void main() {
    ivec2 pixel = this_pixel();
    if (!is_inside(pixel)) return;
    vec3 middle = pressed(texelFetch(source, pixel, 0).rgb), mean = vec3(0.0), least = middle, most = middle;
    for (int i = 0; i < 4; ++i) {
        vec3 color = pressed(texel_near(source, pixel + (i < 2 ? ivec2(2 * i - 1, 0) : ivec2(0, 2 * i - 5))).rgb);
        mean += 0.25 * color;
        least = min(least, color);
        most = max(most, color);
    }
    imageStore(result, pixel, vec4(released(clamp(middle + 0.7 * (middle - mean), least, most)), 1.0));
}
