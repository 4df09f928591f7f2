#pragma once

#include "assets/surface.hpp"
#include "import/gltf/primitive.hpp"
#include "import/gltf/textures.hpp"

namespace chamfer::importer::gltf {

struct Material {
    std::shared_ptr<const Surface> surface;
    UvSets uv_sets{0, 1};
};

/// What a material depends on in the primitive that uses it.
struct MaterialUse {
    bool unlit = false;  ///< Points and lines are, if they have no normals.
    float scale = 1;     ///< Its node's, which thickens a volume.

    auto operator<=>(const MaterialUse&) const = default;
};

class Materials {
public:
    explicit Materials(Document& document) : document_(document), textures_(document) {}

    /// The material whose index `reference` is; if that is absent, glTF's default one.
    Result<Material> get(const Element& reference, MaterialUse use);
    /// How many images those so far name.
    [[nodiscard]] int images() const { return textures_.named(); }

private:
    Document& document_;
    Textures textures_;
    std::map<std::pair<int, MaterialUse>, Material> read_;
};

}  // namespace chamfer::importer::gltf
