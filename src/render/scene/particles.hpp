#pragma once

#include "draw/particles.hpp"
#include "render/scene/scene_data.hpp"
#include "render/texture_cache.hpp"

namespace chamfer::render {

/// In the scene's blended pass.
void draw_particles(gpu::Device& device, TextureCache& textures, const draw::ParticleDraw& draw, const View& view,
                    const Vec4& cell_light);

}  // namespace chamfer::render
