#include "present/block_files.hpp"

#include "assets/shader.hpp"
#include "core/log.hpp"
#include "reflect/type_of.hpp"
#include "voxel/layers.hpp"

namespace chamfer::present {

template <class T>
void BlockFiles::load(scene::AssetLibrary& library, const std::string& path,
                      std::map<std::string, std::shared_ptr<T>>& into) {
    if (path.empty() || into.contains(path) || failed_.contains(path)) return;
    FileWatch files;
    const FileWatch::Recording recording(files);
    if (const auto asset = library.load<T>(path)) {
        into[path] = *asset;
    } else {
        log::error("{}", asset.error().message());
        failed_[path] = files;
    }
}

std::shared_ptr<const draw::BlockAssets> BlockFiles::of(std::shared_ptr<const voxel::Materials> materials,
                                                        scene::AssetLibrary& library) {
    const bool may_be_mended = std::erase_if(failed_, [](auto& entry) { return entry.second.take_change(); }) > 0;
    if (materials == materials_ && !may_be_mended) return assets_;
    materials_ = std::move(materials);
    draw::BlockAssets assets;
    for (std::size_t id = 0; id < materials_->size(); ++id) {
        const voxel::Material& material = (*materials_)[id];
        load(library, material.shader, assets.shaders);
        for (const voxel::MaterialImages* images : {&material.texture, &material.normal_map, &material.emissive_map})
            for (int role = 0; role < voxel::image_role_count; ++role)
                load(library, voxel::layer_source(*images, static_cast<voxel::ImageRole>(role), material.upright).path,
                     assets.textures);
    }
    return assets_ = std::make_shared<draw::BlockAssets>(std::move(assets));
}

}  // namespace chamfer::present
