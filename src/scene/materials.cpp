#include "scene/materials.hpp"

#include "assets/texture.hpp"
#include "reflect/type_of.hpp"
#include "reflect/versioned.hpp"
#include "scene/asset_library.hpp"
#include "scene/block_models.hpp"
#include "scene/life_system.hpp"
#include "voxel/life/life.hpp"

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

Result<> check_images(Scene& scene, const voxel::BlockLook& look) {
    for (const voxel::LayerSource& source : voxel::layer_sources(look.material)) {
        if (look.is_from_file(source.path)) continue;
        const IVec2 size = TRY(scene.assets.load<Texture>(source.path))->size();
        TRY(voxel::check_layer(source, size));
        if (look.material.frame_rate > 0 && voxel::frames_in(source, size) > voxel::max_frames)
            return fail({.file = source.path,
                         .cause = fmt::format("{} frames are too many for a block", voxel::frames_in(source, size)),
                         .remedy = fmt::format("keep to {}", voxel::max_frames)});
    }
    return {};
}

}  // namespace

Result<> define_material(Scene& scene, Material material) {
    for (const std::string& path : voxel::model_paths(material)) {
        if (extension_of(path).empty())
            return fail(fmt::format("there is no model '{}'", path),
                        "give \"cross\", a model file, or a table of boxes");
        const std::shared_ptr<Model> model = TRY(scene.assets.load<Model>(path));
        material.model_files[path] = std::make_shared<voxel::ModelFile>(TRY(in_file(path, block_model_of(*model))));
    }
    const voxel::ResolvedMaterial resolved = TRY(voxel::resolve(material));
    for (const voxel::BlockLook& look : resolved.looks) TRY(check_images(scene, look));
    TRY(scene.world.define_material(std::move(material)));
    scene.system<LifeSystem>().life().notice_materials();
    return {};
}

Result<> load_materials(Scene& scene, std::string_view source) {
    const Path path = scene.assets.path_of(source);
    if (!is_file(path)) return {};
    MaterialsFile file =
        TRY(from_value<MaterialsFile>(TRY(read_versioned(path, materials_version)), {.file = path.string()}));
    for (Material& material : file.materials) TRY(in_file(path.string(), define_material(scene, std::move(material))));
    return {};
}

}  // namespace chamfer::scene
