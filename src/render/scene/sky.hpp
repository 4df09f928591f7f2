#pragma once

#include "render/asset_cache.hpp"
#include "render/scene/scene_data.hpp"

namespace chamfer::render {

/// The sky, its light and the fog.
class Sky {
public:
    explicit Sky(gpu::Device& device);

    /// Fills in their part of `block`, and gives the features that they need.
    std::uint32_t prepare(const draw::Environment& environment, SceneBlock& block);
    void bind() const;
    /// Wherever nothing has been drawn yet.
    void draw(const View& view) const;

private:
    struct PanoramaImages {
        gpu::Image picture, reflections;
    };

    gpu::Device& device_;
    gpu::Image noise_;
    AssetCache<PanoramaImages> panoramas_;
    const PanoramaImages* panorama_ = nullptr;
};

}  // namespace chamfer::render
