#version 460

#include "terrain/drawn.glsl"

void main() {
    FaceVertex vertex = this_vertex();
    gl_Position = view.clip_from_offset * vec4(sealed(vertex, offset_of(vertex, this_chunk())), 1.0);
}
