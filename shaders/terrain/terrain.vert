#version 460

#include "terrain/drawn.glsl"
#define VARYING out
#include "scene/varyings.glsl"

vec3 biome_tint(vec3 position) {
    uvec4 tints = runs[gl_InstanceIndex].tints;
    vec2 share = position.xz / 32.0;
    return 4.0 * mix(mix(unpackUnorm4x8(tints.x), unpackUnorm4x8(tints.y), share.x),
                     mix(unpackUnorm4x8(tints.z), unpackUnorm4x8(tints.w), share.x), share.y).rgb;
}

// Chooses the frame of each image, and hands the rest to the fragment stage. Gives how far the wind moves the corner.
vec3 apply_style(uint look, FaceVertex vertex, ModelCorner more, bool of_model) {
    uvec4 style = looks[look + 2u];
    uvec4 frames = uvec4(looks[look + 3u].z) >> uvec4(0u, 8u, 16u, 24u) & 255u;
    vec2 blue_and_wave = unpackHalf2x16(style.z), rate_and_rim = unpackHalf2x16(style.w);
    // Shadows are kept from frame to frame, so in their views nothing moves.
    uvec4 frame = uint(is_moving ? scene.seconds * rate_and_rim.x : 0.0) % frames;
    float wave = is_moving ? blue_and_wave.y : 0.0;
    // A gale doubles the swaying, and bends plants over.
    vec2 gale = scene.wind / (8.0 + length(scene.wind));
    wave *= 1.0 + length(gale);
    v_uv.w += float(frame.x);
    v_glow.w += float(frame.y);
    v_tangent.w += float(frame.z);
    v_tint = vec3(unpackHalf2x16(style.y), blue_and_wave.x);
    if ((style.x & biome_bit) != 0u) v_tint *= biome_tint(vertex.position);
    v_style = uvec4(style.x + frame.w, frames.x, packHalf2x16(vec2(wave, rate_and_rim.y)), this_face().y >> 20u);
    if (rate_and_rim.y > 0.0) {
        // Such a face is one cell, and its image is moved to run from 0 to 1.
        uint turn = this_face().y >> 15u & 3u;
        v_uv.xyz = vec3(vertex.uv + vec2(turn >= 2u, turn == 0u || turn == 3u), 1.0);
    }
    if (!of_model) return vec3(0.0);

    v_uv.w += float(variant_of(more.dice, style.x) * frames.x);
    v_style.xz = uvec2((v_style.x & 0xffffu) | (more.is_plant ? plant_bit : 0u), 0u);
    vec2 wind = wind_at(vertex.position, scene.seconds) * (0.14 * wave * more.height);
    if (has_marks && is_cutout && wave > 0.0) {
        vec2 moved = wind - wind_at(vertex.position, scene.earlier_seconds) * (0.14 * wave * more.height);
        vec4 at = view.clip_from_offset * vec4(v_offset, 1.0), change = view.clip_from_offset * vec4(moved.x, 0.0, moved.y, 0.0);
        float ahead = max(at.w, 0.05);
        v_flow.xy = (change.xy - at.xy * (change.w / ahead)) / ahead * 0.5 * scene.screen.xy;
    }
    wind += gale * (0.12 * wave * more.height);
    return vec3(wind.x, 0.0, wind.y);
}

void main() {
    ModelCorner more;
    FaceVertex vertex = this_vertex(more);
    vec4 flow = vec4(0.0);
    if (has_flows && is_flow(this_face().xy))
        vertex = flow_vertex(this_face(), faces[this_face().z + (uint(gl_VertexIndex) & 3u)], flow);
    v_flow = flow;
    bool of_model = has_block_models && is_model(this_face().xy);
    uint place = look_of(vertex.material, vertex.role);
    uvec4 look = looks[place];
    vec2 layer_and_kind = vec2(look.w & 0xffffu, look.w >> 16u);
    vec4 chunk = this_chunk();
    vec3 offset = offset_of(vertex, chunk);

    v_offset = offset;
    v_normal = vertex.normal;
    v_uv = vec4(vertex.uv * chunk.w, vertex.ambient, layer_and_kind.x);
    v_color = vec4(unpackHalf2x16(look.x), unpackHalf2x16(look.y)) * vec4(more.color, 1.0);
    v_cell_light = vertex.light;
    v_finish = unpackUnorm4x8(look.z);
    v_tangent = vec4(vertex.tangent, 0.0);
    v_glow = vec4(0.0);
    v_tint = vec3(1.0);
    v_style = uvec4(0u);
    if (layer_and_kind.y > 0.0) {
        uvec4 maps = looks[place + 1u];
        v_glow = vec4(unpackHalf2x16(maps.x), unpackHalf2x16(maps.y).x, maps.z);
        v_tangent.w = float(maps.w);
    }
    // A plant is lit much as the ground is, from whichever side the sun shines on.
    if (more.is_plant)
        v_normal = normalize(vec3(0.0, 1.0, 0.0) + vertex.normal * (dot(vertex.normal, scene.to_light) < 0.0 ? -0.4 : 0.4));
    // It is lit where it would be at rest, since that is where its shadow is cast from.
    if (has_block_styles) offset += apply_style(place, vertex, more, of_model);

    // Blended faces would show their overlap, and a crack in them shows no sky.
    gl_Position = view.clip_from_offset * vec4(is_blended ? offset : sealed(vertex, offset), 1.0);
    // A liquid is seen from within too; glass only from outside.
    bool is_turned_away = of_model ? more.is_turned_away : dot(toward_eye(offset), vertex.normal) < 0.0;
    bool is_top = has_flows && is_flow(this_face().xy) ? (this_face().x >> 15u & 7u) == 2u : vertex.normal.y > 0.9;
    if (keeps_liquid_tops && (v_finish.w == 0.0 || !is_top)) gl_Position = vec4(0, 0, 2, 1);
    if (is_blended && v_finish.w == 0.0 && is_turned_away) gl_Position = vec4(0, 0, 2, 1);
}
