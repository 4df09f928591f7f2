#version 460

#include "post/post.glsl"

const uint curve = features & 3u;  // In the order of draw::ToneCurve.
const bool from_display = (features & 4u) != 0u;
const bool is_adapted = (features & 8u) != 0u;
layout(push_constant) uniform Constants {
    float gain;
    float darkness;
};

// An eye that is used to the dark takes in more light, and sees what is dim with little colour, and bluish.
vec3 adapted(vec3 c) {
    c *= 1.0 + 0.25 * darkness;
    float light = dot(c, vec3(0.25, 0.55, 0.2)), dim = darkness / (1.0 + light * light * 150.0);
    c = mix(c, light * vec3(0.72, 0.95, 1.5), 0.6 * dim);
    // The neutral curve takes this much away, which would leave the dimmest things black.
    float least = min(c.r, min(c.g, c.b));
    return curve == 1u ? c + 0.8 * darkness * (least < 0.04 ? 0.4 * sqrt(least) - least : 0.04) : c;
}

// Khronos's PBR Neutral: base colours come through unchanged until the highlights.
vec3 neutral(vec3 c) {
    const float knee = 0.76, room = 1.0 - knee;
    float least = min(c.r, min(c.g, c.b));
    c -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(max(c.r, max(c.g, c.b)), knee);
    float new_peak = 1.0 - room * room / (peak + room - knee);
    return mix(vec3(new_peak), c * (new_peak / peak), 1.0 / (0.15 * (peak - new_peak) + 1.0));
}

// An S through mid grey on each channel, after some crosstalk, so that bright colours pale towards white like film.
vec3 filmic(vec3 c) {
    c = mix(c, vec3(dot(c, vec3(0.3, 0.5, 0.2))), 0.04);
    vec3 rising = c * (c + 0.1) * 2.5;
    return rising / (rising + c * 0.5 + 0.42) * 1.03;
}

void main() {
    vec3 c = source_pixel();
    c = (from_display ? to_linear(c) : sound_light(c)) * gain;
    if (is_adapted) c = adapted(c);
    result = vec4(to_display(curve == 0u ? filmic(c) : (curve == 1u ? neutral(c) : c)), 1.0);
}
