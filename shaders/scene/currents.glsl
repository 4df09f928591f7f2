// What a running liquid shows that a still one does not: streaks, froth, light on its bed, and a rim that soaks away.

struct Current {
    vec2 slope;     // Of its ripples.
    float streaks;  // Drawn out along it, from -0.5 to 0.5.
    float lace;     // A finer net of ridges, from 0 to 1.
};

vec4 noise_at(vec2 uv) { return textureLod(noise_map, uv, 0.0) - 0.5; }

Current current_at(vec3 position, vec3 face, float fineness) {
    vec3 times = drift_times();
    bool falls = abs(face.y) < 0.2;
    vec2 along = falls ? vec2(0.0) : v_flow.xz * 0.06;
    vec4 sum = vec4(0.0);
    for (int copy = 0; copy < 2; ++copy) {
        vec3 from = position - v_flow.xyz * times[copy];
        vec2 at = (falls ? vec2(from.x + from.z, from.y * 0.125 / fineness) : from.xz) * fineness + 2.96 * float(copy);
        vec4 drawn = vec4(0.0);
        for (int tap = -2; tap <= 2; ++tap) drawn += noise_at((at + along * float(tap)) / 8.0);
        drawn *= falls ? 0.12 : 0.2;
        vec2 fine = (at + drawn.ba * 0.25) / 4.0;
        float ridges = abs(noise_at(fine - along / 16.0).g + noise_at(fine + along / 16.0).g);
        float share = copy == 0 ? 1.0 - times.z : times.z;
        sum += vec4(vec3(drawn.ba, drawn.g + 0.6 * drawn.r) * sqrt(share), squared(max(1.0 - 2.2 * ridges, 0.0)) * share);
    }
    // Far off, the net is finer than the pixels, and only its mean is left.
    float pixel = length(fwidth(position)) * fineness;
    return Current(sum.xy, sum.z, mix(sum.w, 0.45, smoothstep(0.03, 0.12, pixel)));
}

// Bubbles gather along the streaks, and thicken from a net to a sheet as the liquid is churned.
float froth_of(Current current, float churn) {
    float amount = clamp(1.1 * churn - 0.24 + 2.2 * current.streaks * min(2.0 * churn, 1.0), 0.0, 1.0);
    float net = smoothstep(0.95 - amount, 1.45 - amount, current.lace);
    return min(0.75 * net * min(3.0 * amount, 1.0) + 0.5 * squared(amount), 0.95);
}

// 0 where it has run out, and 1 from a hand's depth on. The cells' steps are lost in a wavy line.
float share_at_rim(vec3 position, float depth) {
    return smoothstep(0.09, 0.16, depth + 0.05 * noise_at(position.xz / 32.0).g);
}
