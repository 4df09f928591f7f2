#version 460

#include "particle.glsl"

layout(binding = 12) uniform sampler2D image;
layout(location = 0) in vec3 uv;
layout(location = 1) flat in vec4 color;
layout(location = 0) out vec4 result;

void main() {
    result = color * particle_texel(image, uv.xy, uv.z);
}
