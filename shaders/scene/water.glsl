// Liquids: ripples, colour that deepens with the way through them, and reflections.

// Blocks have no use for this map, so its binding carries the picture so far.
#define opaque_color metallic_roughness_map

vec3 rippled(vec3 normal, vec3 position) {
    vec2 at = position.xz + position.y * 0.7 + vec2(0.0, abs(normal.y) < 0.5 ? scene.seconds : 0.0);
    vec2 slope = textureLod(noise_map, at / 32.0 + scene.seconds * vec2(0.011, 0.006), 0.0).ba - 0.5;
    if (is_detailed) slope += 0.7 * (textureLod(noise_map, at.yx / 16.0 - scene.seconds * vec2(0.017, 0.009), 0.0).ab - 0.5);
    // Far ripples are smaller than a pixel, and would only sparkle.
    slope *= 0.17 / (1.0 + 0.05 * length(v_offset));
    return normalize(normal + vec3(slope.x, 0.0, slope.y));
}

#include "scene/currents.glsl"

// How much further than `offset` the opaque scene lies, along the view's axis.
float metres_behind(vec2 uv, vec3 offset) {
    return metres_at_depth(textureLod(opaque_depth, uv, 0.0).r) - dot(offset, scene.forward);
}

vec2 place_on_screen(vec3 offset) {
    vec4 clip = view.clip_from_offset * vec4(offset, 1.0);
    return clip.w > 0.0 ? clip.xy / clip.w * 0.5 + 0.5 : vec2(-1.0);
}

#include "scene/fine_water.glsl"

// What a ray meets in the picture so far. Alpha is how far to trust it.
vec4 traced(vec3 direction) {
    float near = 0.0, far = 0.25 + 0.01 * length(v_offset);
    for (int i = 0; i < 28; ++i, near = far, far *= 1.28) {
        vec2 uv = place_on_screen(v_offset + direction * far);
        if (uv != clamp(uv, 0.0, 1.0)) break;
        if (metres_behind(uv, v_offset + direction * far) > 0.0) continue;
        float stride = far - near;
        for (int halving = 0; halving < 5; ++halving) {
            vec3 middle = v_offset + direction * (0.5 * (near + far));
            if (metres_behind(place_on_screen(middle), middle) > 0.0)
                near = 0.5 * (near + far);
            else
                far = 0.5 * (near + far);
        }
        uv = place_on_screen(v_offset + direction * far);
        // The ray may only have passed behind something nearer.
        if (metres_behind(uv, v_offset + direction * far) < -(0.5 + stride)) continue;
        vec2 margin = min(uv, 1.0 - uv);
        return vec4(textureLod(opaque_color, uv, 0.0).rgb, smoothstep(0.0, 0.04, min(margin.x * 4.0, margin.y)));
    }
    return vec4(0.0);
}

