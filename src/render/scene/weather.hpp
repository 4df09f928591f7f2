#pragma once

#include "render/scene/shadow_atlas.hpp"
#include "render/scene/stage.hpp"

namespace chamfer::render {

/// Mist, rain and snow. Those two keep to where the sky is open by a map of all that they would meet from above.
class Weather {
public:
    explicit Weather(gpu::Device& device) : device_(device), atlas_(device, "cover", gpu::depth16) {}

    /// Completes `block`, whose sky is there already, and gives the features that the scene needs.
    std::uint32_t add(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality, const Casters& casters,
                      SceneBlock& block);
    /// Nothing if the weather needs none.
    [[nodiscard]] ImageId cover() const { return cover_; }
    /// `cell_light` is that at the eye.
    void add_drops(const Stage& stage, const draw::Frame& frame, const View& view, ImageId picture,
                   const Vec4& cell_light) const;

private:
    ImageId add_all_models(FrameGraph& graph, View view, const Casters& casters) const;

    gpu::Device& device_;
    ShadowAtlas atlas_;
    ImageId cover_;
    ImageId drops_cover_;  ///< With small models and creatures too, which stop drops but leave no dry patch.
    Vec3 middle_{0};       ///< Of the drops, from the eye.
    float box_m_ = 0;      ///< The side of the box that they fill, or 0 if there are none.
};

}  // namespace chamfer::render
