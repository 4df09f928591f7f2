layout(binding = 19) uniform sampler2DShadow sun_shadows;   // The cascades, side by side.
layout(binding = 20) uniform sampler2DShadow lamp_shadows;  // A row of six views for each light.

// How far the filter reaches, in texels. Receivers are lifted by as much, so that no slope shades itself.
const float shadow_reach = is_detailed ? 2.6 : 1.3;

float filtered_shadow(sampler2DShadow map, vec3 at) {
    if (!is_detailed) return textureLod(map, at, 0.0);
    // A tent over four texels each way, from four bilinear comparisons.
    vec2 size = vec2(textureSize(map, 0));
    vec2 corner = floor(at.xy * size + 0.5);
    vec2 part = at.xy * size + 0.5 - corner;
    vec2 low_weight = 3.0 - 2.0 * part, high_weight = 1.0 + 2.0 * part;
    vec2 low = (corner - 1.5 + (2.0 - part) / low_weight) / size;
    vec2 high = (corner + 0.5 + part / high_weight) / size;
    return (low_weight.x * low_weight.y * textureLod(map, vec3(low, at.z), 0.0) +
            high_weight.x * low_weight.y * textureLod(map, vec3(high.x, low.y, at.z), 0.0) +
            low_weight.x * high_weight.y * textureLod(map, vec3(low.x, high.y, at.z), 0.0) +
            high_weight.x * high_weight.y * textureLod(map, vec3(high, at.z), 0.0)) / 16.0;
}

// The share of sunlight that arrives. `beyond` stands in where the cascades end.
float sun_shadow(vec3 offset, vec3 normal, float beyond) {
    if (cascade_count == 0) return beyond;
    vec3 place = mat3(scene.sun_axes) * offset;
    vec3 lift = mat3(scene.sun_axes) * normal;
    lift = lift * (shadow_reach * length(lift.xy) + 0.1) + vec3(0.0, 0.0, 0.5);

    float light = 0.0, left = 1.0;
    for (int i = 0; i < cascade_count; ++i) {
        Cascade cascade = scene.cascades[i];
        vec3 at = (place + lift * cascade.texel_m - cascade.centre) * cascade.scale.xyz;
        float inside = clamp((0.98 - max(max(abs(at.x), abs(at.y)), -at.z)) * 10.0, 0.0, 1.0) * left;
        at = at * 0.5 + 0.5;
        if (inside > 0.0)
            light += inside * filtered_shadow(sun_shadows, vec3((at.x + float(i)) / float(cascade_count), at.y, at.z + 3e-5));
        left -= inside;
    }
    return light + left * beyond;
}
