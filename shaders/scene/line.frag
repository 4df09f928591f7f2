#version 460

layout(location = 0) in vec4 color;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(color.rgb, 1.0) * color.a;
}
