#version 460
// Lottes's method: find an edge by contrast, follow it to both ends, and resample across it.

#include "post/post.glsl"

layout(push_constant) uniform Constants { float threshold, softness; };

float luma(vec3 c) { return dot(c, vec3(0.299, 0.587, 0.114)); }

float luma_beside(int x, int y) {
    return luma(texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(source, 0) - 1), 0).rgb);
}

// How many pixels the edge runs on, and how the luma has changed where it stops.
vec2 follow(vec2 start, vec2 along, float edge_luma, float tolerance) {
    float pixels = 0.0, change = 0.0;
    for (int i = 0; i < 12 && abs(change) < tolerance; ++i) {
        pixels += i < 6 ? 1.0 : (i < 10 ? 2.0 : 6.0);
        change = luma(textureLod(source, start + along * pixels, 0.0).rgb) - edge_luma;
    }
    return vec2(pixels - 0.5, change);
}

void main() {
    result = vec4(source_pixel(), 1.0);
    float middle = luma(result.rgb);
    float north = luma_beside(0, -1), south = luma_beside(0, 1), west = luma_beside(-1, 0), east = luma_beside(1, 0);
    float most = max(middle, max(max(north, south), max(west, east)));
    float contrast = most - min(middle, min(min(north, south), min(west, east)));
    if (contrast < max(0.04, most * threshold)) return;

    float nw = luma_beside(-1, -1), ne = luma_beside(1, -1), sw = luma_beside(-1, 1), se = luma_beside(1, 1);
    bool level = abs(nw + sw - 2.0 * west) + 2.0 * abs(north + south - 2.0 * middle) + abs(ne + se - 2.0 * east) >=
                 abs(nw + ne - 2.0 * north) + 2.0 * abs(west + east - 2.0 * middle) + abs(sw + se - 2.0 * south);
    vec2 pixel = 1.0 / vec2(textureSize(source, 0));
    vec2 along = level ? vec2(pixel.x, 0.0) : vec2(0.0, pixel.y);
    float before = level ? north : west, after = level ? south : east;
    bool backward = abs(before - middle) >= abs(after - middle);
    vec2 across = (pixel - along) * (backward ? -1.0 : 1.0);
    float other = backward ? before : after;

    float edge_luma = 0.5 * (middle + other), tolerance = 0.25 * abs(other - middle);
    vec2 one_end = follow(uv + 0.5 * across, along, edge_luma, tolerance);
    vec2 other_end = follow(uv + 0.5 * across, -along, edge_luma, tolerance);
    vec2 nearer = one_end.x < other_end.x ? one_end : other_end;
    float shift = (nearer.y < 0.0) != (middle < edge_luma) ? 0.5 - nearer.x / (one_end.x + other_end.x) : 0.0;

    float around = (2.0 * (north + south + west + east) + nw + ne + sw + se) / 12.0;
    float alone = smoothstep(0.0, 1.0, abs(around - middle) / contrast);
    result.rgb = textureLod(source, uv + across * max(shift, alone * alone * softness), 0.0).rgb;
}
