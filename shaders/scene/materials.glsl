// From the fragment stage's inputs and textures to a Surface.

layout(binding = 12) uniform sampler2D color_map;
layout(binding = 13) uniform sampler2D metallic_roughness_map;
layout(binding = 14) uniform sampler2D normal_map;
layout(binding = 15) uniform sampler2D occlusion_map;
layout(binding = 16) uniform sampler2D emissive_map;
layout(binding = 17) uniform sampler2DArray block_colors;  // Layer 0 is white.
layout(binding = 18) uniform sampler2DArray block_normals;

// For each of a model's maps, in the order of their bindings, two rows of a matrix. The first's w picks the second pair.
layout(binding = 2) uniform PlaceBlock { vec4 place_rows[10]; } places;

vec2 map_uv(int map) {
    if (!has_places) return map == 3 && draw.occlusion_on_second_uv > 0.0 ? v_uv.zw : v_uv.xy;
    vec3 from = vec3(places.place_rows[2 * map].w > 0.0 ? v_uv.zw : v_uv.xy, 1.0);
    return vec2(dot(places.place_rows[2 * map].xyz, from), dot(places.place_rows[2 * map + 1].xyz, from));
}

#include "scene/tiles.glsl"

// What a current carries would be stretched without end, so it starts again and again, in two copies that take turns.
// These are the seconds that each has drifted for, and the second one's share.
vec3 drift_times() {
    const float period = 1.1;
    float phase = fract(scene.seconds / period);
    return vec3((phase - 0.5) * period, (fract(phase + 0.5) - 0.5) * period, abs(1.0 - 2.0 * phase));
}
vec2 image_drift = vec2(0.0);

vec4 tile_texel(sampler2DArray layers, float layer) {
    vec2 size = vec2(textureSize(layers, 0).xy), uv = tile.uv + image_drift;
    if (has_smooth_layers && v_finish.z > 0.0) {
        vec2 seam = floor(uv * size + 0.5), width = clamp((abs(tile.across) + abs(tile.down)) * size, 1e-5, 1.0);
        uv = (seam + clamp((uv * size - seam) / width, -0.5, 0.5)) / size;
    }
    return textureGrad(layers, vec3(uv, layer), tile.across, tile.down);
}

// Premultiplied, if it has alpha.
vec4 styled_texel() {
    find_tile(vec2(textureSize(block_colors, 0).xy));
    vec4 texel = tile_texel(block_colors, round(v_uv.w) + tile.variant);
    uint overlay = v_style.x & 0xffffu;
    if (overlay == 0u) return texel * vec4(v_tint, 1.0);
    vec4 over = tile_texel(block_colors, float(overlay));
    return texel * (1.0 - over.a) + over * vec4(v_tint, 1.0);
}

vec4 block_texel(sampler2DArray layers, float layer) {
    if (has_block_styles) return tile_texel(layers, layer);
    vec2 uv = v_uv.xy + image_drift;
    if (!has_smooth_layers) return texture(layers, vec3(uv, layer));
    // Sharp texels whose edges are a pixel wide, and so do not crawl.
    vec2 size = vec2(textureSize(layers, 0).xy);
    vec2 texel = uv * size;
    vec2 seam = floor(texel + 0.5);
    vec2 sharp = (seam + clamp((texel - seam) / clamp(fwidth(texel), 1e-5, 1.0), -0.5, 0.5)) / size;
    return texture(layers, vec3(v_finish.z > 0.0 ? sharp : uv, layer));
}

vec4 color_texel() {
    vec4 texel = has_block_styles ? styled_texel()
                 : is_terrain     ? block_texel(block_colors, round(v_uv.w))
                                  : texture(color_map, map_uv(0));
    return is_cutout || is_blended ? vec4(texel.rgb / max(texel.a, 1e-4), texel.a) : vec4(texel.rgb, 1.0);
}

float alpha_cutoff() { return is_terrain ? 0.45 : draw.cutoff; }

