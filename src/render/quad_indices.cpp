#include "render/quad_indices.hpp"

namespace chamfer::render {

gpu::Buffer make_quad_indices(gpu::Device& device, std::uint32_t quads, const std::array<std::uint32_t, 6>& corners) {
    std::vector<std::uint16_t> indices;
    indices.reserve(quads * corners.size());
    for (std::uint32_t quad = 0; quad < quads; ++quad)
        for (const std::uint32_t corner : corners) indices.push_back(4 * quad + corner);
    return {device, std::as_bytes(std::span(indices))};
}

}  // namespace chamfer::render
