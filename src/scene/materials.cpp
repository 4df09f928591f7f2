#include "scene/materials.hpp"

#include "assets/texture.hpp"
#include "reflect/type_of.hpp"
#include "reflect/versioned.hpp"
#include "scene/asset_library.hpp"
#include "voxel/layers.hpp"
#include "voxel/world.hpp"

namespace chamfer::scene {
namespace {

using voxel::Material;

struct MaterialsFile {
    int version = materials_version;
    std::vector<Material> materials;

    static constexpr auto fields() {
        return std::tuple{Field{"version", &MaterialsFile::version, "Of the format."},
                          Field{"materials", &MaterialsFile::materials, "The materials."}};
    }
};

}  // namespace

Result<> define_material(Scene& scene, Material material) {
    for (const voxel::MaterialImages* images : {&material.texture, &material.normal_map, &material.emissive_map})
        for (int role = 0; role < voxel::image_role_count; ++role) {
            const voxel::LayerSource source =
                voxel::layer_source(*images, static_cast<voxel::ImageRole>(role), material.upright);
            if (!source.path.empty())
                TRY(voxel::check_layer(source, TRY(scene.assets.load<Texture>(source.path))->size()));
        }
    TRY(scene.world.define_material(std::move(material)));
    return {};
}

Result<> load_materials(Scene& scene) {
    const Path path = scene.assets.path_of("materials.json");
    if (!is_file(path)) return {};
    MaterialsFile file =
        TRY(from_value<MaterialsFile>(TRY(read_versioned(path, materials_version)), {.file = path.string()}));
    for (Material& material : file.materials) TRY(in_file(path.string(), define_material(scene, std::move(material))));
    return {};
}

}  // namespace chamfer::scene
