// The face that a vertex stage is drawing.

#include "terrain/vertex.glsl"
#include "terrain/style.glsl"
#include "terrain/looks.glsl"
#include "terrain/flows.glsl"

layout(binding = 4) readonly buffer FaceBlock { uvec4 faces[]; };  // Each with its light.

uvec4 this_face() { return faces[gl_VertexIndex >> 2]; }
vec4 this_chunk() { return runs[gl_InstanceIndex].chunk; }

FaceVertex this_vertex(out ModelCorner more) {
    uvec4 face = this_face();
    more = ModelCorner(vec3(1.0), 0.0, 0u, false, false);
    if (has_block_models && is_model(face.xy)) return model_vertex(face, uint(gl_VertexIndex) & 3u, this_chunk(), more);
    return face_vertex(face.xy, uint(gl_VertexIndex) & 3u, face.zw);
}
