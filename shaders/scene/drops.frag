#version 460

layout(location = 0) in vec3 shape;
layout(location = 1) flat in vec4 color;
layout(location = 0) out vec4 result;

void main() {
    float streak = (1.0 - shape.x * shape.x) * (1.0 - shape.y * shape.y);
    float flake = clamp(1.8 * (1.0 - dot(shape.xy, shape.xy)), 0.0, 1.0);
    float crown = clamp(1.0 - 3.5 * abs(length(vec2(shape.x, 0.5 * shape.y - 0.5)) - 0.7), 0.0, 1.0) * min(1.0 - shape.y, 1.0);
    result = color * (shape.z < 0.5 ? streak : shape.z < 1.5 ? flake : crown);
}