vec3 face_normal() {
    if (is_terrain) {
        vec3 normal = has_block_models || has_flows ? normalize(v_normal) : v_normal;
        return (is_cutout || is_blended) && !gl_FrontFacing ? -normal : normal;
    }
    vec3 across = dFdx(v_offset), down = dFdy(v_offset);
    if (dot(v_normal, v_normal) < 1e-8) return normalize(cross(normalize(down), normalize(across)));
    return normalize(gl_FrontFacing ? v_normal : -v_normal);
}

vec3 mapped_normal(vec3 normal) {
    vec3 across = dFdx(v_offset), down = dFdy(v_offset);
    vec2 uv = map_uv(2), uv_across = dFdx(uv), uv_down = dFdy(uv);
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 right = v_tangent.xyz;
    float handedness = v_tangent.w < 0.0 ? -side : side;
    if (v_tangent.w == 0.0) {
        float area = uv_across.x * uv_down.y - uv_down.x * uv_across.y;
        right = (across * uv_down.y - down * uv_across.y) * sign(area);
        handedness = area < 0.0 ? -1.0 : 1.0;
    }
    right -= normal * dot(normal, right);
    if (draw.normal_scale == 0.0 || dot(right, right) < 1e-30) return normal;
    // From behind, the whole normal is reversed, so a bump is a dent.
    right = normalize(right) * side;
    vec3 slope = (right * bump.x + cross(normal, right) * (handedness * bump.y)) * draw.normal_scale;
    return normalize(slope + normal * max(bump.z, 0.01));
}

void read_model(inout Surface surface) {
    surface.metallic = draw.metallic;
    surface.roughness = draw.roughness;
    surface.emissive = draw.emissive;
    if (!has_maps) return;
    vec3 finish = texture(metallic_roughness_map, map_uv(1)).rgb;
    surface.roughness *= finish.g;
    surface.metallic *= finish.b;
    float open = texture(occlusion_map, map_uv(3)).r;
    surface.occlusion = mix(1.0, open, draw.occlusion_strength);
    surface.emissive *= texture(emissive_map, map_uv(4)).rgb;
    surface.normal = mapped_normal(surface.normal);
}

void read_block(inout Surface surface, vec3 pattern) {
    surface.roughness = v_finish.x;
    surface.metallic = v_finish.y;
    surface.occlusion = squared(v_uv.z);
    // With no map of its own, the glow follows the colour's pattern.
    surface.emissive = v_glow.rgb * (v_glow.w > 0.0 ? vec3(1.0) : pattern);
    // Few faces have maps, and the choice is the same all over a face, so its pixels' derivatives stay valid.
    if (!has_maps || v_glow.w + v_tangent.w < 0.5) return;
    surface.emissive *= block_texel(block_colors, v_glow.w).rgb;
    float layer = round(v_tangent.w);
    vec3 bump = block_texel(block_normals, layer).xyz * 2.0 - 1.0;
    if (has_block_styles) bump.xy = (bump.xy * vec2(1.0, -1.0)) * tile.turn * vec2(1.0, -1.0);
    if (dot(surface.normal, v_normal) < 0.0) bump.xy = -bump.xy;
    vec3 bumped = v_tangent.xyz * bump.x + cross(v_normal, v_tangent.xyz) * bump.y + surface.normal * max(bump.z, 0.01);
    if (layer > 0.0) surface.normal = normalize(bumped);
}

vec3 chamfer_steady_position() { return v_offset + scene.eye; }

vec4 drifting_texel() {
    vec3 times = drift_times();
    // The image of a top is laid on from above.
    vec2 current = v_normal.y > 0.1 ? v_flow.xz : vec2(dot(v_flow.xyz, v_tangent.xyz), -v_flow.y);
    image_drift = -current * times.x;
    vec4 first = color_texel();
    image_drift = -current * times.y;
    return mix(first, color_texel(), smoothstep(0.25, 0.75, times.z));
}

Surface read_surface(vec3 normal) {
    vec4 texel = has_flows ? drifting_texel() : color_texel();
    Surface surface =
        Surface(texel * v_color, 0.0, 1.0, 1.0, vec3(0.0), normal, scene.origin.xyz + chamfer_steady_position(),
                toward_eye(v_offset), map_uv(0));
    if (is_terrain)
        read_block(surface, texel.rgb);
    else
        read_model(surface);
    return surface;
}
