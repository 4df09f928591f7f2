#pragma once

#include "assets/mesh.hpp"
#include "assets/surface.hpp"

namespace chamfer::scene {

enum class MeshShape { quad, cube, sphere };
constexpr auto choices(MeshShape /*which*/) {
    return std::array{"quad", "cube", "sphere"};
}

struct MeshComponent : Surface {
    MeshShape shape = MeshShape::cube;
    std::shared_ptr<Mesh> source;
    bool visible = true;
    bool casts_shadow = true;

    static constexpr std::string_view doc = "Draws a simple shape, or triangles from `assets.mesh`.";
    static constexpr auto fields() {
        using M = MeshComponent;
        return std::tuple_cat(
            std::tuple{Field{"shape", &M::shape, "One metre across, round the origin. A quad faces +Z."},
                       Field{"source", &M::source, "Triangles to draw instead of the shape.", {.saved = false}},
                       Field{"visible", &M::visible, "Whether it is drawn."},
                       Field{"casts_shadow", &M::casts_shadow, "Whether it blocks light."}},
            Surface::fields());
    }
};

}  // namespace chamfer::scene
