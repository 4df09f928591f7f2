#pragma once

#include "assets/texture.hpp"
#include "import/gltf/document.hpp"

namespace chamfer::importer::gltf {

/// The file's textures. Each image is decoded once, when it is first needed.
class Textures {
public:
    explicit Textures(Document& document) : document_(document) {}

    /// That of a material's textureInfo. Null, after a warning, if its image cannot be read.
    Result<std::shared_ptr<Texture>> get(const Element& info);
    /// Notes the images that a material names anywhere, whether they are drawn or not.
    void count_in(const Value& material);
    [[nodiscard]] int named() const { return static_cast<int>(named_.size()); }

private:
    Result<std::shared_ptr<const Image>> image(const Element& table);
    Result<Image> load(const Element& table);

    Document& document_;
    std::map<int, std::shared_ptr<const Image>> images_;
    std::map<std::pair<int, Sampling>, std::shared_ptr<Texture>> textures_;
    std::set<double> named_;
};

}  // namespace chamfer::importer::gltf
