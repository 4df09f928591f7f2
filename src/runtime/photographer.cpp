#include "runtime/photographer.hpp"

#include "core/progress.hpp"
#include "runtime/display.hpp"

namespace chamfer::runtime {

IVec2 picture_size_of(const sim::Project& project) {
    return project.natural_size.value_or(project.settings.size.value_or(sim::default_picture_size));
}

Result<> Photographer::advance_to(std::int64_t frame) {
    sim::Simulation& game = session_.game();
    Progress progress("Simulating");
    while (game.status.frame < frame && !session_.is_over()) {
        if (was_interrupted()) return fail("interrupted");
        if (!game.painter.canvas.screenshots.empty()) TRY(take());
        if (is_playing_ && drawn_frame_ != game.status.frame) TRY(draw(render::Loading::stream));
        if (has_backlog(game)) TRY(draw_backlog());
        TRY(session_.step());
        progress.report(game.status.frame, frame);
    }
    return {};
}

Result<> Photographer::draw_backlog() {
    sim::Simulation& game = session_.game();
    presentation_.fonts.fill(game.painter);
    return draw_game(renderer_, game, {.canvas = &game.painter.canvas}, {1, 1}, render::Loading::stream);
}

Result<> Photographer::draw(render::Loading loading) {
    sim::Simulation& game = session_.game();
    draw::Frame frame = presentation_.frame();
    if (adjust) adjust(frame);
    drawn_frame_ = game.status.frame;
    return draw_game(renderer_, game, frame, size_, loading);
}

Result<Image> Photographer::take() {
    const Progress progress("Drawing");
    TRY(draw(is_playing_ ? render::Loading::stream : render::Loading::wait));
    is_playing_ = draws_as_played;
    return renderer_.read_back();
}

}  // namespace chamfer::runtime
