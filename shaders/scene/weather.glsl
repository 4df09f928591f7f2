// What rain and snow do to the surfaces that they reach.

#include "scene/cover.glsl"

// What is solid cannot read the depths that it writes, so their binding carries the cover. Liquids have no colour map.
#define cover_map_of_solids opaque_depth
#define cover_map_of_liquids color_map

// From 0 under a roof to 1 under the open sky. Further off than the cover reaches, the sky's light has to tell.
// `stray` moves the place that is asked about.
float open_to_sky(sampler2D cover, vec3 face, vec2 stray) {
    float texels = float(textureSize(cover, 0).x), texel_m = 2.0 * scene.cover_radius / texels;
    vec3 offset = v_offset + face * (1.6 * texel_m) + vec3(stray.x, 0.0, stray.y);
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
    vec3 position = chamfer_steady_position();
    vec4 noise = textureLod(noise_map, position.xz / 32.0, 0.0) - 0.5;
    // Sixteen grains a metre, as far as pixels can show them.
    vec3 grain = vec3(0.0);
    float pixel_m = length(v_offset) * view.pixel_angle + view.pixel_m;
    if (pixel_m < 0.05) grain = (dice_of(uvec3(ivec3(floor(position * 16.0 - 0.5 * face)) & 511)) - 0.5) * min(2.0 - 40.0 * pixel_m, 1.0);
    // On level ground, the edge of a shelter is ragged.
    float open = open_to_sky(cover_map_of_solids, face, face.y > 0.99 ? 0.4 * noise.ba + 0.2 * grain.xy : vec2(0.0)) * smoothstep(-0.4, 0.0, face.y);
    float wet = scene.wetness * open * (0.7 + 0.3 * face.y);
    float puddle = is_terrain && !is_cutout && face.y > 0.99 ? smoothstep(0.0, 0.03, noise.r + 0.02 * grain.z - mix(0.35, 0.07, wet)) * open : 0.0;
    surface.color.rgb *= 1.0 - (0.42 * wet + 0.2 * puddle) * (1.0 - surface.metallic);
    surface.roughness = mix(mix(surface.roughness, min(surface.roughness, 0.68), wet), 0.06, puddle);
    if (is_detailed && puddle > 0.0) surface.normal = normalize(mix(surface.normal, face + vec3(rain_rings(position.xz), 0.0).xzy, puddle));
    if (!is_terrain || scene.snow_cover == 0.0) return;

    // It settles on what is level first, and in patches.
    float depth = scene.snow_cover * open * smoothstep(0.25, 0.85, face.y);
    float snow = smoothstep(0.0, 0.03, depth * 1.08 - 0.04 - clamp(0.5 + 1.3 * noise.r + 0.9 * noise.g + 0.14 * grain.z, 0.0, 1.0));
    if (is_cutout) snow *= 0.7;
    // Hollows and slopes are bluer, and what lies beneath shows a little.
    float hollow = clamp(0.3 + 0.8 * noise.g + 0.22 * grain.x + 1.3 * (1.0 - face.y), 0.0, 1.0);
    vec3 white = mix(vec3(0.7, 0.71, 0.73), vec3(0.43, 0.49, 0.6), hollow) + 0.2 * luminance(surface.color.rgb);
    // Beside a lamp it would burn out.
    white /= 1.0 + 0.8 * luminance(block_light(v_cell_light));
    surface.color.rgb = mix(surface.color.rgb, white, snow);
    surface.normal = normalize(surface.normal + vec3(noise.b, 0.0, noise.a) * (0.25 * snow / (1.0 + 20.0 * pixel_m)));
    surface.roughness = mix(surface.roughness, 0.8, snow);
    surface.metallic *= 1.0 - snow;
}
