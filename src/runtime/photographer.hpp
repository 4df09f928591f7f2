#pragma once

#include "present/presentation.hpp"
#include "render/renderer.hpp"
#include "sim/session.hpp"

namespace chamfer::runtime {

/// The size of a picture of a game when none is asked for.
IVec2 picture_size_of(const sim::Project& project);

/// Takes pictures of a loaded session with no window, each once all in view is meshed and lit.
class Photographer {
public:
    Photographer(sim::Session& session, render::Renderer& renderer, IVec2 size)
        : session_(session), renderer_(renderer), size_(size) {}

    /// May change each frame before it is drawn.
    std::function<void(draw::Frame&)> adjust;

    /// From the first picture on, every update is drawn as a window would draw it.
    bool draws_as_played = false;

    /// Makes the pictures the same whatever fonts the machine has.
    void leave_out_system_fonts() { presentation_.fonts.is_used = false; }

    /// Steps until that many updates have run, or the session is over.
    Result<> advance_to(std::int64_t frame);
    Result<Image> take();

    /// What is drawn into targets outlasts its frame, so it piles up while frames are skipped.
    static bool has_backlog(const sim::Simulation& game) { return game.painter.canvas.offscreen.size() > 64; }
    Result<> draw_backlog();

private:
    Result<> draw(render::Loading loading);

    sim::Session& session_;
    present::Presentation presentation_{session_.game()};
    render::Renderer& renderer_;
    IVec2 size_;
    bool is_playing_ = false;
    std::int64_t drawn_frame_ = -1;
};

}  // namespace chamfer::runtime
