#version 450
#include "canvas/quads.glsl"

layout(location = 0) flat out vec4 tint;

void main() {
    vec2 first = quads[gl_VertexIndex].corners[0];
    vec2 last = quads[gl_VertexIndex].corners[3];
    gl_Position = vec4((first + last) / 2 * to_clip.xy + to_clip.zw, 0, 1);
    gl_PointSize = (last.x - first.x) / surface.z;
    tint = quads[gl_VertexIndex].color;
}
