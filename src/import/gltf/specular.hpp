#pragma once

#include "assets/surface.hpp"

namespace chamfer::importer::gltf {

/// The part of KHR_materials_pbrSpecularGlossiness that metallic-roughness lacks.
struct Specular {
    Vec3 color{1};  ///< Linear.
    float glossiness = 1;
    std::shared_ptr<Texture> texture;  ///< Multiplies both, the glossiness by its alpha.
};

/// Gives a surface, whose colour and texture are the diffuse ones, the metal and roughness that look most like these.
/// A specular texture is taken to lie as the diffuse one does.
void convert_specular(const Specular& specular, Surface& surface);

}  // namespace chamfer::importer::gltf
