#version 460
// Drawn at the far plane, wherever the scene left a gap.

#include "scene/scene.glsl"
#include "scene/air.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

vec3 scatter(uvec3 cell) {
    cell = cell * 1664525u + 1013904223u;
    cell += cell.yzx * cell.zxy;
    cell ^= cell >> 16u;
    cell += cell.yzx * cell.zxy;
    return vec3(cell >> 8u) / 16777216.0;
}

vec3 stars(vec3 direction, float pixel) {
    const float cells = 60.0;
    vec3 cell = floor(direction * cells);
    vec3 random = scatter(uvec3(cell + 128.0));
    float radius = max(0.0011, pixel * 0.8);
    float apart = length(normalize(cell + 0.3 + 0.4 * random) - direction);
    float brightness = pow(fract(random.x * 91.0), 9.0) * 0.0011 / radius;
    return mix(vec3(1.0, 0.8, 0.6), vec3(0.7, 0.8, 1.0), random.y) * (2.5 * brightness * squared(max(1.0 - apart / radius / 1.5, 0.0)));
}

float disc(vec3 direction, vec3 centre, float radius, float pixel) {
    return clamp((radius - length(direction - centre)) / pixel + 0.5, 0.0, 1.0);
}

vec3 night_sky(vec3 direction, float pixel) {
    float moon = disc(direction, -scene.sun, 0.03, pixel);
    float seas = textureLod(noise_map, (direction + scene.sun).xz * 4.0 + (direction + scene.sun).y * 3.0, 0.0).r;
    float halo = pow(max(dot(direction, -scene.sun), 0.0), 200.0);
    return mix(stars(direction, pixel), vec3(1.3, 1.4, 1.6) * (0.3 + seas), moon) + vec3(0.03, 0.04, 0.07) * halo;
}

void main() {
    vec4 ray = scene.offset_from_clip * vec4(uv * 2.0 - 1.0, 1.0, 1.0);
    vec3 direction = -toward_eye(ray.xyz / ray.w);
    vec3 color;
    if (scene.background.a > 0.0) {
        color = scene.background.rgb;
    } else if (has_panorama) {
        color = panorama_at(direction, 0.0);
    } else {
        float pixel = max(view.pixel_angle, 1e-4);
        float above = smoothstep(0.0, 0.015, direction.y);
        color = clear_sky(direction);
        if (scene.night > 0.0) color += night_sky(direction, pixel) * (scene.night * smoothstep(0.0, 0.15, direction.y));
        color = with_clouds(color, direction);
        if (has_cloud_layer) above *= squared(squared(1.0 - clouds_toward(direction).a));
        color += scene.glow * (scene.sun_disc * above * disc(direction, scene.sun, 0.022, pixel));
        // Less than a level of noise keeps the gradient from banding.
        float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) - 0.5;
        if (scene.sun_disc > 0.0) color += sqrt(color) * (0.006 * grain);
    }
    if (has_mist && scene.background.a == 0.0)
        color = mix(color, mist_color(direction), mist_before_sky(start_of_sight(ray.xyz / ray.w), direction));
    float fogged = scene.submerged > 0.0 ? 1.0 : scene.fog_color.a * (1.0 - smoothstep(0.0, 0.1 + 20.0 * scene.haze, direction.y));
    result = vec4(min(mix(color, scene.fog_color.rgb, scene.background.a > 0.0 ? scene.submerged : fogged), 30000.0), 1.0);
}
