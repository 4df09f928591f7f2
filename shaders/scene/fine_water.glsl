// What `fine_water` adds to a liquid: swell, a mirror image that has been traced already, and light that it bends.

// Blocks have no use for this map either.
#define mirror_image normal_map

// To be added to the pixel, which holds the bed as it would look with no liquid over it.
vec3 bed_change = vec3(0.0);

vec2 wave_slope(vec2 at, float period_m, vec2 drift) { return textureLod(noise_map, at / period_m + scene.seconds * drift, 0.0).ba - 0.5; }

vec3 finely_rippled(vec3 normal, vec3 position) {
    float metres = distance(v_offset, start_of_sight(v_offset));
    // Each size of wave is left out from where it is smaller than a pixel.
    float pixel_m = (metres * view.pixel_angle + view.pixel_m) / max(abs(dot(toward_eye(v_offset), normal)), 0.04);
    vec2 at = position.xz + position.y * 0.7 + vec2(0.0, abs(normal.y) < 0.5 ? scene.seconds : 0.0);
    vec2 slope = wave_slope(at, 128.0, vec2(0.0031, 0.0017)) * (0.05 / (1.0 + 0.4 * pixel_m));
    if (pixel_m < 1.0) slope += wave_slope(at.yx, 64.0, vec2(-0.0061, -0.0037)).yx * (0.06 * squared(1.0 - pixel_m));
    if (pixel_m < 0.2) slope += wave_slope(at, 16.0, vec2(0.017, -0.011)) * (0.07 * squared(1.0 - 5.0 * pixel_m));
    slope *= 1.0 + scene.rain;
    return normalize(normal + vec3(slope.x, 0.0, slope.y));
}

// A tilt of the surface, as a shift on the screen.
vec2 screen_tilt(vec3 normal, vec3 face, vec3 to_eye) {
    vec2 ahead = -to_eye.xz * inversesqrt(max(dot(to_eye.xz, to_eye.xz), 1e-6)), tilt = normal.xz - face.xz;
    return vec2(dot(tilt, vec2(-ahead.y, ahead.x)) * (0.15 + abs(to_eye.y)) * scene.screen.y * scene.screen.z, dot(tilt, ahead));
}

vec4 land_in_mirror(vec2 uv, vec3 normal, vec3 face, vec3 to_eye) {
    return textureLod(mirror_image, uv + 0.55 * screen_tilt(normal, face, to_eye), 0.0) * smoothstep(0.9, 0.98, face.y);
}

// `way` is how far the line of sight goes through the liquid, and `sunlight` what reaches its surface.
vec3 change_to_bed(vec2 uv, Surface surface, vec3 normal, vec3 face, float way, float sunlight) {
    float metres = length(v_offset), depth = way * abs(surface.to_eye.y);
    vec2 bent = uv + screen_tilt(normal, face, surface.to_eye) * (1.6 * min(way, 2.0) / (1.5 + metres));
    if (metres_behind(bent, v_offset) <= 0.0) bent = uv;
    // Two sets of waves focus the sun where they agree.
    vec2 at = (chamfer_steady_position() - surface.to_eye * way).xz;
    float apart = textureLod(noise_map, at / 32.0 + scene.seconds * vec2(0.009, 0.005), 0.0).g -
                  textureLod(noise_map, at.yx / 32.0 - scene.seconds * vec2(0.007, 0.004), 0.0).g;
    float focus = (squared(squared(max(1.0 - 3.5 * abs(apart), 0.0))) - 0.25) * min(depth * 2.5, 1.0) / (1.0 + 0.002 * metres * metres);
    // It lets its own colour through furthest.
    vec3 hue = surface.color.rgb / max(max(surface.color.r, max(surface.color.g, surface.color.b)), 1e-3);
    vec3 passes = exp2((sqrt(hue) - 1.0) * (0.7 * (way + depth)));
    return textureLod(opaque_color, bent, 0.0).rgb * passes * (1.0 + 0.9 * focus * sunlight * min(2.0 * scene.to_light.y * luminance(scene.light_color), 1.0)) -
           textureLod(opaque_color, uv, 0.0).rgb;
}
