#pragma once

#include "platform/window.hpp"
#include "render/renderer.hpp"
#include "sim/simulation.hpp"

namespace chamfer::runtime {

/// A window, and the renderer that draws for it.
struct Display {
    std::unique_ptr<platform::Window> window;
    std::unique_ptr<render::Renderer> renderer;

    static Result<Display> open(Jobs& jobs, const std::string& title, IVec2 size);
};

/// Draws a frame of the game, and settles what its canvas asked of the renderer.
Result<> draw_game(render::Renderer& renderer, sim::Simulation& game, const draw::Frame& frame, IVec2 size,
                   render::Loading loading);

/// Turns the time that passes into fixed steps.
class StepClock {
public:
    /// Call it once a frame.
    void tick();
    [[nodiscard]] bool is_step_due() const { return owed_ >= 1; }
    void take_step() { owed_ -= 1; }
    /// How far the picture is from the previous step to the latest.
    [[nodiscard]] float blend() const { return static_cast<float>(std::min(owed_, 1.0)); }
    /// Sleeps until this share of a step has passed since `tick`.
    void rest(double steps) const;
    /// Brings the frame rate and load up to date. Call it when the frame's work is done.
    void measure(script::Status& status) const;

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point ticked_ = Clock::now();
    double frame_seconds_ = step_seconds;
    double owed_ = 0;
};

}  // namespace chamfer::runtime
