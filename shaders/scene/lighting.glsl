// Metallic-roughness shading. A light of 1 makes a white, matt surface that faces it 1.

#include "scene/air.glsl"
#include "scene/shadows.glsl"
#include "scene/surface.glsl"

struct Lamp {
    vec3 offset;
    float range;
    vec3 color;
    int first_view;  // Of its shadows, or -1.
    vec3 direction;
    float texel_angle;
    vec2 cone;  // Scales and offsets the cosine. A point light has (0, 1).
};

layout(binding = 9) readonly buffer LampBlock { Lamp lamps[]; };
// For each column, row and slice of the view, a bit for each lamp that touches it.
layout(binding = 10) readonly buffer ClusterBlock { uint cluster_bits[]; };
layout(binding = 11) readonly buffer LampViewBlock { mat4 lamp_views[]; };
const int cluster_side = 32;

struct Shading {
    vec3 diffuse;
    vec3 reflectance;
    vec3 normal;
    vec3 to_eye;
    float roughness;
    float facing;
};

// Diffuse and specular light are kept apart because glass lets only the first fade with its alpha.
struct Lit {
    vec3 diffuse;
    vec3 specular;
    float mirrored;  // The share of light that is reflected at the surface.
};

void add_light(inout Lit lit, Shading s, vec3 to_light, vec3 color) {
    float cosine = max(dot(s.normal, to_light), 0.0);
    vec3 halfway = to_light + s.to_eye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-8));
    float alpha = max(squared(s.roughness), 0.004);
    float distribution = squared(alpha / (squared(dot(s.normal, halfway)) * (alpha * alpha - 1.0) + 1.0));
    float visibility = 0.5 / (cosine * sqrt(mix(s.facing * s.facing, 1.0, alpha * alpha)) +
                              s.facing * sqrt(mix(cosine * cosine, 1.0, alpha * alpha)));
    float grazing = 1.0 - max(dot(halfway, s.to_eye), 0.0);
    grazing *= squared(squared(grazing));
    lit.diffuse += s.diffuse * color * (cosine * 0.96 * (1.0 - grazing));
    lit.specular += mix(s.reflectance, vec3(1.0), grazing) * color * (min(distribution * visibility, 400.0) * cosine);
}

void add_surroundings(inout Lit lit, Shading s, vec4 cell_light, float occlusion) {
    // Block light has no direction; favouring one a little keeps shapes apart.
    vec3 nearby = block_light(cell_light) * (occlusion * (0.8 + dot(s.normal, vec3(0.08, 0.2, 0.04))));
    float open = cell_light.a * occlusion;
    vec3 irradiance = sky_irradiance(s.normal) * open + nearby;
    // For what is matt and no metal, as most blocks are, the rest comes to little more than this.
    if (!has_panorama && s.roughness >= 0.9 && s.reflectance == vec3(0.04)) {
        lit.mirrored = 0.0525 - 0.036 * s.roughness;
        lit.diffuse += s.diffuse * (1.0 - lit.mirrored) * irradiance;
        lit.specular += lit.mirrored * irradiance;
        return;
    }
    // Karis's fit of the split sum, with Fdez-Agüera's multiple scattering, which together lose no energy.
    vec4 fit = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 split = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * s.facing)) * fit.x + fit.y) + fit.zw;
    vec3 once = s.reflectance * split.x + split.y;
    float missing = 1.0 - split.x - split.y;
    vec3 mean = s.reflectance + (1.0 - s.reflectance) / 21.0;
    vec3 again = missing * once * mean / (1.0 - mean * missing);

    vec3 direction = normalize(mix(reflect(-s.to_eye, s.normal), s.normal, squared(squared(s.roughness))));
    lit.diffuse += s.diffuse * (1.0 - once - again) * irradiance;
    lit.specular += once * (sky_reflection(direction, s.roughness) * open + nearby) + again * irradiance;
    lit.mirrored = luminance(once);
}

