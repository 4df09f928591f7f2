#pragma once

#include <map>

#include "draw/icon_painter.hpp"
#include "voxel/material.hpp"

namespace chamfer {
struct Model;
}

namespace chamfer::scene {

class AssetLibrary;

/// Pictures of cells and models, each painted once for as long as it is in use and its subject stays as it is.
class Icons {
public:
    explicit Icons(AssetLibrary& assets) : assets_(assets) {}

    Result<std::shared_ptr<Texture>> of_cell(const voxel::Materials& materials, voxel::Cell cell,
                                             const draw::IconOptions& options);
    /// In its rest pose.
    std::shared_ptr<Texture> of_model(const Model& model, const draw::IconOptions& options);
    /// After files have been read again.
    void forget() { painted_.clear(); }

private:
    std::shared_ptr<Texture>& entry(const std::string& subject, const draw::IconOptions& options);

    AssetLibrary& assets_;
    std::map<std::string, std::shared_ptr<Texture>> painted_;
    std::size_t bytes_ = 0;
};

}  // namespace chamfer::scene
