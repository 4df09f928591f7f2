#pragma once

#include "draw/frame.hpp"
#include "gpu/device.hpp"

// What the scene's shaders are given. The blocks mirror those under shaders/scene/.
namespace chamfer::render {

namespace feature {
enum : std::uint32_t {
    terrain = 1,
    cutout = 2,
    blended = 4,
    unlit = 8,
    maps = 16,
    smooth_layers = 32,
    lights = 64,
    panorama = 128,
    detailed = 256,
    reflections = 512,
    debug_view = 1024,
    one_cascade = 2048,  ///< Times their number.
    cascades = 7 * one_cascade,
    fading = 16384,
    marks = 32768,  ///< The alpha of what is solid holds shaders/scene/marks.glsl.
    places = 65536,
    glass = 131072,
    filter = 262144,  ///< The first of the two times that glass is drawn.
    block_models = 1 << 19,
    block_styles = 1 << 20,  ///< Images that move, are overlaid, or differ from cell to cell.
    moving = 1 << 21,        ///< Not in the views of shadows.
    flows = 1 << 22,         ///< Liquids that run.
    mist = 1 << 25,
    cloud_layer = 1 << 26,
    weather = 1 << 27,  ///< Surfaces are wet or snowy.
    fine_water = 1 << 28,
    night_sight = 1 << 29,
    liquid_tops = 1 << 30,                ///< All other faces are left out.
    air = panorama | mist | cloud_layer,  ///< What fog depends on.
    /// A pipeline that differs in these still draws the right shapes, and so will do for a few frames.
    loose = maps | smooth_layers | lights | panorama | detailed | reflections | cascades | fading | marks |
            block_models | block_styles | moving | mist | cloud_layer | weather | fine_water | night_sight,
};
}

namespace binding {
enum : int {
    scene = 0,
    view = 1,
    particle_style = 2,
    texture_places = 2,
    instances = 4,
    faces = 4,
    joints = 5,
    looks = 5,
    material_shaders = 5,
    skins = 6,
    face_runs = 6,
    morphs = 7,
    kept_faces = 7,
    morph_weights = 8,
    depth_pyramid = 8,
    lamps = 9,
    indirect_draws = 9,
    clusters = 10,
    tally = 10,
    lamp_views = 11,
    color_map = 12,
    cover_of_liquids = 12,
    metallic_roughness_map = 13,
    opaque_color = 13,
    normal_map = 14,
    mirror_image = 14,
    occlusion_map = 15,
    emissive_map = 16,
    block_colors = 17,
    block_normals = 18,
    sun_shadows = 19,
    lamp_shadows = 20,
    noise = 21,
    panorama = 22,
    clouds = 22,
    opaque_depth = 23,
    cover = 23,
};
}

struct SceneBlock {
    struct Cascade {
        Vec3 centre;
        float texel_m;
        Vec4 scale;
    };

    Mat4 offset_from_clip;
    Mat4 sun_axes;
    std::array<Cascade, 4> cascades;
    std::array<Vec4, 9> irradiance;
    Vec3 eye;
    float seconds;
    Vec3 forward;
    float orthographic;
    Vec4 screen;
    Vec4 depth_terms;
    Vec3 sun;
    float night;
    Vec3 to_light;
    float cloud_cover;
    Vec3 light_color;
    float ambient;
    Vec3 zenith;
    float sun_disc;
    Vec3 horizon;
    float haze;
    Vec3 sunward;
    float edge_start;
    Vec3 glow;
    float edge_rate;
    Vec3 ground;
    float eye_sky_share;
    Vec3 cloud_lit;
    float submerged;
    Vec3 cloud_shade;
    float panorama_turn;
    Vec4 fog_color;
    Vec4 background;
    int light_words;
    int debug_view;
    float panorama_gain;
    float earlier_seconds;
    Vec4 origin;
    Vec3 mist_color;
    float mist;
    Vec3 mist_glow;
    float mist_top;
    Vec3 among_clouds;
    float mist_thinning;
    Vec3 cover_centre;
    float cover_radius;
    float wetness;
    float snow_cover;
    float rain;
    float darkness;
    Vec2 wind;
    float falling_haze;
    float unused;
};

struct DrawBlock {
    Vec4 uv_transform{1, 1, 0, 0};
    Vec3 emissive{0};
    float cutoff = 0;
    float metallic = 0;
    float roughness = 1;
    float normal_scale = 0;
    float occlusion_strength = 0;
    float occlusion_on_second_uv = 0;
    std::uint32_t vertex_count = 0;
    Vec2 ages{0, 1};
    float misfit_m = 0;
    std::uint32_t skin_sets = 0;
    std::uint32_t morph_vectors = 0;
    float solid_below = 0;
    Vec4 transmission{0};
    float transmission_mapped = 0;
};

/// The camera, or a light while its shadows are drawn.
struct View {
    glm::dvec3 origin{0};
    Mat4 clip{1};                   ///< From offsets from the origin.
    std::optional<Vec3> to_viewer;  ///< If it is orthographic.
    IVec2 size{1};                  ///< In pixels.
    bool for_shadows = false;
    bool culls = true;
    /// What holds for all that is drawn in it.
    std::uint32_t features = 0;
    draw::DebugView debug = draw::DebugView::none;
    /// Whether what is seen through shows in it too, and all from either side. It is then also `for_shadows`.
    bool for_rain = false;
    /// Whether only the tops of liquids show in it. Likewise.
    bool for_mirror = false;
    /// Whether the picture's alpha sums how much of it moves in ways that nothing keeps track of.
    bool counts_veils = false;

    /// A wireframe also shows faces that are hidden, or that cover no pixel.
    [[nodiscard]] bool culls_faces() const { return culls && debug != draw::DebugView::wireframe; }
    /// The sun's views also take in all that lies between them and the sun.
    [[nodiscard]] draw::Frustum frustum() const;
    [[nodiscard]] Bounds relative(const Bounds& world) const;
    /// The height of a pixel: in metres if it is orthographic, or else in metres for each metre ahead.
    [[nodiscard]] float pixel() const;
    void bind(gpu::Device& device, const Vec3& eye) const;
    /// How models and blocks are drawn in it, given their own features.
    [[nodiscard]] gpu::Pipeline pipeline(const gpu::Code& vertex, std::uint32_t own_features) const;
};

/// With these, a stored depth d lies (x d + y) / (z d + w) metres ahead.
Vec4 depth_terms(const draw::Camera& camera);

}  // namespace chamfer::render
