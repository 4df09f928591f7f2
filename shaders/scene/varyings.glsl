// What models and blocks alike hand to the fragment stage. VARYING is `in` or `out`.

layout(location = 0) VARYING vec3 v_offset;
layout(location = 1) VARYING vec3 v_normal;
layout(location = 2) VARYING vec4 v_tangent;  // For a block, w is the layer of its normal map.
layout(location = 3) VARYING vec4 v_uv;       // Then a model's second pair, or a block's occlusion and layer.
layout(location = 4) VARYING vec4 v_color;
layout(location = 5) VARYING vec4 v_cell_light;
layout(location = 6) flat VARYING vec4 v_finish;  // A block's roughness and metallic, and if it is sharp and liquid.
layout(location = 7) flat VARYING vec4 v_glow;    // A block's emissive colour and layer.
layout(location = 8) VARYING vec3 v_tint;         // Of a block's overlay.
// A block's style, the layers from one variant to the next, its wave and rim, and its seams.
layout(location = 9) flat VARYING uvec4 v_style;
layout(location = 10) VARYING vec4 v_flow;  // A liquid's current, and its share of froth; or the pixels that wind has moved a plant.

layout(push_constant) uniform DrawBlock {
    vec4 uv_transform;
    vec3 emissive;
    float cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float occlusion_on_second_uv;
    uint vertex_count;
    vec2 ages;  // Of the pixels that a fading chunk shows in, from 0 to 1.
    float misfit_m;  // How far the level that replaces it, which casts the shadows already, may stand above it.
    uint skin_sets;
    uint morph_vectors;  // For each target and vertex.
    float solid_below;   // Where glass lets less light than this pass, it is drawn among what is solid.
    vec4 transmission;   // A tint, and the share.
    float transmission_mapped;
} draw;

#undef VARYING
