#pragma once

#include "render/scene/stage.hpp"

// Shade, light and reflections that are worked out from the picture's depths.
namespace chamfer::render {

/// Starts to compile those that this quality has.
void prepare_depth_passes(gpu::Device& device, const draw::Quality& quality);
/// A copy of what is solid for the rest to be blended over, with this alpha, and with contact shadows if they are on.
ImageId add_solid_copy(const Stage& stage, ImageId opaque, float alpha);
/// What level water mirrors of `opaque`. `draw_liquid_tops` fills in the depths of its surface.
ImageId add_mirror_image(const Stage& stage, ImageId opaque, std::function<void()> draw_liquid_tops);
/// `cascades` is how many the sun's shadows have.
ImageId add_light_shafts(const Stage& stage, ImageId picture, int cascades, bool has_clouds);

}  // namespace chamfer::render
