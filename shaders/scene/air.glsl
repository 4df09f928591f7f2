// The sky's light and the fog, which takes the sky's colour so that the two meet.

layout(binding = 22) uniform sampler2D panorama;  // Each level is blurred for a greater roughness.

#include "scene/clouds.glsl"

// A sky with clouds has no panorama, so that binding carries them. Premultiplied.
vec4 clouds_toward(vec3 direction) {
    vec2 place = place_on_dome(direction), texel = 0.5 / vec2(textureSize(panorama, 0));
    if (is_terrain) return textureLod(panorama, place, 0.0);
    // Four taps take out the dither.
    return 0.25 * (textureLod(panorama, place + texel, 0.0) + textureLod(panorama, place - texel, 0.0) +
                   textureLod(panorama, place + vec2(texel.x, -texel.y), 0.0) + textureLod(panorama, place + vec2(-texel.x, texel.y), 0.0));
}

vec3 panorama_at(vec3 direction, float roughness) {
    vec2 uv = vec2((atan(direction.x, -direction.z + 1e-12) + scene.panorama_turn) / (2.0 * pi) + 0.5,
                   acos(clamp(direction.y, -1.0, 1.0)) / pi);
    float level = sqrt(roughness) * float(textureQueryLevels(panorama) - 1);
    return textureLod(panorama, uv, level).rgb * scene.panorama_gain;
}

// With no sun, stars or clouds in it.
vec3 clear_sky(vec3 direction) {
    if (has_panorama) return panorama_at(direction, 0.15);
    // Below the horizon it deepens again, like a far sea.
    float low = squared(squared(1.0 - max(direction.y, min(-3.0 * direction.y, 0.3))));
    float sunward = squared(squared(dot(direction, scene.sun) * 0.5 + 0.5));
    vec3 color = mix(scene.zenith, mix(scene.horizon, scene.sunward, sunward * low), low);
    float near_sun = sunward * sunward;
    return color + scene.glow * (0.16 * near_sun + squared(squared(squared(squared(near_sun)))));
}

// What a white, matt surface gives back.
vec3 sky_irradiance(vec3 n) {
    vec3 sum = scene.irradiance[0].rgb + scene.irradiance[1].rgb * n.x + scene.irradiance[2].rgb * n.y +
               scene.irradiance[3].rgb * n.z + scene.irradiance[4].rgb * (n.y * n.y);
    if (has_panorama)
        sum += scene.irradiance[5].rgb * (n.x * n.y) + scene.irradiance[6].rgb * (n.y * n.z) +
               scene.irradiance[7].rgb * (n.x * n.z) + scene.irradiance[8].rgb * (n.x * n.x - n.z * n.z);
    return max(sum, 0.0);
}

vec3 sky_reflection(vec3 direction, float roughness) {
    if (has_panorama) return panorama_at(direction, roughness) * scene.ambient;
    if (roughness >= 0.9) return sky_irradiance(direction);
    float blur = 0.02 + roughness * roughness;
    vec3 sharp = mix(scene.ground, clear_sky(direction), smoothstep(-blur, blur, direction.y + 0.01));
    return mix(sharp * scene.ambient, sky_irradiance(direction), smoothstep(0.15, 0.9, roughness));
}

vec3 with_clouds(vec3 color, vec3 direction) {
    if (has_panorama || scene.cloud_cover <= 0.0 || direction.y <= 0.0) return color;
    // Rain and snow hide them as they hide the hills.
    float seen = scene.falling_haze > 0.0 ? 1.0 / (1.0 + squared(scene.falling_haze * 150.0 / (direction.y + 0.1))) : 1.0;
    if (has_cloud_layer) {
        vec4 cloud = clouds_toward(direction);
        // Far ones take on the colour of the air.
        return mix(color, color * (1.0 - cloud.a) + cloud.rgb, seen * (0.45 + 0.55 * smoothstep(0.0, 0.3, direction.y)));
    }
    vec2 at = direction.xz / (direction.y + 0.14) * 0.13 + scene.seconds * vec2(0.0011, 0.0004);
    float shape = textureLod(noise_map, at, 0.0).r;
    if (is_detailed) shape += 0.13 * (textureLod(noise_map, at * 4.3 + scene.seconds * 0.001, 0.0).g - 0.5);
    float thickness = shape - mix(0.8, 0.2, scene.cloud_cover);
    float nearer_sun = textureLod(noise_map, at + scene.to_light.xz * 0.012, 0.0).r;
    float lit = clamp(0.85 - thickness * 2.4 + (shape - nearer_sun) * 4.0, 0.0, 1.0);
    float lining = pow(max(dot(direction, scene.sun), 0.0), 12.0);
    vec3 cloud = mix(scene.cloud_shade, scene.cloud_lit, lit) + scene.glow * lining * lit * 0.6;
    return mix(color, cloud, smoothstep(0.0, 0.13, thickness) * smoothstep(0.0, 0.2, direction.y) * 0.95 * seen);
}

