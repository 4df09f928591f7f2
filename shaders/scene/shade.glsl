// The fragment stage of models and blocks, but for `main`, in which a game's shader may come between the two steps.

#include "scene/scene.glsl"
#define VARYING in
#include "scene/varyings.glsl"
#include "scene/lighting.glsl"
#include "scene/materials.glsl"
#include "scene/marks.glsl"

layout(binding = 23) uniform sampler2D opaque_depth;

#include "scene/weather.glsl"
#include "scene/water.glsl"
#include "scene/glass.glsl"

layout(location = 0) out vec4 out_color;

// In the order of draw::DebugView.
vec4 debug_color(Surface surface, vec3 face) {
    if (scene.debug_view == 1) return vec4(surface.normal * 0.5 + 0.5, 1.0);
    if (scene.debug_view == 2) return vec4(vec3(1.0 - log2(1.0 + dot(v_offset, scene.forward)) / 10.0), 1.0);
    if (scene.debug_view == 4) return vec4(0.25, 0.1, 0.04, 1.0);
    if (scene.debug_view == 5) return vec4(0.75 + 0.25 * face, 1.0);
    surface.color = vec4(0.5, 0.5, 0.5, 1.0);
    surface.metallic = 0.0;
    Lit lit = light_surface(surface, v_offset, face, v_cell_light);
    return vec4(pow(lit.diffuse, vec3(1.0 / 2.2)), 1.0);
}

vec4 shaded(Surface surface, vec3 face) {
    if (is_terrain && is_blended && v_finish.w > 0.0) return shade_liquid(surface, face);
    float alpha = is_blended ? clamp(surface.color.a, 0.0, 1.0) : 1.0;
    if (is_unlit) return vec4(surface.color.rgb + surface.emissive, 1.0) * alpha;
    Lit lit = light_surface(surface, v_offset, face, v_cell_light);
    // Glass is all there, and reflects in full; a model's alpha says how much of it is there, as in glTF.
    if (is_terrain && is_blended)
        return vec4((lit.diffuse + surface.emissive) * alpha + lit.specular, mix(alpha, 1.0, lit.mirrored));
    return vec4(lit.diffuse + lit.specular + surface.emissive, 1.0) * alpha;
}

// Jimenez's interleaved gradient noise: any few pixels together have ages spread evenly from 0 to 1.
float pixel_age() { return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))); }

void write_surface(Surface surface, vec3 face) {
    float share = is_glass ? passing_share(surface) : 0.0;
    if (is_glass && is_solid_glass(surface, share) == is_blended) discard;
    if (is_fading && (pixel_age() < draw.ages.x || pixel_age() >= draw.ages.y)) discard;
    if (is_cutout && surface.color.a < alpha_cutoff()) discard;
    if (is_debug_view) {
        out_color = debug_color(surface, face);
        return;
    }
    if (is_glass && is_blended) {
        out_color = clamp(shade_glass(surface, face, share), 0.0, 30000.0);
        return;
    }
    if (has_weather && !is_blended && !is_unlit) weather(surface, face);
    vec4 color = shaded(surface, face);
    if (!is_unlit || scene.fog_color.a > 0.0) {
        vec4 fog = fog_at(v_offset, v_cell_light.a);
        // What lies behind a blended surface has its own fog already.
        color.rgb = mix(color.rgb, fog.rgb * color.a, fog.a);
        bed_change *= 1.0 - fog.a;
    }
    out_color = clamp(color, 0.0, 30000.0);
    if (has_fine_water) out_color.rgb += bed_change;
    if (has_marks && !is_blended) out_color.a = marks_of(is_terrain && is_cutout ? v_flow.xy : vec2(0.0), is_unlit || luminance(surface.emissive) > 0.2);
}
