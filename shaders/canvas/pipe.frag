#version 450
#include "canvas/constants.glsl"

// The same mapping as Pipe::to_texture in draw/pipe.cpp.
layout(push_constant) uniform Constants {
    CANVAS_CONSTANTS
    layout(offset = 64) vec2 scroll;
    float eye;
    float wall;
    float sweep;
    float shade;
    bool upright;
    bool outside;
};
layout(binding = 12) uniform sampler2D image;

layout(location = 0) in vec2 point;
layout(location = 1) flat in vec4 tint;
layout(location = 0) out vec4 result;

void main() {
    vec2 centred = (upright ? point.yx : point) - 0.5;
    float angle, depth;
    if (outside) {
        float to_axis = eye + wall;
        float ray = atan(2 * centred.y * wall * inversesqrt(to_axis * to_axis - wall * wall));
        angle = asin(clamp(to_axis * sin(ray) / wall, -1, 1)) - ray;
        depth = to_axis - wall * cos(angle);
    } else {
        angle = atan(centred.y / eye);
        depth = wall * eye * inversesqrt(eye * eye + centred.y * centred.y);
    }
    vec2 uv = vec2(0.5 + centred.x * depth / eye, angle / sweep + (outside ? 0.5 : 0));
    result = tint * texture(image, (upright ? uv.yx : uv) + scroll);
    float from_middle = 4 * centred.y * centred.y;
    result.rgb *= 1 - shade * (outside ? from_middle : 1 - from_middle);
}
