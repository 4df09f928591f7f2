#version 460

#include "scene/scene.glsl"

layout(location = 0) in vec3 offset;
layout(location = 1) in vec4 vertex_color;
layout(location = 0) out vec4 color;

void main() {
    color = vertex_color;
    // A little nearer, so that a line on a surface shows.
    vec3 nearer = offset + toward_eye(offset) * (0.003 * length(offset));
    gl_Position = view.clip_from_offset * vec4(nearer, 1.0);
}
