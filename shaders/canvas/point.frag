#version 450

layout(binding = 12) uniform sampler2D image;

layout(location = 0) flat in vec4 tint;
layout(location = 0) out vec4 result;

void main() {
    result = tint * textureLod(image, gl_PointCoord, 0);
}
