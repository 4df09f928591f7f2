#pragma once

#include "draw/frame.hpp"
#include "scene/scene.hpp"

// The parts of a frame. Each adds to it as things stand `blend` of the way from the previous step to the latest.
namespace chamfer::present {

/// The meshes that need no file.
struct StockMeshes {
    StockMeshes();

    std::array<std::shared_ptr<Mesh>, 3> shapes;  ///< By scene::MeshShape.
    std::shared_ptr<Mesh> card;                   ///< Of billboards.
};

void add_meshes(const scene::Scene& scene, const StockMeshes& stock, float blend, draw::Frame& frame);
void add_models(const scene::Scene& scene, EntityId hidden, float blend, draw::Frame& frame);
/// They face the frame's camera.
void add_billboards(const scene::Scene& scene, const StockMeshes& stock, float blend, draw::Frame& frame);

}  // namespace chamfer::present
