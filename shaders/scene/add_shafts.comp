#version 460

#include "scene/scene.glsl"
#include "post/compute.glsl"
#include "scene/halved.glsl"

layout(binding = 24) uniform sampler2D picture;
layout(binding = 25) uniform sampler2D depths;
layout(binding = 26) uniform sampler2D shafts;

void main() {
    ivec2 pixel = this_pixel();
    if (!is_inside(pixel)) return;
    vec4 color = texelFetch(picture, pixel, 0);
    vec3 light = enlarged(shafts, pixel, metres_at(depths, pixel));
    // Air that scatters light also hides as much of what is behind it, which keeps a bright sky from burning out.
    imageStore(result, pixel, vec4(color.rgb * exp(-0.8 * luminance(light)) + light, color.a));
}
