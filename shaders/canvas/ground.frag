#version 450
#include "canvas/constants.glsl"

// The same mapping as Ground::to_texture in draw/ground.cpp.
layout(push_constant) uniform Constants {
    CANVAS_CONSTANTS
    vec4 fog;
    vec2 eye;
    vec2 forward;
    vec2 right;
    vec2 fog_range;
    float height;
    float focal;
};
layout(binding = 12) uniform sampler2D image;

layout(location = 0) in vec2 from_horizon;
layout(location = 1) flat in vec4 tint;
layout(location = 0) out vec4 result;

void main() {
    float units_per_pixel = height / max(abs(from_horizon.y), 1e-2);
    float ahead = focal * units_per_pixel;
    vec4 color = tint * texture(image, eye + forward * ahead + right * (from_horizon.x * units_per_pixel));
    result = mix(color, fog, clamp((ahead - fog_range.x) / (fog_range.y - fog_range.x), 0, 1));
}