// Premultiplied.
vec4 shade_liquid(Surface surface, vec3 face) {
    vec2 uv = gl_FragCoord.xy * scene.screen.zw;
    vec3 normal = has_fine_water ? finely_rippled(surface.normal, chamfer_steady_position()) : rippled(surface.normal, chamfer_steady_position());
    if (has_weather && is_detailed && scene.rain > 0.0 && face.y > 0.9 && dot(v_offset, v_offset) < 900.0)
        normal = normalize(normal + vec3(rain_rings(chamfer_steady_position().xz), 0.0).xzy * open_to_sky(cover_map_of_liquids, face, vec2(0.0)));
    // Interpolation leaves an alpha of 1 a little to either side.
    bool is_clear = surface.color.a < 0.998;
    Current current = Current(vec2(0.0), 0.0, 0.0);
    // A source is as still as any lake.
    float running = has_flows ? min(v_flow.w * 5.0, 1.0) : 0.0;
    if (has_flows) {
        current = current_at(chamfer_steady_position(), face, is_clear ? 1.0 : 0.25);
        vec2 slope = current.slope * (0.8 / (1.0 + 0.02 * length(v_offset)));
        vec3 tilt = abs(face.y) < 0.2 ? vec3(slope.x, 0.2 * slope.y, slope.x) : vec3(slope.x, 0.0, slope.y);
        normal = normalize(mix(normal, normalize(surface.normal + tilt), running));
        // A liquid that cannot be seen into has a dark skin instead, with cracks that glow.
        float crack = smoothstep(0.2, 0.9, 0.6 * current.lace + 2.0 * current.streaks + 0.25 * v_flow.w);
        if (!is_clear) surface.emissive *= mix(1.0, 0.03 + 0.6 * squared(crack), running);
    }
    float way = gl_FrontFacing ? max(metres_behind(uv, v_offset), 0.0) / max(-dot(surface.to_eye, scene.forward), 0.1) : 0.3;
    // What runs is thin, however far off the scene behind it is.
    if (has_flows) way = mix(way, min(way, 2.5 - 1.3 * v_flow.w), running);
    float opacity = 1.0 - (1.0 - 0.4 * surface.color.a) * pow(max(1.0 - surface.color.a, 1e-4), 0.45 * way);
    if (!is_clear) opacity = 1.0;

    float sunlight = sun_shadow(v_offset, face, smoothstep(0.5, 1.0, v_cell_light.a)) * min(v_cell_light.a * 16.0, 1.0);
    if (has_cloud_layer) sunlight *= light_past_clouds(v_offset);
    vec3 nearby = block_light(v_cell_light);
    vec3 light = sky_irradiance(v_normal) * v_cell_light.a + nearby +
                 scene.light_color * (sunlight * max(dot(v_normal, scene.to_light), 0.0));
    float deep = 1.0 - exp2(-0.25 * way);
    vec3 body = surface.color.rgb * mix(vec3(0.6, 2.4, 1.5), vec3(0.3, 0.55, 0.7), deep);
    float lapping = 0.1 + 0.05 * sin(scene.seconds * 1.3 + dot(chamfer_steady_position().xz, vec2(0.9, 0.6))) + 1.2 * (normal.x - face.x);
    float foam = gl_FrontFacing && is_clear ? 0.55 * smoothstep(0.0, 0.06, lapping - way * abs(surface.to_eye.y)) : 0.0;
    float rim = 1.0;
    vec3 glints = vec3(0.0);
    if (has_flows && is_clear) {
        float depth = way * max(abs(surface.to_eye.y), 0.035);
        // From behind, the low sides of the last cells would draw their steps again.
        if (!gl_FrontFacing) depth = abs(face.y) < 0.2 ? 0.0 : 1.0;
        if (v_flow.w < 0.3) rim = mix(1.0, share_at_rim(chamfer_steady_position(), depth), running);
        float tide_line = 2.0 * rim * (1.0 - rim) * (0.15 + current.lace);
        foam = mix(foam, max(froth_of(current, v_flow.w), tide_line), running);
        opacity = mix(opacity, max(opacity, surface.color.a * (0.65 + 0.4 * v_flow.w + current.streaks)), running);
        // Ripples gather the sun on the bed.
        glints = scene.light_color * (0.1 * running * sunlight * max(scene.to_light.y, 0.0) * (1.0 - opacity) * squared(current.lace));
    }
    vec4 result = mix(vec4(body * light + surface.emissive, 1.0) * opacity, vec4(0.9 * light, 1.0), foam);

    Shading s = Shading(body * opacity, vec3(0.02), normal, surface.to_eye, min(surface.roughness, 0.14),
                        clamp(dot(normal, surface.to_eye), 1e-3, 1.0));
    Lit lit = Lit(vec3(0.0), vec3(0.0), 0.0);
    add_light(lit, s, scene.to_light, scene.light_color * sunlight);
    lit.diffuse = vec3(0.0);
    if (has_lights) add_lamps(lit, s, v_offset, face);

    vec3 direction = reflect(-surface.to_eye, normal);
    if (face.y > 0.5) direction.y = abs(direction.y);
    vec3 mirrored = clear_sky(direction);
    if (is_detailed) mirrored = with_clouds(mirrored, direction);
    if (has_mist) mirrored = mix(mirrored, mist_color(direction), mist_before_sky(v_offset, direction));
    mirrored = mirrored * v_cell_light.a + 0.3 * nearby;
    if (has_fine_water && has_reflections && gl_FrontFacing) {
        vec4 met = land_in_mirror(uv, normal, face, surface.to_eye);
        mirrored = mirrored * (1.0 - met.a) + met.rgb;
    } else if (has_reflections && gl_FrontFacing) {
        vec4 met = traced(direction);
        mirrored = mix(mirrored, met.rgb, met.a);
    }
    float fresnel = gl_FrontFacing ? 0.03 + 0.85 * squared(squared(1.0 - s.facing)) : 0.05;
    if (has_fine_water && gl_FrontFacing && is_clear) fresnel = 0.04 + 0.88 * squared(1.0 - s.facing) * (1.0 - s.facing);
    result = mix(result, vec4(mirrored, 1.0), fresnel * (1.0 - foam)) + vec4(lit.diffuse + lit.specular + glints, 0.0);
    if (has_fine_water && gl_FrontFacing && result.a < 0.98 && running < 1.0)
        bed_change = change_to_bed(uv, surface, normal, face, way, sunlight) * ((1.0 - result.a) * (1.0 - running));
    // Beyond the rim the ground is only wet.
    return mix(vec4(0.0, 0.0, 0.0, gl_FrontFacing ? 0.06 : 0.0), result, max(rim, gl_FrontFacing ? 0.1 : 0.0));
}

#undef opaque_color
#undef mirror_image
#undef cover_map_of_solids
#undef cover_map_of_liquids
