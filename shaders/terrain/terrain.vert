#version 460

#include "terrain/drawn.glsl"
#define VARYING out
#include "scene/varyings.glsl"

// Two for each role of each material, as render/terrain/block_looks.cpp packs them.
layout(binding = 5) readonly buffer LookBlock { uvec4 looks[]; };

uint look_of(FaceVertex vertex) { return 2u * (vertex.material * 5u + vertex.role); }

void main() {
    FaceVertex vertex = this_vertex();
    uvec4 look = looks[look_of(vertex)];
    vec2 layer_and_kind = vec2(look.w & 0xffffu, look.w >> 16u);
    vec4 chunk = this_chunk();
    vec3 offset = offset_of(vertex, chunk);

    v_offset = offset;
    v_normal = vertex.normal;
    v_uv = vec4(vertex.uv * chunk.w, vertex.ambient, layer_and_kind.x);
    v_color = vec4(unpackHalf2x16(look.x), unpackHalf2x16(look.y));
    v_cell_light = vertex.light;
    v_finish = unpackUnorm4x8(look.z);
    v_tangent = vec4(vertex.tangent, 0.0);
    v_glow = vec4(0.0);
    if (layer_and_kind.y > 0.0) {
        uvec4 maps = looks[look_of(vertex) + 1u];
        v_glow = vec4(unpackHalf2x16(maps.x), unpackHalf2x16(maps.y).x, maps.z);
        v_tangent.w = float(maps.w);
    }

    // Blended faces would show their overlap, and a crack in them shows no sky.
    gl_Position = view.clip_from_offset * vec4(is_blended ? offset : sealed(vertex, offset), 1.0);
    // A liquid is seen from within too; glass only from outside.
    if (is_blended && v_finish.w == 0.0 && dot(toward_eye(offset), vertex.normal) < 0.0) gl_Position = vec4(0, 0, 2, 1);
}
