#include "runtime/player.hpp"

#include "core/error_output.hpp"
#include "core/log.hpp"
#include "core/progress.hpp"
#include "draw/text.hpp"
#include "online/metronome.hpp"
#include "present/presentation.hpp"
#include "runtime/display.hpp"
#include "runtime/step_clock.hpp"
#include "sim/reloader.hpp"
#include "sim/together/client.hpp"

namespace chamfer::runtime {
namespace {

bool has_ended(sim::Session& session, std::optional<std::int64_t> frames) {
    return session.is_over() || was_interrupted() || (frames && session.game().status.frame >= *frames);
}

bool is_cut_off(const sim::Session& session) {
    return session.client() != nullptr && session.client()->parting();
}

IVec2 first_window_size(const sim::Project& project) {
    const IVec2 size = project.settings.size.value_or(sim::default_picture_size);
    if (project.settings.scaling != draw::Scaling::pixel) return size;
    return size * std::max(1, std::min(1280 / size.x, 800 / size.y));
}

class WindowedRun {
public:
    WindowedRun(online::Outing& outing, sim::Session& session, Display& display, std::optional<std::int64_t> frames)
        : outing_(outing),
          session_(session),
          game_(session.game()),
          window_(*display.window),
          renderer_(*display.renderer),
          frames_(frames),
          title_note_(display.lacks_gpu && !is_error_output_read() ? " (no GPU: drawing slowly)" : "") {
        if (!session.has_replay()) reloader_.emplace(session);
    }

    Result<> run() {
        presentation_.play_sound();
        while (!has_ended(session_, frames_) && !outing_.poll()) {
            if (window_.take_close_request()) {
                game_.status.quit = true;
                break;
            }
            clock_.tick(window_.refresh_rate());
            window_.poll(input_);
            if (const IVec2 size = window_.pixel_size(); size.x > 0 && size.y > 0) output_ = size;
            game_.output_scale = window_.scale();
            if (reloader_ && reloader_->poll()) {
                has_reloaded_ = true;
                halted_by_.reset();
            }
            TRY(take_due_steps());
            obey_game();
            TRY(show());
        }
        return halted_by_ ? fail(*halted_by_) : Result<>();
    }

private:
    Result<> take_due_steps() {
        for (; clock_.is_step_due() && !halted_by_ && !has_ended(session_, frames_) && game_.scene.ready();
             clock_.take_step()) {
            input::Snapshot input = std::exchange(input_, input_.carried_over());
            input.screen = game_.fit_to(output_);
            input.pointer = game_.to_game_units(input.pointer, output_);
            Result<> stepped = session_.step(input);
            presentation_.play_sound();
            // Someone who is editing the game wants to mend the fault and go on.
            if (!stepped && (!has_reloaded_ || is_cut_off(session_))) return stepped;
            if (!stepped) log::error("{}", halted_by_.emplace(stepped.error()).message());
        }
        return {};
    }

    void obey_game() {
        window_.capture_mouse(game_.input.holds_mouse() && !halted_by_);
        if (const auto copied = std::exchange(game_.input.copied, {})) window_.set_clipboard(*copied);
        window_.set_title(game_.status.title + title_note_);
        window_.take_text(game_.input.typing_at && !halted_by_);
        if (game_.input.typing_at) window_.place_text(game_.to_output(*game_.input.typing_at, output_));
        if (std::exchange(wanted_fullscreen_, game_.status.fullscreen) != game_.status.fullscreen)
            window_.set_fullscreen(game_.status.fullscreen);
    }

    /// A copy of the game's canvas with the faults written over it.
    Result<draw::Canvas> with_faults(const std::string& text) {
        draw::Painter painter;
        painter.canvas.size = game_.painter.canvas.size;
        painter.density = game_.painter.density;
        painter.load_default_font = [&] { return game_.painter.default_font(); };
        painter.begin();
        const Vec2 screen = painter.canvas.size;
        draw::TextOptions options;
        options.size = std::max(8.0f, screen.y / 36);
        options.width = screen.x - 16;
        const float height = TRY(draw::measure(painter, text, options)).y;
        painter.add({}, 0, painter.transform(), {{0, 0}, {screen.x, height + 16}}, {0, 0, 1, 1},
                    {0.3f, 0.02f, 0.04f, 0.92f});
        TRY(draw::text(painter, text, {8, 8}, options));
        TRY(painter.finish());
        presentation_.fonts.fill(painter);
        draw::Canvas canvas = game_.painter.canvas;
        canvas.hud = std::move(painter.canvas.game);
        return canvas;
    }