// For each metre, at a height above the eye.
float mist_at(float height) { return scene.mist * exp(-max(height - scene.mist_top, 0.0) * scene.mist_thinning); }

// The share of the picture that it takes along a straight way between two heights.
float mist_between(vec2 heights, float metres) {
    vec2 over = (heights - scene.mist_top) * scene.mist_thinning;
    vec2 integral = min(over, 0.0) - exp(-max(over, 0.0));
    float mean = abs(over.y - over.x) > 0.01 ? scene.mist * (integral.y - integral.x) / (over.y - over.x) : mist_at(heights.x);
    return 1.0 - exp(-mean * metres);
}

float mist_before_sky(vec3 from, vec3 direction) { return mist_between(from.y + vec2(0.0, direction.y * 3000.0), 3000.0); }

vec3 mist_color(vec3 direction) {
    return scene.mist_color + scene.mist_glow * squared(squared(squared(dot(direction, scene.to_light) * 0.5 + 0.5)));
}

vec4 haze_at(vec3 offset, float sky_share) {
    float metres = length(offset);
    // Within 2 % of 1 - exp(-thickness), at a fraction of its cost on the software driver.
    float thickness = scene.haze * metres;
    float haze = 1.0 - squared(squared(squared(squared(max(1.0 - thickness / 16.0, 0.0)))));
    float edge = smoothstep(0.0, 1.0, (metres - scene.edge_start) * scene.edge_rate);
    if (scene.fog_color.a > 0.0) return vec4(scene.fog_color.rgb, 1.0 - (1.0 - haze) * (1.0 - edge));
    // The air of a cave has no daylight to scatter.
    haze *= max(sky_share, scene.eye_sky_share);
    vec3 direction = -toward_eye(offset);
    vec3 color = scene.background.a > 0.0 ? scene.background.rgb : clear_sky(direction);
    // A hill that has faded into the sky must not cut its outline from the clouds.
    if (edge > 0.0 && scene.background.a == 0.0) color = mix(color, with_clouds(color, direction), edge * edge);
    return vec4(color, 1.0 - (1.0 - haze) * (1.0 - edge));
}

// The fog's colour, and the share of the picture that it takes.
vec4 fog_at(vec3 offset, float sky_share) {
    vec4 fog = haze_at(offset, sky_share);
    if (!has_mist) return fog;
    vec3 from = start_of_sight(offset), direction = -toward_eye(offset);
    float height = offset.y;
    // Its top is uneven, and drifts.
    if (is_detailed)
        height += (textureLod(noise_map, (offset.xz + scene.eye.xz) / 1024.0 + scene.seconds * vec2(0.0007, 0.0003), 0.0).r - 0.5) *
                  min(5.0 / scene.mist_thinning, 0.25 * length(offset));
    float mist = mist_between(vec2(from.y, height), distance(from, offset)) * max(sky_share, scene.eye_sky_share);
    float edge = smoothstep(0.0, 1.0, (length(offset) - scene.edge_start) * scene.edge_rate);
    if (edge > 0.0) mist = mix(mist, scene.background.a > 0.0 ? 0.0 : mist_before_sky(from, direction), edge);
    // A fog of the game's own colour hides the mist, as it hides the sky.
    float behind = scene.fog_color.a > 0.0 ? fog.a : fog.a * (1.0 - mist), both = 1.0 - (1.0 - fog.a) * (1.0 - mist);
    return vec4(mix(mist_color(direction), fog.rgb, behind / max(both, 1e-6)), both);
}
