#include "canvas/constants.glsl"

struct Quad {
    vec2 corners[4];
    vec4 region;
    vec4 color;
};

layout(push_constant) uniform Constants { CANVAS_CONSTANTS };
layout(binding = 4, std430) readonly buffer Quads { Quad quads[]; };
