// A model that light passes through. It is drawn twice: as a filter that multiplies what is behind it, and then to add
// what it reflects. Nothing is bent or blurred, so rough glass turns milky instead.

float passing_share(Surface surface) {
    float mapped = has_maps && draw.transmission_mapped > 0.0 ? texture(occlusion_map, map_uv(3)).r : 1.0;
    return draw.transmission.a * mapped * (1.0 - 0.5 * squared(surface.roughness));
}

bool is_solid_glass(Surface surface, float share) { return share * (1.0 - surface.metallic) < draw.solid_below; }

vec4 shade_glass(Surface surface, vec3 face, float share) {
    float there = clamp(is_cutout ? v_color.a : surface.color.a, 0.0, 1.0);
    float grazing = 1.0 - clamp(dot(surface.normal, surface.to_eye), 0.0, 1.0);
    float mirrored = 0.04 + (0.96 - surface.roughness * 0.96) * grazing * squared(squared(grazing));
    vec3 passes = surface.color.rgb * draw.transmission.rgb * (share * (1.0 - surface.metallic) * (1.0 - mirrored));
    passes = mix(vec3(1.0), passes, there);
    if (is_filter) return vec4(passes, 1.0);
    Lit lit = light_surface(surface, v_offset, face, v_cell_light);
    vec3 own = (lit.diffuse * (1.0 - share) + lit.specular + surface.emissive) * there;
    // The filter has also dimmed the fog in front of it.
    vec4 fog = fog_at(v_offset, v_cell_light.a);
    return vec4(mix(own, fog.rgb * (1.0 - passes), fog.a), 1.0);
}
