#pragma once

#include "render/frame_graph.hpp"
#include "render/scene/mesh_pass.hpp"
#include "render/terrain/terrain_pass.hpp"

namespace chamfer::render {

struct Casters {
    TerrainPass& terrain;
    MeshPass& meshes;
    Vec3 eye;
    float pixel_angle;  ///< The camera's, if detail finer than that may be left out; else 0.
    std::function<void()> bind_scene;
};

/// Square shadow maps in a grid. The blocks in a tile are drawn again only when they or its view have changed;
/// models go over a copy of that.
class ShadowAtlas {
public:
    ShadowAtlas(gpu::Device& device, std::string name, VkFormat format)
        : device_(device), name_(std::move(name)), format_(format) {}

    struct Tile {
        IVec2 place;  ///< In the grid.
        View view;    ///< Its size is that of every tile.
    };
    /// Nothing if there are no tiles.
    ImageId add(FrameGraph& graph, IVec2 grid, std::vector<Tile> tiles, const Casters& casters);

private:
    struct Drawn {
        glm::dvec3 origin{0};
        Mat4 clip{0};
        std::uint64_t signature = 0;
        bool operator==(const Drawn&) const = default;
    };
    void enter(const Tile& tile, const Vec3& eye);
    void draw_blocks(std::span<const Tile> tiles, const Casters& casters);

    gpu::Device& device_;
    std::string name_;
    VkFormat format_;
    gpu::Image blocks_;
    std::map<std::pair<int, int>, Drawn> drawn_;
};

}  // namespace chamfer::render
