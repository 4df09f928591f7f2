#version 450
// The blend modes that a pipeline's factors cannot express.
#include "canvas/constants.glsl"

layout(push_constant) uniform Constants {
    CANVAS_CONSTANTS
    layout(offset = 64) uint mode;  // A LayerMode.
};
layout(binding = 12) uniform sampler2D image;
layout(binding = 13) uniform sampler2D backdrop;

layout(location = 0) in vec2 uv;
layout(location = 1) flat in vec4 tint;
layout(location = 2) flat in vec4 limits;
layout(location = 0) out vec4 result;

vec3 hard_light(vec3 back, vec3 front) {
    return mix(2.0 * back * front, 1.0 - 2.0 * (1.0 - back) * (1.0 - front), step(0.5, front));
}

vec3 soft_light(vec3 back, vec3 front) {
    vec3 lighter = mix(((16.0 * back - 12.0) * back + 4.0) * back, sqrt(back), step(0.25, back));
    return back + (2.0 * front - 1.0) * mix(back * (1.0 - back), lighter - back, step(0.5, front));
}

vec3 mixed(vec3 back, vec3 front) {
    switch (mode) {
    case 4: return hard_light(front, back);
    case 5: return min(back, front);
    case 6: return max(back, front);
    case 7: return min(back / max(1.0 - front, 1e-4), 1.0);
    case 8: return 1.0 - min((1.0 - back) / max(front, 1e-4), 1.0);
    case 9: return hard_light(back, front);
    case 10: return soft_light(back, front);
    case 11: return abs(back - front);
    default: return back + front - 2.0 * back * front;
    }
}

vec3 straight(vec4 color) { return clamp(color.rgb / max(color.a, 1e-4), 0.0, 1.0); }

void main() {
    vec4 front = tint * textureLod(image, fill == fill_tile ? clamp(uv, limits.xy, limits.zw) : uv, 0);
    vec4 back = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
    result = vec4(mix(front.rgb, mixed(straight(back), straight(front)) * front.a, back.a), front.a);
}
