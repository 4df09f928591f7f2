#pragma once

#include "platform/window.hpp"
#include "render/renderer.hpp"
#include "sim/simulation.hpp"

namespace chamfer::runtime {

struct DisplayOptions {
    std::string title;
    IVec2 size;                         ///< In points.
    std::optional<float> render_scale;  ///< The player's choice.
};

/// A window, and the renderer that draws for it.
struct Display {
    std::unique_ptr<platform::Window> window;
    std::unique_ptr<render::Renderer> renderer;
    bool lacks_gpu = false;  ///< The software driver draws, though nobody asked for it.

    /// With the best device and window system that get a picture to the screen together.
    static Result<Display> open(Jobs& jobs, const DisplayOptions& options);
};

/// Draws a frame of the game, and settles what its canvas asked of the renderer.
Result<> draw_game(render::Renderer& renderer, sim::Simulation& game, const draw::Frame& frame, IVec2 size,
                   render::Loading loading);

}  // namespace chamfer::runtime
