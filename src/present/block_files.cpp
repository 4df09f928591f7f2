#include "present/block_files.hpp"

#include "assets/model.hpp"
#include "assets/shader.hpp"
#include "core/log.hpp"
#include "reflect/type_of.hpp"
#include "voxel/forms.hpp"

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
    std::map<std::string, std::shared_ptr<Model>> models;
    for (const auto& [id, look] : materials_->looks()) {
        load(library, look->material.shader, assets.shaders);
        load(library, look->file, models);
        for (const voxel::LayerSource& source : voxel::layer_sources(look->material)) {
            if (!look->is_from_file(source.path)) {
                load(library, source.path, assets.textures);
            } else if (models.contains(look->file) && look->part < std::ssize(models[look->file]->parts)) {
                if (const auto& surface = models[look->file]->parts[look->part].surface)
                    assets.textures[source.path] = surface->texture;
            }
        }
    }
    return assets_ = std::make_shared<draw::BlockAssets>(std::move(assets));
}

}  // namespace chamfer::present
