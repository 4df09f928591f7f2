#include "scene/scene.glsl"
#include "terrain/faces.glsl"

// Faces that lie together, as render/terrain/face_culler.hpp describes them.
struct Run {
    vec4 chunk;
    uvec4 tints;
    uint first, count, shader, two_sided, first_kept;
};
layout(binding = 6) readonly buffer RunBlock { Run runs[]; };

bool is_model(uvec2 face) { return face.x >> 25u == 63u; }
vec3 cell_of(uvec2 face) { return vec3(uvec3(face.x, face.x >> 10u, face.x >> 5u) & 31u); }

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
