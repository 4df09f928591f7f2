#pragma once

#include "render/overlay.hpp"
#include "render/texture_cache.hpp"

namespace chamfer::render {

/// Clears `target` and draws the overlay there. `picture` may be null.
void draw_overlay(gpu::Device& device, TextureCache& textures, const Overlay& overlay, const gpu::Image* picture,
                  const gpu::Image& target);

}  // namespace chamfer::render
