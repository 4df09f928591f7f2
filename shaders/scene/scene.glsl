// What every stage of the 3D scene knows. It mirrors render/scene/scene_data.hpp.
// Places are offsets from the eye, in the world's axes, so they stay precise far from the origin.

layout(constant_id = 0) const uint features = 0u;
const bool is_terrain = (features & 1u) != 0u;
const bool is_cutout = (features & 2u) != 0u;
const bool is_blended = (features & 4u) != 0u;
const bool is_unlit = (features & 8u) != 0u;
const bool has_maps = (features & 16u) != 0u;
const bool has_smooth_layers = (features & 32u) != 0u;
const bool has_lights = (features & 64u) != 0u;
const bool has_panorama = (features & 128u) != 0u;
const bool is_detailed = (features & 256u) != 0u;
const bool has_reflections = (features & 512u) != 0u;
const bool is_debug_view = (features & 1024u) != 0u;
const int cascade_count = int(features >> 11u & 7u);
const bool is_fading = (features & 16384u) != 0u;
const bool has_places = (features & 65536u) != 0u;
const bool is_glass = (features & 131072u) != 0u;
const bool is_filter = (features & 262144u) != 0u;
const bool has_block_models = (features & 1u << 19u) != 0u;
const bool has_block_styles = (features & 1u << 20u) != 0u;
const bool is_moving = (features & 1u << 21u) != 0u;
const bool has_flows = (features & 1u << 22u) != 0u;
const bool has_marks = (features & 1u << 15u) != 0u;
const bool has_mist = (features & 1u << 25u) != 0u;
const bool has_cloud_layer = (features & 1u << 26u) != 0u;
const bool has_weather = (features & 1u << 27u) != 0u;
const bool has_fine_water = (features & 1u << 28u) != 0u;
const bool has_night_sight = (features & 1u << 29u) != 0u;
const bool keeps_liquid_tops = (features & 1u << 30u) != 0u;

struct Cascade {
    vec3 centre;  // In the sun's axes.
    float texel_m;
    vec4 scale;
};

layout(binding = 0) uniform SceneBlock {
    mat4 offset_from_clip;
    mat4 sun_axes;
    Cascade cascades[4];
    vec4 irradiance[9];
    vec3 eye;
    float seconds;
    vec3 forward;
    float orthographic;
    vec4 screen;  // Its size, and a pixel's.
    vec4 depth_terms;
    vec3 sun;
    float night;
    vec3 to_light;  // The sun by day and the moon by night.
    float cloud_cover;
    vec3 light_color;
    float ambient;
    vec3 zenith;
    float sun_disc;
    vec3 horizon;
    float haze;
    vec3 sunward;
    float edge_start;
    vec3 glow;
    float edge_rate;
    vec3 ground;
    float eye_sky_share;
    vec3 cloud_lit;
    float submerged;
    vec3 cloud_shade;
    float panorama_turn;
    vec4 fog_color;   // Alpha is 1 if it takes the sky's place.
    vec4 background;  // Likewise.
    int light_words;
    int debug_view;
    float panorama_gain;
    float earlier_seconds;  // Those of the frame before.
    vec4 origin;            // What the eye is measured from.
    vec3 mist_color;
    float mist;  // For each metre, where it is thickest.
    vec3 mist_glow;
    float mist_top;  // Above the eye.
    vec3 among_clouds;  // The eye's place, from a point of their underside that drifts with them.
    float mist_thinning;
    vec3 cover_centre;  // From the eye.
    float cover_radius;
    float wetness;
    float snow_cover;
    float rain;
    float darkness;  // How far the eye is used to the dark.
    vec2 wind;
    float falling_haze;  // The part of the haze that is rain and snow.
} scene;

// The camera, or a light while its shadows are drawn.
layout(binding = 1) uniform ViewBlock {
    mat4 clip_from_offset;
    vec3 eye_offset;  // The camera's place, from this view's.
    float pixel_angle;
    vec3 fraction;  // This view's place, from the corner of its cell.
    float pixel_m;  // In place of the angle, if it is orthographic.
} view;

layout(binding = 21) uniform sampler2D noise_map;  // Two kinds of cloud, and a slope.

const float pi = 3.14159265;

float squared(float x) { return x * x; }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// What a cell's lamp light amounts to. Its channels run out one after another, which unsoftened would leave rings of
// pure colour. A trace of light everywhere keeps a cave's shape just visible.
vec3 block_light(vec4 cell_light) {
    float strongest = max(cell_light.r, max(cell_light.g, cell_light.b));
    return 1.6 * mix(cell_light.rgb, vec3(strongest), 0.22) + 0.012 * (1.0 - cell_light.a);
}

vec3 toward_eye(vec3 offset) {
    return scene.orthographic > 0.0 ? -scene.forward : -offset * inversesqrt(max(dot(offset, offset), 1e-12));
}

// Where the line of sight to a place starts.
vec3 start_of_sight(vec3 offset) {
    return scene.orthographic > 0.0 ? offset - scene.forward * dot(offset, scene.forward) : vec3(0.0);
}

// Three numbers from 0 to 1, by Jarzynski and Olano's pcg3d.
vec3 dice_of(uvec3 bits) {
    bits = bits * 1664525u + 1013904223u;
    for (int pass = 0; pass < 2; ++pass) {
        bits.x += bits.y * bits.z;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits ^= bits >> 16u;
    }
    return vec3(bits >> 8u) / 16777216.0;
}

float metres_at_depth(float depth) {
    vec2 ratio = scene.depth_terms.xz * depth + scene.depth_terms.yw;
    return ratio.x / ratio.y;
}
