#pragma once

#include "reflect/fields.hpp"

namespace chamfer::draw {

enum class Preset { software, low, medium, high };
constexpr auto choices(Preset) {
    return std::array{"software", "low", "medium", "high"};
}

enum class DebugView { none, normals, depth, light, overdraw, wireframe };
constexpr auto choices(DebugView) {
    return std::array{"none", "normals", "depth", "light", "overdraw", "wireframe"};
}

struct Graphics {
    std::optional<Preset> preset;
    std::optional<int> shadow_cascades;
    std::optional<int> shadow_size;
    std::optional<float> shadow_distance_m;
    std::optional<int> shadowed_lights;
    std::optional<float> detail_distance_m;
    std::optional<float> model_error_px;
    std::optional<int> anisotropy;
    std::optional<bool> fine_shading;
    std::optional<bool> reflections;
    std::optional<float> render_scale;
    bool smooth_2d = true;

    bool temporal_aa = false;
    bool contact_shadows = false;
    bool light_shafts = false;
    bool cloud_shadows = false;
    bool fine_water = false;
    bool eye_adaptation = false;

    DebugView view = DebugView::none;
    std::string show_pass;
    bool culling = true;

    static constexpr std::string_view doc = "How much work goes into the picture. What is left out follows the preset.";
    static constexpr auto fields() {
        using G = Graphics;
        return std::tuple{
            Field{"preset", &G::preset, "By default it is picked from the device."},
            Field{"shadow_cascades", &G::shadow_cascades, "Shadow maps for the sun; 0 for none.", {.min = 0, .max = 4}},
            Field{"shadow_size", &G::shadow_size, "The side of each.", {.min = 256, .max = 4096, .unit = "px"}},
            Field{
                "shadow_distance", &G::shadow_distance_m, "How far they reach.", {.min = 1, .max = 4096, .unit = "m"}},
            Field{"shadowed_lights",
                  &G::shadowed_lights,
                  "How many of the nearest lights cast shadows.",
                  {.min = 0, .max = 16}},
            Field{"detail_distance",
                  &G::detail_distance_m,
                  "How far every cell is drawn.",
                  {.min = 32, .max = 1024, .unit = "m"}},
            Field{"model_error",
                  &G::model_error_px,
                  "How far a model in play may stray to save triangles; 0 draws it in full.",
                  {.min = 0, .max = 16, .unit = "px"}},
            Field{"anisotropy", &G::anisotropy, "The most that a 3D texture gets.", {.min = 1, .max = 16}},
            Field{"fine_shading", &G::fine_shading, "Soft shadows, smooth texel edges, fuller leaves and clouds."},
            Field{"reflections", &G::reflections, "Whether liquids mirror the scene as well as the sky."},
            Field{"render_scale",
                  &G::render_scale,
                  "The share of the width and height at which all but the HUD is drawn.",
                  {.min = 0.1, .max = 1}},
            Field{"smooth_2d", &G::smooth_2d, "Whether a refresh that spans two updates of a 2D game mixes both."},
            Field{"temporal_aa", &G::temporal_aa,
                  "Smooths edges in play from the frames before, in place of FXAA. Not on the software preset."},
            Field{"contact_shadows", &G::contact_shadows,
                  "Soft shade where things meet or stand close. Not on the software preset."},
            Field{"light_shafts", &G::light_shafts,
                  "Sunlight and moonlight show in the air, between shadows. Not on the software preset."},
            Field{"cloud_shadows", &G::cloud_shadows,
                  "Clouds have depth, stand over the land and shade it. Not on the software preset."},
            Field{"fine_water", &G::fine_water,
                  "Liquids mirror the land sharply, and bend and focus light. Not on the software preset."},
            Field{"eye_adaptation", &G::eye_adaptation, "The eye gets used to nights and caves, so that shapes show."},
            Field{"view", &G::view, "Shows one aspect of the scene in place of the picture."},
            Field{"show_pass", &G::show_pass, "Shows what the pass of this name drew."},
            Field{"culling", &G::culling, "Off draws what is out of view too, which must not change the picture."}};
    }
};

/// A preset with a game's overrides.
struct Quality {
    Preset preset;
    float view_distance_m;
    float detail_distance_m;
    int shadow_cascades;
    int shadow_size;
    float shadow_distance_m;
    int shadowed_lights;
    int anisotropy;
    bool fine_shading;
    bool reflections;
    float model_error_px;
    bool temporal_aa = false;
    bool contact_shadows = false;
    bool light_shafts = false;
    bool cloud_shadows = false;
    bool fine_water = false;
    bool eye_adaptation = false;
};
Quality resolve(const Graphics& graphics, Preset device_default);

}  // namespace chamfer::draw
