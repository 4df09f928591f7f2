// The start of every canvas pipeline's push constants; data/shaders/effect.glsl has the same.
#define CANVAS_CONSTANTS \
    vec4 to_clip;        \
    vec4 depth_terms;    \
    vec4 surface;        \
    float seconds;       \
    float edge_sharpness;

layout(constant_id = 0) const uint features = 0;
const bool is_full_size = (features & 4u) != 0;  // No mipmap is needed.
const uint fill = features & 3u;  // A draw::Fill.
const uint fill_tile = 1;
const uint fill_rounded = 2;
