// The face that a vertex stage is drawing.

#include "terrain/vertex.glsl"

layout(binding = 4) readonly buffer FaceBlock { uvec4 faces[]; };  // Each with its light.

FaceVertex this_vertex() {
    uvec4 face = faces[gl_VertexIndex >> 2];
    return face_vertex(face.xy, uint(gl_VertexIndex) & 3u, face.zw);
}

vec4 this_chunk() { return runs[gl_InstanceIndex].chunk; }
