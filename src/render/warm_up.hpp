#pragma once

#include "gpu/device.hpp"

// A frame cannot go without a pass over the whole picture, so all that it may come to need are compiled ahead.
namespace chamfer::render {

/// Those of any game.
void prepare_picture_passes(gpu::Device& device);
/// Those that a 3D scene adds.
void prepare_scene_passes(gpu::Device& device);

}  // namespace chamfer::render
