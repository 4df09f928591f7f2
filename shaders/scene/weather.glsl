// What rain and snow do to the surfaces that they reach.

#include "scene/cover.glsl"

// What is solid cannot read the depths that it writes, so their binding carries the cover. Liquids have no colour map.
#define cover_map_of_solids opaque_depth
#define cover_map_of_liquids color_map

// From 0 under a roof to 1 under the open sky. Further off than the cover reaches, the sky's light has to tell.
float open_to_sky(sampler2D cover, vec3 face) {
    float texels = float(textureSize(cover, 0).x), texel_m = 2.0 * scene.cover_radius / texels;
    vec3 offset = v_offset + face * (1.6 * texel_m);
    vec2 place = place_in_cover(offset), part = fract(place * texels - 0.5);
    vec4 open = clamp((offset.y + 0.4 - cover_heights(cover, place)) * 5.0, 0.0, 1.0);
    float inside = clamp((0.5 - max(abs(place.x - 0.5), abs(place.y - 0.5))) * 12.0, 0.0, 1.0);
    return mix(smoothstep(0.8, 0.97, v_cell_light.a), mix(mix(open.w, open.z, part.x), mix(open.x, open.y, part.x), part.y), inside);
}

// The slope of the rings that drops leave on water.
vec2 rain_rings(vec2 place) {
    vec2 slope = vec2(0.0);
    for (int layer = 0; layer < 2; ++layer) {
        vec2 at = place * 2.0 + 0.5 * float(layer);
        uvec2 cell = uvec2(ivec2(floor(at)) & 63);
        float time = scene.seconds * 1.5 + dice_of(uvec3(cell, layer)).x, age = fract(time);
        vec3 random = dice_of(uvec3(cell, 2u * uint(time) + uint(layer) + 2u));
        vec2 away = fract(at) - (0.35 + 0.3 * random.xy);
        float from_ring = length(away) - 0.3 * age;
        if (random.z < scene.rain)
            slope += away / (length(away) + 0.01) * (sin(from_ring * 60.0) * max(1.0 - abs(from_ring) * 13.0, 0.0) * (1.0 - age));
    }
    return slope * (0.4 / (1.0 + 0.012 * dot(v_offset, v_offset)));
}

void weather(inout Surface surface, vec3 face) {
    float open = open_to_sky(cover_map_of_solids, face) * smoothstep(-0.4, 0.0, face.y);
    vec2 place = chamfer_steady_position().xz;
    vec4 noise = textureLod(noise_map, place / 32.0, 0.0);
    float wet = scene.wetness * open * (0.7 + 0.3 * face.y);
    float puddle = is_terrain && !is_cutout && face.y > 0.99 ? smoothstep(0.0, 0.05, noise.r - mix(0.85, 0.57, wet)) * open : 0.0;
    surface.color.rgb *= 1.0 - (0.36 * wet + 0.2 * puddle) * (1.0 - surface.metallic);
    surface.roughness = mix(mix(surface.roughness, min(surface.roughness, is_cutout ? 0.6 : 0.42), wet), 0.06, puddle);
    if (is_detailed && puddle > 0.0) surface.normal = normalize(mix(surface.normal, face + vec3(rain_rings(place), 0.0).xzy, puddle));
    if (!is_terrain) return;

    // It settles on what is level first, and in patches.
    float depth = scene.snow_cover * open * smoothstep(0.25, 0.8, face.y);
    float snow = smoothstep(0.0, 0.1, depth * 1.1 - 0.05 - clamp(0.5 + 1.3 * (noise.r - 0.5) + 0.9 * (noise.g - 0.5), 0.0, 0.95));
    if (is_cutout) snow *= 0.7;
    surface.color.rgb = mix(surface.color.rgb, vec3(0.8, 0.83, 0.88) + 0.14 * luminance(surface.color.rgb) + 0.1 * (noise.b - 0.5), snow);
    surface.roughness = mix(surface.roughness, 0.8, snow);
    surface.metallic *= 1.0 - snow;
}
