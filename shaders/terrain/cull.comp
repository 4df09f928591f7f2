#version 460
// Copies the faces of a run that can be seen, in their order, and writes the command that draws them.
// It mirrors render/terrain/face_culler.hpp.

#extension GL_KHR_shader_subgroup_ballot : require

#include "terrain/vertex.glsl"
#include "terrain/depth_pyramid.glsl"

const uint phase = features & 3u;
const uint everything = 0u, in_view = 1u, seen_before = 2u, revealed = 3u;
const bool sorts_by_shader = (features & 4u) != 0u;
// Set on a face that was hidden when it was last tested.
const uint hidden_bit = 1u << 19u;

layout(local_size_x = 32) in;

struct Command {
    uint indices, instances, first_index, vertex_offset, first_instance;
};

layout(binding = 4) buffer FaceBlock { uvec4 faces[]; };
layout(binding = 5) readonly buffer ShaderBlock { uint shader_of[]; };
layout(binding = 7) writeonly buffer KeptBlock { uvec4 kept[]; };
layout(binding = 9) writeonly buffer CommandBlock { Command commands[]; };
layout(binding = 10) buffer TallyBlock { uint triangles; };

layout(push_constant) uniform Constants {
    vec3 to_viewer;  // Zero unless the view is orthographic.
    uint first_run;
    ivec2 size;
};

// It errs toward yes by more than the rasteriser rounds.
bool can_be_seen(uvec4 face, Run run) {
    vec3 low = vec3(1e30), high = vec3(-1e30);
    vec4 inside = vec4(-1.0);
    float nearest = 1e30, furthest = -1e30, facing = 0.0;
    // A model is taken as its cell, with room for a plant to be lifted, scattered and bent.
    bool of_model = has_block_models && is_model(face.xy);
    for (uint corner = 0u; corner < (has_block_models ? 8u : 4u); ++corner) {
        if (corner >= 4u && !of_model) break;
        FaceVertex vertex = face_vertex(face.xy, corner, face.zw);
        vec3 offset = offset_of(vertex, run.chunk);
        if (corner == 0u && !of_model) facing = dot(vertex.normal, view.pixel_angle > 0.0 ? -offset : to_viewer);
        offset = sealed(vertex, offset);
        if (of_model)
            offset = run.chunk.xyz + cell_of(face.xy) - view.fraction - 0.5 + 2.0 * vec3(uvec3(corner) >> uvec3(0u, 1u, 2u) & 1u);
        vec4 at = view.clip_from_offset * vec4(offset, 1.0);
        inside = max(inside, at.w * 1.001 + vec4(at.xy, -at.xy));
        nearest = min(nearest, at.w);
        furthest = max(furthest, at.w);
        low = min(low, at.xyz / at.w);
        high = max(high, at.xyz / at.w);
    }
    if ((facing < -0.002 && run.two_sided == 0u) || furthest <= 0.0 || any(lessThan(inside, vec4(0.0)))) return false;
    if (nearest < 1e-3) return true;

    // The pixels whose centres it may cover.
    vec2 half_size = 0.5 * vec2(size);
    ivec2 first = ivec2(ceil(max((low.xy + 1.0) * half_size - 0.57, 0.0)));
    ivec2 last = ivec2(floor(min((high.xy + 1.0) * half_size - 0.43, vec2(size - 1))));
    if (any(greaterThan(first, last))) return false;
    return phase != revealed || high.z * 1.001 >= furthest_depth(first, last, size);
}

bool keeps(uint index, uvec4 face, Run run) {
    if (sorts_by_shader && shader_of[min(face.y & 4095u, shader_of.length() - 1)] != run.shader) return false;
    bool was_hidden = (face.y & hidden_bit) != 0u;
    if (phase == everything) return true;
    // Nearly all of these are still in view, so testing them would cost more than it saves.
    if (phase == seen_before) return !was_hidden;
    bool seen = can_be_seen(face, run);
    if (phase == revealed && seen == was_hidden) faces[index].y = face.y ^ hidden_bit;
    return seen && (phase == in_view || was_hidden);
}

void main() {
    // One subgroup keeps the order with no barrier.
    if (gl_SubgroupID != 0u) return;
    uint run_index = first_run + gl_WorkGroupID.x;
    Run run = runs[run_index];
    uvec4 all_lanes = subgroupBallot(true);
    uint lanes = subgroupBallotBitCount(all_lanes), lane = subgroupBallotExclusiveBitCount(all_lanes);
    uint count = 0u;
    for (uint start = 0u; start < run.count; start += lanes) {
        uint index = run.first + start + lane;
        uvec4 face = uvec4(0u);
        bool keep = false;
        if (start + lane < run.count) {
            face = faces[index];
            keep = keeps(index, face, run);
        }
        uvec4 votes = subgroupBallot(keep);
        if (keep) kept[run.first_kept + count + subgroupBallotExclusiveBitCount(votes)] = face;
        count += subgroupBallotBitCount(votes);
    }
    if (lane != 0u) return;
    commands[run_index] = Command(6u * count, min(count, 1u), 0u, 4u * run.first_kept, run_index);
    atomicAdd(triangles, 2u * count);
}
