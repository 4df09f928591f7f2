// What the built-in post passes share. A pass's reads are bound from 28 on.

layout(constant_id = 0) const uint features = 0u;
layout(binding = 28) uniform sampler2D source;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

vec3 source_pixel() { return texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb; }

// A game's shader may write anything. What is no number counts as black, and infinity as the brightest that an image holds.
vec3 sound_light(vec3 c) { return mix(clamp(c, 0.0, 65504.0), vec3(0.0), isnan(c)); }

vec3 to_display(vec3 c) {
    c = clamp(c, 0.0, 1.0);
    // A fit of sRGB's curve to a twentieth of a level. On the software driver, roots cost far less than a power.
    vec3 half_power = sqrt(c), quarter_power = sqrt(half_power);
    vec3 curve = -0.065223 + quarter_power * (0.200473 - 0.324893 * half_power) + 1.112122 * half_power + 0.077577 * c;
    return mix(curve, 12.92 * c, lessThanEqual(c, vec3(0.0031308)));
}

vec3 to_linear(vec3 c) {
    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
}
