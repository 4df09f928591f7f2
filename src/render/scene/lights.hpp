#pragma once

#include "render/scene/shadow_atlas.hpp"

namespace chamfer::render {

/// The sun's shadows, and the point and spot lights with theirs.
class Lights {
public:
    explicit Lights(gpu::Device& device);

    /// Adds the shadow passes, completes `block`, and gives the features that the scene needs for its lights.
    std::uint32_t add(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality, const Casters& casters,
                      SceneBlock& block);
    [[nodiscard]] std::vector<ImageId> images() const;
    /// How many cascades the sun's shadows have in this frame.
    [[nodiscard]] int cascades() const { return sun_shadows_ ? cascade_count_ : 0; }
    /// With `graph`, in a pass that needs those; without, binds blanks.
    void bind(const FrameGraph* graph) const;

private:
    void add_sun(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality, const Casters& casters,
                 SceneBlock& block);
    void add_lamps(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality, const Casters& casters,
                   SceneBlock& block);

    gpu::Device& device_;
    ShadowAtlas sun_atlas_, lamp_atlas_;
    gpu::Image blank_;
    int cascade_count_ = 0;
    ImageId sun_shadows_, lamp_shadows_;
    gpu::Slice lamps_, clusters_, lamp_views_;
};

}  // namespace chamfer::render
