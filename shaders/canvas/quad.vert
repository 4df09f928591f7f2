#version 450
#include "canvas/quads.glsl"

layout(binding = 12) uniform sampler2D image;

layout(location = 0) out vec2 uv;
layout(location = 1) flat out vec4 tint;
layout(location = 2) flat out vec4 limits;

void main() {
    int index = gl_VertexIndex >> 2;
    int which = gl_VertexIndex & 3;
    vec2 side = vec2(which & 1, which >> 1);
    vec4 region = quads[index].region;
    gl_Position = vec4(quads[index].corners[which] * to_clip.xy + to_clip.zw, 0, 1);
    tint = quads[index].color;
    uv = mix(region.xy, region.zw, side);
    limits = vec4(-1e9, -1e9, 1e9, 1e9);
    if (fill == fill_tile) {
        // Half a texel in, so that filtering never reads the neighbouring tile.
        vec2 inset = min(0.5 / vec2(textureSize(image, 0)), abs(region.zw - region.xy) / 2);
        limits = vec4(min(region.xy, region.zw) + inset, max(region.xy, region.zw) - inset);
    } else if (fill == fill_rounded) {
        uv = region.xy * (side * 2 - 1);
        limits = vec4(region.xy - 1, region.zw);
    }
}