    Result<> show() {
        const bool is_minimised = window_.pixel_size().x == 0;
        if (!is_minimised || !game_.painter.canvas.offscreen.empty()) {
            std::string faults = halted_by_ ? halted_by_->message() + "\n" : "";
            if (reloader_)
                for (const auto& [name, fault] : reloader_->faults()) faults += fault.message() + "\n";
            draw::Frame frame = presentation_.frame(clock_.blend());
            std::optional<draw::Canvas> canvas;
            if (!faults.empty()) frame.canvas = &canvas.emplace(TRY(with_faults(faults)));
            TRY(draw_game(renderer_, game_, frame, output_, render::Loading::stream));
            renderer_.mix_with_previous(frame.graphics.smooth_2d ? clock_.share_before_step() : std::nullopt);
        }
        clock_.measure(game_.status);
        TRY(renderer_.present(window_.pixel_size()));
        // Where presenting does not wait for the screen, this keeps the loop from spinning.
        clock_.rest(is_minimised || renderer_.is_software() ? 1 : 0.2);
        return {};
    }

    online::Outing& outing_;
    sim::Session& session_;
    sim::Simulation& game_;
    present::Presentation presentation_{game_};
    platform::Window& window_;
    render::Renderer& renderer_;
    std::optional<std::int64_t> frames_;
    std::string title_note_;
    std::optional<sim::Reloader> reloader_;
    StepClock clock_;
    input::Snapshot input_;
    IVec2 output_ = glm::max(window_.pixel_size(), 1);
    std::optional<Error> halted_by_;
    bool has_reloaded_ = false;
    bool wanted_fullscreen_ = false;
};

Result<> play_in_window(online::Outing& outing, sim::Session& session, Display& display,
                        std::optional<std::int64_t> frames) {
    session.game().output_scale = display.window->scale();
    TRY(session.load(glm::max(display.window->pixel_size(), 1)));
    return WindowedRun(outing, session, display, frames).run();
}

Result<> play_headless(online::Outing& outing, sim::Session& session, std::optional<std::int64_t> frames) {
    TRY(session.load(session.game().project.settings.size.value_or(sim::default_picture_size)));
    std::optional<Progress> progress;
    std::optional<sim::Reloader> reloader;
    online::Metronome metronome;
    while (!has_ended(session, frames) && !outing.poll()) {
        if (outing.is_online()) {
            progress.reset();
            if (!reloader && !session.has_replay()) reloader.emplace(session);
            if (reloader) reloader->poll();
            metronome.wait();
        } else {
            if (!progress) progress.emplace("Simulating");
            progress->report(session.game().status.frame, frames.value_or(0));
        }
        TRY(session.step());
    }
    return {};
}

}  // namespace

Result<> play(Jobs& jobs, online::Outing& outing, const PlayOptions& options) {
    std::optional<Display> display;
    for (bool goes_on = true; goes_on;) {
        // A guest's window comes first, so that their character does not stand about while it opens.
        const auto open_display = [&]() -> Result<> {
            if (options.is_headless || display) return {};
            const sim::Project project = TRY(outing.next_project());
            display =
                TRY(Display::open(jobs, {project.settings.title, first_window_size(project), options.render_scale}));
            return {};
        };
        if (outing.is_online()) TRY(open_display());
        sim::Session& session = *TRY(outing.open());
        TRY(open_display());
        goes_on = TRY(outing.close(display ? play_in_window(outing, session, *display, options.frames)
                                           : play_headless(outing, session, options.frames)));
    }
    return {};
}

}  // namespace chamfer::runtime
