// What both stages know of blocks whose images move or differ from cell to cell.

// In the first word of a style, over the overlay's layer (16 bits) and the number of variants (8).
const uint turns_bit = 1u << 24u, mirrors_bit = 1u << 25u, biome_bit = 1u << 26u, plant_bit = 1u << 27u;

// It repeats every 32 cells, so it is the same from any origin, and in every copy of a wrapped world.
uint cell_dice(ivec3 cell) {
    uvec3 within = uvec3(cell & 31);
    uint bits = (within.x | within.y << 5u | within.z << 10u) * 0x9e3779b1u + 0x7f4a7c15u;
    bits = (bits ^ bits >> 16u) * 0x7feb352du;
    bits = (bits ^ bits >> 15u) * 0x846ca68bu;
    return bits ^ bits >> 16u;
}

uint variant_of(uint dice, uint style) { return (dice & 255u) * (style >> 16u & 255u) >> 8u; }

// Gusts that cross the land, from -1 to 1 along X and Z. They repeat every 32 cells too.
vec2 wind_at(vec3 point, float seconds) {
    vec3 phase = point * (pi / 16.0);
    float gust = sin(dot(phase, vec3(2.0, 1.0, 1.0)) - seconds * 1.3);
    vec2 flutter = sin(vec2(dot(phase, vec3(7.0, 3.0, -5.0)), dot(phase, vec3(4.0, -5.0, 9.0))) + seconds * vec2(2.9, 2.3));
    return gust * vec2(0.6, 0.3) + flutter * 0.4;
}
