#pragma once

#include "assets/surface.hpp"
#include "import/gltf/primitive.hpp"
#include "import/gltf/textures.hpp"

namespace chamfer::importer::gltf {

struct Material {
    std::shared_ptr<const Surface> surface;
    UvSets uv_sets{0, 1};
};

class Materials {
public:
    explicit Materials(Document& document) : document_(document), textures_(document) {}

    /// The material whose index `reference` is; if that is absent, glTF's default one.
    Result<Material> get(const Element& reference);
    /// How many images those so far name.
    [[nodiscard]] int images() const { return textures_.named(); }

private:
    Document& document_;
    Textures textures_;
    std::map<int, Material> read_;
};

}  // namespace chamfer::importer::gltf
