#version 460
// Halved: the sunlight or moonlight that the air scatters towards the eye, from where no shadow falls.

#include "scene/scene.glsl"
#include "scene/air.glsl"
#include "post/compute.glsl"
#include "scene/halved.glsl"

layout(binding = 19) uniform sampler2DShadow sun_shadows;
layout(binding = 24) uniform sampler2D depths;
layout(push_constant) uniform Constants {
    float turn;
    int cascades;
    int steps;
    float has_clouds;
};

const float longest_m = 1200.0;

float light_in_air(vec3 offset) {
    vec3 place = mat3(scene.sun_axes) * offset;
    float light = 1.0;
    for (int i = 0; i < cascades; ++i) {
        vec3 at = (place - scene.cascades[i].centre) * scene.cascades[i].scale.xyz;
        if (max(max(abs(at.x), abs(at.y)), -at.z) > 0.98) continue;
        at = at * 0.5 + 0.5;
        light = textureLod(sun_shadows, vec3((at.x + float(i)) / float(cascades), at.yz), 0.0);
        break;
    }
    return light > 0.0 && has_clouds > 0.0 ? light * light_past_clouds(offset) : light;
}

void main() {
    ivec2 pixel = this_pixel();
    if (!is_inside(pixel)) return;
    vec3 offset = offset_at(depths, 2 * pixel), from = start_of_sight(offset), direction = -toward_eye(offset);
    float metres = min(distance(from, offset), longest_m), start = fract(dither(pixel) + turn);
    // The air shows most when the sun is low, and indoors, where it is dusty and seen against the dark.
    float dust = mix(0.0042, 0.0014, smoothstep(0.15, 0.7, scene.to_light.y));
    float indoors = 0.24 * (1.0 - smoothstep(0.45, 0.9, scene.eye_sky_share));
    vec2 sum = vec2(0.0);
    float clear = 1.0, before = 0.0;
    for (int i = 0; i < steps; ++i) {
        float after = metres * pow(float(i + 1) / float(steps), metres > 100.0 ? 3.0 : 1.0 + 0.02 * metres);
        float way = mix(before, after, start), stride = after - before;
        vec3 place = from + direction * way;
        float thickness = (dust * (0.02 + exp(-way / 45.0)) + 0.6 * mist_at(place.y)) * stride;
        sum += vec2(1.0 - exp(-thickness), indoors * exp(-way / 6.0) * stride) * (clear * light_in_air(place));
        clear *= exp(-thickness);
        before = after;
    }
    float toward = dot(direction, scene.to_light) * 0.5 + 0.5;
    float lobe = 0.3 * pow(toward, 8.0) + 0.6 * pow(toward, 48.0);
    // No sun gets to where no sky does, even if what hides it is too far away to be drawn.
    float reached = min(scene.eye_sky_share * 40.0, 1.0);
    imageStore(result, pixel, vec4(scene.light_color * (reached * dot(sum, vec2(0.035, 0.3) + lobe)), metres_at(depths, 2 * pixel)));
}
