#version 450
#include "canvas/constants.glsl"

layout(push_constant) uniform Constants { CANVAS_CONSTANTS };

layout(location = 0) in vec2 position;
layout(location = 1) flat in vec4 tint;
layout(location = 2) flat in vec4 box;  // Half its width and height, its corners' radius, its outline's width.
layout(location = 0) out vec4 result;

float coverage(float outside_by) {
    return clamp(0.5 - outside_by * edge_sharpness, 0, 1);
}

void main() {
    result = tint;
    if (fill == fill_rounded) {
        float radius = max(box.z, 0);
        vec2 past = abs(position) - box.xy + radius;
        float outside_by = length(max(past, 0)) + min(max(past.x, past.y), 0) - radius;
        // A radius below 0 cuts the corners straight.
        if (box.z < 0) outside_by = max(outside_by, (past.x + past.y - box.z) * sqrt(0.5));
        result *= coverage(outside_by) - (box.w > 0 ? coverage(outside_by + box.w) : 0);
    }
}
