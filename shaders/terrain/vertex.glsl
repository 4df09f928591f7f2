#include "scene/scene.glsl"
#include "terrain/faces.glsl"

layout(binding = 4) readonly buffer FaceBlock { uvec4 faces[]; };  // Each with its light.

// One for each slot of each material, as render/terrain/block_looks.cpp packs it.
layout(binding = 5) readonly buffer LookBlock { uvec4 looks[]; };

FaceVertex this_vertex() {
    uvec4 face = faces[gl_VertexIndex >> 2];
    return face_vertex(face.xy, uint(gl_VertexIndex) & 3u, face.zw);
}

uint look_of(FaceVertex vertex) { return 2u * (vertex.material * 5u + vertex.slot); }

// Whole numbers are added first, so chunks agree exactly on the corners that they share.
vec3 offset_of(FaceVertex vertex, vec4 chunk) {
    precise vec3 offset = (chunk.xyz + vertex.position * chunk.w) - view.fraction;
    return offset;
}

// Where a corner lies on a longer edge, rounding opens a crack. Faces grow by a sliver of a pixel to close it.
vec3 sealed(FaceVertex vertex, vec3 offset) {
    float metres = length(offset);
    float slant = view.pixel_angle > 0.0 ? metres / max(abs(dot(offset, vertex.normal)), metres * 0.03) : 4.0;
    return offset + vertex.outward * ((metres * view.pixel_angle + view.pixel_m) * slant * 0.012);
}
