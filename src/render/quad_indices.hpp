#pragma once

#include "gpu/device.hpp"

namespace chamfer::render {

/// 16-bit indices for quads of four vertices each. `corners` are those of a quad's two triangles.
gpu::Buffer make_quad_indices(gpu::Device& device, std::uint32_t quads, const std::array<std::uint32_t, 6>& corners);

}  // namespace chamfer::render
