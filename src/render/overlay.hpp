#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/math.hpp"

namespace chamfer {
struct Texture;
}

namespace chamfer::render {

/// A user interface as clipped, textured triangles in the window's pixels: the shape of Dear ImGui's draw lists.
struct Overlay {
    struct Vertex {
        Vec2 position;
        Vec2 uv;
        std::uint32_t color;  ///< Bytes r, g, b, a; not premultiplied.
    };
    struct Batch {
        std::shared_ptr<Texture> texture;  ///< Null for the picture last drawn.
        IVec2 clip_min{0}, clip_max{0};
        std::uint32_t first_index = 0, index_count = 0;
        std::int32_t first_vertex = 0;  ///< Added to each index.
    };

    struct Area {
        IVec2 min{0}, max{0};
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Batch> batches;
    /// With this, the rest stays as the last overlay left it, and this one has to cover the area opaquely.
    std::optional<Area> only;
};

}  // namespace chamfer::render
