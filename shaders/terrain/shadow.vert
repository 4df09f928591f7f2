#version 460

#include "terrain/drawn.glsl"

void main() {
    ModelCorner more;
    FaceVertex vertex = this_vertex(more);
    gl_Position = view.clip_from_offset * vec4(sealed(vertex, offset_of(vertex, this_chunk())), 1.0);
}
