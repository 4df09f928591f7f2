#include "draw/graphics.hpp"

namespace chamfer::draw {

Quality resolve(const Graphics& graphics, Preset device_default) {
    constexpr std::array<Quality, 4> presets{{{Preset::software, 96, 96, 1, 1024, 48, 1, 1, false, false, 1},
                                              {Preset::low, 192, 128, 2, 1024, 80, 2, 4, true, false, 1},
                                              {Preset::medium, 384, 128, 3, 2048, 160, 4, 8, true, true, 1},
                                              {Preset::high, 1024, 192, 4, 2048, 320, 8, 16, true, true, 1}}};
    const Quality& base = presets[static_cast<std::size_t>(graphics.preset.value_or(device_default))];
    // A debug view shows the scene's own pixels.
    const bool affords_effects = base.preset != Preset::software && graphics.view == DebugView::none;
    const bool fine_water = graphics.fine_water && affords_effects;
    return {base.preset,
            base.view_distance_m,
            graphics.detail_distance_m.value_or(base.detail_distance_m),
            graphics.shadow_cascades.value_or(base.shadow_cascades),
            graphics.shadow_size.value_or(base.shadow_size),
            graphics.shadow_distance_m.value_or(base.shadow_distance_m),
            graphics.shadowed_lights.value_or(base.shadowed_lights),
            graphics.anisotropy.value_or(base.anisotropy),
            graphics.fine_shading.value_or(base.fine_shading),
            graphics.reflections.value_or(base.reflections || fine_water),
            graphics.model_error_px.value_or(base.model_error_px),
            graphics.temporal_aa && affords_effects,
            graphics.contact_shadows && affords_effects,
            graphics.light_shafts && affords_effects,
            graphics.cloud_shadows && affords_effects,
            fine_water,
            graphics.eye_adaptation};
}

}  // namespace chamfer::draw
