#pragma once

#include "render/game_shaders.hpp"
#include "render/scene/scene_data.hpp"
#include "voxel/material.hpp"

namespace chamfer::render {

/// The block materials on the device: their numbers in a table, and their images in texture arrays.
class BlockLooks {
public:
    BlockLooks(gpu::Device& device, Complaints& complaints) : device_(device), complaints_(complaints) {}

    /// Remakes them if a material or an image has changed, and then returns true.
    bool update(const draw::Terrain& terrain);
    void bind(const draw::Quality& quality) const;
    /// What the shaders need for these materials.
    [[nodiscard]] std::uint32_t features(const draw::Quality& quality) const;
    [[nodiscard]] const voxel::Materials& materials() const { return *materials_; }

private:
    struct Source {
        std::shared_ptr<Texture> texture;
        std::uint32_t revision = 0;
    };
    [[nodiscard]] bool images_changed(const draw::Terrain& terrain) const;
    void build(const draw::Terrain& terrain);

    gpu::Device& device_;
    Complaints& complaints_;
    std::shared_ptr<const voxel::Materials> materials_;
    std::uint64_t revision_ = 0;
    std::map<std::string, Source> sources_;
    gpu::Buffer table_;
    gpu::Image colors_, normals_;
    std::uint32_t features_ = 0;
    /// Meshes may outlive their materials by some frames, so these never go down.
    std::size_t look_count_ = 1;
    bool has_models_ = false;
};

}  // namespace chamfer::render
