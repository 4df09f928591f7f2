#include "render/scene/adaptation.hpp"

namespace chamfer::render {

float Adaptation::follow(const SceneBlock& block, const Vec4& cell_light, double seconds, bool at_once) {
    const Vec3 from_above = Vec3(block.irradiance[0] + block.irradiance[2] + block.irradiance[4]);
    const Vec3 light = (from_above + block.light_color * 0.35f) * cell_light.a + Vec3(cell_light) * 0.6f;
    wanted_ = 1 - glm::smoothstep(0.08f, 0.5f, glm::dot(light, Vec3(0.2126f, 0.7152f, 0.0722f)));

    const double passed = seconds - std::exchange(seconds_, seconds);
    if (at_once || !darkness_) darkness_ = wanted_;
    // It goes on while the game is paused.
    const auto step = static_cast<float>(passed > 0 ? passed : 1.0 / 60);
    constexpr float seconds_into_dark = 1.2f, seconds_into_light = 0.4f;
    const float left =
        (*darkness_ - wanted_) * std::exp(-step / (wanted_ > *darkness_ ? seconds_into_dark : seconds_into_light));
    darkness_ = std::abs(left) < 0.005f ? wanted_ : wanted_ + left;
    return *darkness_;
}

}  // namespace chamfer::render