float lamp_shadow(Lamp lamp, vec3 offset, vec3 normal) {
    if (lamp.first_view < 0) return 1.0;
    vec3 away = offset - lamp.offset;
    away += normal * (shadow_reach * lamp.texel_angle * length(away));
    vec3 size = abs(away);
    int axis = size.x >= max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    int side = lamp.cone.x > 0.0 ? 0 : 2 * axis + int(away[axis] < 0.0);
    vec4 at = lamp_views[lamp.first_view + side] * vec4(away * 0.998, 1.0);
    return filtered_shadow(lamp_shadows, at.xyz / at.w);
}

void add_lamp(inout Lit lit, Shading s, Lamp lamp, vec3 offset, vec3 face_normal) {
    vec3 to_light = lamp.offset - offset;
    float metres_squared = max(dot(to_light, to_light), 0.01);
    to_light *= inversesqrt(metres_squared);
    float strength = squared(max(1.0 - squared(metres_squared / squared(lamp.range)), 0.0)) / metres_squared *
                     squared(clamp(dot(-to_light, lamp.direction) * lamp.cone.x + lamp.cone.y, 0.0, 1.0));
    if (strength > 0.0 && dot(s.normal, to_light) > 0.0)
        add_light(lit, s, to_light, lamp.color * (strength * lamp_shadow(lamp, offset, face_normal)));
}

void add_lamps(inout Lit lit, Shading s, vec3 offset, vec3 face_normal) {
    float slice = 4.0 * log2(max(dot(offset, scene.forward), 1.0));
    ivec3 cluster = min(ivec3(gl_FragCoord.xy * scene.screen.zw * float(cluster_side), slice), cluster_side - 1);
    cluster = (cluster + ivec3(0, 1, 2) * cluster_side) * scene.light_words;
    for (int word = 0; word < scene.light_words; ++word) {
        uint bits = cluster_bits[cluster.x + word] & cluster_bits[cluster.y + word] & cluster_bits[cluster.z + word];
        for (; bits != 0u; bits &= bits - 1u) add_lamp(lit, s, lamps[32 * word + findLSB(bits)], offset, face_normal);
    }
}

Lit light_surface(Surface surface, vec3 offset, vec3 face_normal, vec4 cell_light) {
    Shading s;
    s.diffuse = surface.color.rgb * (1.0 - surface.metallic);
    s.reflectance = mix(vec3(0.04), surface.color.rgb, surface.metallic);
    s.normal = surface.normal;
    s.to_eye = toward_eye(offset);
    s.roughness = surface.roughness;
    s.facing = clamp(dot(s.normal, s.to_eye), 1e-3, 1.0);

    Lit lit = Lit(vec3(0.0), vec3(0.0), 0.0);
    add_surroundings(lit, s, cell_light, surface.occlusion);
    // An eye that is used to the dark makes out the shapes that are near it.
    if (has_night_sight && !(is_terrain && is_blended) && scene.darkness > 0.0)
        lit.diffuse += (surface.color.rgb + 0.05) * vec3(0.050, 0.058, 0.075) *
                       (scene.darkness * squared(1.0 - 0.7 * cell_light.a) * surface.occlusion *
                        (0.35 + 0.5 * s.facing + 0.2 * s.normal.y) / (1.0 + dot(offset, offset) / 90.0));
    float sunward = dot(face_normal, scene.to_light);
    const bool is_leaf = is_terrain && is_cutout;
    if (sunward > 0.0 || is_leaf) {
        vec3 clear = is_fading ? offset + scene.to_light * (draw.misfit_m / max(scene.to_light.y, 0.3)) : offset;
        float sunlight = sun_shadow(clear, sunward > 0.0 ? face_normal : -face_normal, smoothstep(0.5, 1.0, cell_light.a));
        if (has_cloud_layer && sunlight > 0.0) sunlight *= light_past_clouds(offset);
        // No sun reaches where no sky does, even if what hides it is too far away to be drawn.
        vec3 color = scene.light_color * (sunlight * min(cell_light.a * 16.0, 1.0));
        if (is_terrain) color *= 0.6 + 0.4 * surface.occlusion;
        add_light(lit, s, scene.to_light, color);
        if (is_leaf) lit.diffuse += s.diffuse * color * (0.35 * max(-sunward, 0.0));
    }
    if (has_lights) add_lamps(lit, s, offset, face_normal);
    return lit;
}
