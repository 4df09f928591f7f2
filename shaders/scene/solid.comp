#version 460
// What is solid, without its marks and with its contact shadows, for all that is blended to be drawn over.

#include "scene/scene.glsl"
#include "scene/marks.glsl"
#include "post/compute.glsl"
#include "scene/halved.glsl"

layout(binding = 24) uniform sampler2D opaque;
layout(binding = 25) uniform sampler2D depths;
layout(binding = 26) uniform sampler2D contact;
layout(push_constant) uniform Constants {
    float has_contact;
    float alpha;
};

void main() {
    ivec2 pixel = this_pixel();
    if (!is_inside(pixel)) return;
    vec4 color = texelFetch(opaque, pixel, 0);
    if (has_contact > 0.0 && !glows_in(color.a) && texelFetch(depths, pixel, 0).r > 0.0)
        color.rgb *= enlarged(contact, pixel, metres_at(depths, pixel));
    imageStore(result, pixel, vec4(color.rgb, alpha));
}
