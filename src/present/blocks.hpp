#pragma once

#include <set>

#include "draw/frame.hpp"
#include "scene/scene.hpp"

namespace chamfer::present {

/// Makes meshes of the cells that `block` components show, and keeps them.
class LooseBlocks {
public:
    /// The frame must have its terrain.
    void add(const scene::Scene& scene, float blend, draw::Frame& frame);

    /// The faces of a cell that show one image.
    struct Piece {
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const Surface> surface;
    };

private:
    std::shared_ptr<const draw::BlockAssets> assets_;
    std::uint64_t image_revisions_ = 0;
    std::unordered_map<std::uint64_t, std::vector<Piece>> pieces_;  ///< By the cell's bits.
    std::set<std::string> unknown_;                                 ///< Materials that have been warned of.
};

}  // namespace chamfer::present
