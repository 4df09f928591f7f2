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

Result<Image> Photographer::take() {
    const Progress progress("Drawing");
    sim::Simulation& game = session_.game();
    draw::Frame frame = presentation_.frame();
    if (adjust) adjust(frame);
    TRY(draw_game(renderer_, game, frame, size_, render::Loading::wait));
    return renderer_.read_back();
}

}  // namespace chamfer::runtime
