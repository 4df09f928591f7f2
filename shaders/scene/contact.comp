#version 460
// Halved: the share of light that is left where other things stand close by.

#include "scene/scene.glsl"
#include "scene/air.glsl"
#include "post/compute.glsl"
#include "scene/halved.glsl"

layout(binding = 24) uniform sampler2D depths;
layout(push_constant) uniform Constants { float turn; };

const float reach_m = 0.7;
const int samples = 14;

// Along the surface, towards whichever neighbour is more likely to be on it.
vec3 along_surface(ivec2 pixel, ivec2 way, vec3 offset) {
    vec3 after = offset_at(depths, pixel + way) - offset, before = offset - offset_at(depths, pixel - way);
    bool has_after = dot(pixel + way, vec2(way)) < dot(scene.screen.xy, vec2(way)), has_before = dot(pixel, vec2(way)) > 0.0;
    return !has_before || (has_after && dot(after, after) < dot(before, before)) ? after : before;
}

float shade_at(ivec2 pixel, float metres) {
    float reach_px = min(reach_m / (metres * view.pixel_angle + view.pixel_m), 0.11 * scene.screen.y);
    // What the camera holds has depths of its own.
    bool is_held = scene.orthographic == 0.0 && texel_near(depths, pixel).r > 0.95;
    if (reach_px < 3.0 || is_held || texel_near(depths, pixel).r == 0.0) return 0.0;
    vec3 offset = offset_at(depths, pixel);
    vec3 normal = normalize(cross(along_surface(pixel, ivec2(0, 1), offset), along_surface(pixel, ivec2(1, 0), offset)));
    float start = fract(dither(pixel >> 1) + turn), sum = 0.0;
    for (int i = 0; i < samples; ++i) {
        float angle = 2.399963 * float(i) + 2.0 * pi * start;
        float apart_px = 1.5 + reach_px * pow((float(i) + fract(start * 4.0)) / float(samples), 1.3);
        ivec2 other = pixel + ivec2(round(vec2(cos(angle), sin(angle)) * apart_px));
        vec3 away = offset_at(depths, clamp(other, ivec2(0), ivec2(scene.screen.xy) - 1)) - offset;
        float apart_m = length(away) + 1e-4;
        sum += max(dot(normal, away) / apart_m - 0.12, 0.0) * clamp(1.6 - apart_m / reach_m, 0.0, 1.0);
    }
    float shade = min(sum * 2.6 / float(samples), 0.7) * smoothstep(3.0, 8.0, reach_px);
    return isnan(shade) ? 0.0 : shade * (1.0 - fog_at(offset, 1.0).a);
}

void main() {
    ivec2 pixel = this_pixel();
    if (!is_inside(pixel)) return;
    float metres = metres_at(depths, 2 * pixel);
    imageStore(result, pixel, vec4(vec3(1.0 - shade_at(2 * pixel, metres)), metres));
}
