#version 450
#include "canvas/constants.glsl"

layout(binding = 12) uniform sampler2D image;

layout(location = 0) in vec2 uv;
layout(location = 1) flat in vec4 tint;
layout(location = 2) flat in vec4 limits;
layout(location = 0) out vec4 result;

void main() {
    vec2 at = fill == fill_tile ? clamp(uv, limits.xy, limits.zw) : uv;
    result = tint * (is_full_size ? textureLod(image, at, 0) : texture(image, at));
}
