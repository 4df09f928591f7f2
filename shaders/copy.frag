#version 460

layout(binding = 28) uniform sampler2D source;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(textureLod(source, uv, 0.0).rgb, 1.0);
}
