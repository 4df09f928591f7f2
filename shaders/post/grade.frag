#version 460

#include "post/post.glsl"

layout(binding = 29) uniform sampler3D first_table;
layout(binding = 30) uniform sampler3D second_table;

struct Table {
    vec3 domain_min;
    float size;
    vec3 domain_max;
    float kind;  // 0 is three-dimensional, 1 is a curve for each channel, 2 has green running up.
};
layout(push_constant) uniform Constants {
    Table first, second;
    vec3 gains;
    float contrast, saturation, mixed, amount;
};

const uint mixes = 1u, looks_up = 2u, adjusts = 4u;

vec3 curve_entry(sampler3D entries, int index) { return texelFetch(entries, ivec3(index & 255, index >> 8, 0), 0).rgb; }

// Interpolated here, since a GPU's own filter has only 8 bits between two entries.
vec3 look_up(sampler3D entries, Table table, vec3 c) {
    c = clamp((c - table.domain_min) / (table.domain_max - table.domain_min), 0.0, 1.0);
    if (table.kind == 2.0) c.g = 1.0 - c.g;
    ivec3 low = min(ivec3(c * (table.size - 1.0)), int(table.size) - 2);
    vec3 part = c * (table.size - 1.0) - vec3(low);
    vec3 sum = vec3(0.0);
    if (table.kind == 1.0) {
        for (int i = 0; i < 3; ++i) sum[i] = mix(curve_entry(entries, low[i])[i], curve_entry(entries, low[i] + 1)[i], part[i]);
        return sum;
    }
    for (int i = 0; i < 8; ++i) {
        ivec3 corner = ivec3(i & 1, i >> 1 & 1, i >> 2);
        vec3 weight = mix(1.0 - part, part, vec3(corner));
        sum += texelFetch(entries, low + corner, 0).rgb * (weight.x * weight.y * weight.z);
    }
    return sum;
}

vec3 adjusted(vec3 c) {
    const float middle_grey = 0.18;
    c = to_linear(clamp(c, 0.0, 1.0)) * gains;
    c = mix(vec3(dot(c, vec3(0.2126, 0.7152, 0.0722))), c, saturation);
    return to_display(middle_grey * pow(max(c / middle_grey, 1e-30), vec3(contrast)));
}

void main() {
    vec3 c = source_pixel();
    vec3 ready = (features & adjusts) != 0u ? adjusted(c) : c;
    vec3 graded = (features & looks_up) != 0u ? look_up(first_table, first, ready) : ready;
    if ((features & mixes) != 0u) graded = mix(graded, look_up(second_table, second, ready), mixed);
    result = vec4(mix(c, graded, amount), 1.0);
}
