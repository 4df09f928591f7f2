// Which image a block shows at this pixel, and how it lies, when those differ from cell to cell.

#include "terrain/style.glsl"

struct Tile {
    vec2 uv, across, down;
    mat2 turn;
    float variant;  // In layers.
} tile;

// Where the sheet goes on past an edge, the image's rim shows what lies just inside it. An inner corner keeps its own.
// `margin` is how far filtering reaches.
vec2 without_rims(vec2 uv, float rim, vec2 margin) {
    vec2 inward = vec2(lessThan(uv, vec2(rim))) - vec2(greaterThan(uv, vec2(1.0 - rim)));
    uvec2 half_of = uvec2(greaterThan(uv, vec2(0.5)));
    vec2 goes_on = vec2(uvec2(v_style.w) >> (half_of + uvec2(0u, 2u)) & 1u);
    vec2 shift = inward * goes_on;
    bool is_inner_corner = shift.x * shift.y != 0.0 && (v_style.w >> (4u + half_of.x + 2u * half_of.y) & 1u) == 0u;
    vec2 clear = min(rim + margin, 0.5) * goes_on;
    return is_inner_corner ? uv : clamp(uv + shift * rim, clear, 1.0 - clear);
}

void find_tile(vec2 size) {
    vec3 point = v_offset - view.eye_offset + scene.eye;
    uint dice = cell_dice(ivec3(floor(point - v_normal * 0.002)));
    vec2 wave_and_rim = unpackHalf2x16(v_style.z);
    tile.variant = float(variant_of(dice, v_style.x) * v_style.y);

    uint chance = dice >> 8u & ((v_style.x & turns_bit) != 0u ? 7u : (v_style.x & mirrors_bit) != 0u ? 1u : 0u);
    vec2 flip = 1.0 - vec2(uvec2(chance, chance >> 1u) & 1u) * 2.0;
    tile.turn = (chance & 4u) != 0u ? mat2(0.0, flip.x, flip.y, 0.0) : mat2(flip.x, 0.0, 0.0, flip.y);
    tile.across = tile.turn * dFdx(v_uv.xy);
    tile.down = tile.turn * dFdy(v_uv.xy);
    tile.uv = tile.turn * v_uv.xy;
    if (wave_and_rim.x > 0.0) tile.uv += wind_at(point, scene.seconds) * (0.05 * wave_and_rim.x);
    // Filtering must not bring in the far edge, such as a plant's roots above its tips.
    vec2 margin = min(max(0.5 / size, abs(tile.across) + abs(tile.down)), 0.5);
    // A pixel on a face's edge may be shaded from just outside it, which must not wrap round to the far edge.
    if (wave_and_rim.y > 0.0)
        tile.uv = without_rims(v_style.w == 0u ? fract(tile.uv) : clamp(tile.uv, 0.0, 1.0), wave_and_rim.y, margin);
    if ((v_style.x & plant_bit) != 0u || wave_and_rim.y > 0.0) tile.uv = clamp(tile.uv, margin, 1.0 - margin);
}
