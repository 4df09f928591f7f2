#pragma once

#include "render/scene/scene_data.hpp"

namespace chamfer::render {

/// In a pass of the scene.
void draw_lines(gpu::Device& device, std::span<const draw::Line> lines, const Vec3& eye);

}  // namespace chamfer::render
