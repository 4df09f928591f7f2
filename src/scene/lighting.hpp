#pragma once

#include "draw/post.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

/// Puts the lights, and the game's choices of quality and post chain, into the frame.
class LightingSystem final : public System {
public:
    explicit LightingSystem(Scene& scene) : scene_(scene) {}

    draw::Graphics graphics;
    std::optional<draw::PostChain> post;

    void extract(draw::Frame& frame, float blend) override;

private:
    Scene& scene_;
};

}  // namespace chamfer::scene
