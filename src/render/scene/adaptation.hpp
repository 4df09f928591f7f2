#pragma once

#include "render/scene/scene_data.hpp"

namespace chamfer::render {

/// How far the eye is used to the dark. It goes by the light where the eye is and not by the picture, so looking
/// about changes nothing.
class Adaptation {
public:
    /// From 0 to 1. `cell_light` is that at the eye. With `at_once`, the frames before do not count.
    float follow(const SceneBlock& block, const Vec4& cell_light, double seconds, bool at_once);
    void forget() { darkness_.reset(); }
    [[nodiscard]] bool is_settled() const { return !darkness_ || *darkness_ == wanted_; }

private:
    std::optional<float> darkness_;
    float wanted_ = 0;
    double seconds_ = 0;
};

}  // namespace chamfer::render
