#version 460

#include "terrain/vertex.glsl"

layout(push_constant) uniform DrawBlock { vec4 chunk; };

void main() {
    FaceVertex vertex = this_vertex();
    gl_Position = view.clip_from_offset * vec4(sealed(vertex, offset_of(vertex, chunk)), 1.0);
}
