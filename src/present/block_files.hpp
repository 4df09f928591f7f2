#pragma once

#include "draw/frame.hpp"
#include "scene/asset_library.hpp"
#include "voxel/material.hpp"

namespace chamfer::present {

/// Loads the images and shaders that the blocks' materials name, and says once why one cannot be had.
class BlockFiles {
public:
    std::shared_ptr<const draw::BlockAssets> of(std::shared_ptr<const voxel::Materials> materials,
                                                scene::AssetLibrary& library);

private:
    template <class T>
    void load(scene::AssetLibrary& library, const std::string& path, std::map<std::string, std::shared_ptr<T>>& into);

    std::shared_ptr<const voxel::Materials> materials_;
    std::shared_ptr<const draw::BlockAssets> assets_;
    std::map<std::string, FileWatch> failed_;
};

}  // namespace chamfer::present
