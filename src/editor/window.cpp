#include "editor/window.hpp"

#include <SDL2/SDL.h>

#include "editor/editor.hpp"
#include "runtime/display.hpp"
#include "runtime/step_clock.hpp"

// After editor/ui/gui.hpp, which has to be the one to include imgui.h.
#include <imgui_impl_sdl2.h>

namespace chamfer::editor {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// Where the system scales windows itself, their points are large enough already.
float display_scale(const platform::Window& window) {
    IVec2 points;
    SDL_GetWindowSize(window.handle(), &points.x, &points.y);
    if (window.pixel_size().x > points.x) return 1;
    return std::clamp(std::round(ImGui_ImplSDL2_GetContentScaleForWindow(window.handle()) * 4) / 4, 1.0f, 4.0f);
}

void fit_to_display(SDL_Window* window, float scale) {
    SDL_Rect room{0, 0, 1600, 900};
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &room);
    const IVec2 size = glm::min(IVec2(Vec2(1600, 940) * scale), IVec2(room.w, room.h - 40));
    SDL_SetWindowMinimumSize(window, 640, 400);
    SDL_SetWindowSize(window, size.x, size.y);
    SDL_SetWindowPosition(window, room.x + (room.w - size.x) / 2, room.y + (room.h - size.y) / 2);
}

/// On X11, SDL can report a click twice if the button goes down and up between two polls.
void drop_echoes(std::vector<SDL_Event>& events) {
    constexpr std::array<Uint32, 4> two_clicks{SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP, SDL_MOUSEBUTTONDOWN,
                                               SDL_MOUSEBUTTONUP};
    for (std::size_t i = 0; i + 4 <= events.size(); ++i) {
        const auto four = std::span(events).subspan(i, 4);
        if (std::ranges::equal(four, two_clicks, {}, &SDL_Event::type) &&
            four[0].button.button == four[2].button.button)
            events.erase(events.begin() + i + 2, events.begin() + i + 4);
    }
}

/// Dear ImGui's link to a window.
struct Backend {
    explicit Backend(SDL_Window* window) { ImGui_ImplSDL2_InitForVulkan(window); }
    ~Backend() { ImGui_ImplSDL2_Shutdown(); }
    Backend(const Backend&) = delete;
};

class EditorLoop {
public:
    EditorLoop(runtime::Display& display, Editor& editor)
        : window_(*display.window), renderer_(*display.renderer), editor_(editor), workspace_(editor.desk.workspace) {}

    Result<> run() {
        while (!editor_.departure() && !was_interrupted()) {
            clock_.tick(window_.refresh_rate());
            take_events();
            take_steps();
            TRY(show());
            rest();
        }
        return {};
    }

private:
    void take_events() {
        window_.poll(input_, [this](const SDL_Event& event) {
            // A captured mouse would go on pressing whatever it had been over.
            const bool is_mouse =
                event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL && event.type != SDL_MOUSEBUTTONUP;
            if (!is_mouse || !is_captured_) events_.push_back(event);
            must_present_ |= event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_EXPOSED;
            last_activity_ = Clock::now();
        });
        drop_echoes(events_);
        if (window_.take_close_request()) editor_.ask_to_leave();
    }

    input::Snapshot game_input() {
        input::Snapshot input = std::exchange(input_, input_.carried_over());
        sim::Simulation& game = workspace_.game();
        const IVec2 output = editor_.viewport.output_size();
        if (editor_.viewport.game_has_input && !std::ranges::contains(input.pressed, "escape")) {
            input.pointer = game.to_game_units(editor_.viewport.to_output(input.pointer), output);
        } else {
            const input::Snapshot& last = game.input.snapshot();
            input = last.carried_over();
            for (const auto& [control, value] : last.held) input.set(control, 0);
        }
        input.screen = game.fit_to(output);
        return input;
    }

    void take_steps() {
        const auto start = Clock::now();
        const auto is_running = [&] {
            return workspace_.is_playing() && !workspace_.is_paused && !workspace_.game().status.quit;
        };
        if (editor_.take_step_request() && workspace_.is_playing()) workspace_.step(game_input());
        for (; is_running() && clock_.is_step_due() && workspace_.scene().ready(); clock_.take_step())
            workspace_.step(game_input());
        if (!is_running()) {
            while (clock_.is_step_due()) clock_.take_step();
            input_ = input_.carried_over();
        }
        if (workspace_.is_playing() && std::exchange(workspace_.game().status.quit, false)) editor_.stop();
        is_captured_ = is_running() && editor_.viewport.game_has_input && workspace_.game().input.holds_mouse();
        window_.capture_mouse(is_captured_);
        if (const auto copied = std::exchange(workspace_.game().input.copied, {})) window_.set_clipboard(*copied);
        // The panels keep text on, since typing can arrive in the same frame as the click that starts it.
        const bool is_played = is_running() && editor_.viewport.game_has_input;
        window_.take_text(is_played ? workspace_.game().input.typing_at.has_value()
                                    : !input_.held.contains("mouse_right"));
        times_ = {.update = milliseconds_since(start)};
    }

    void run_panels() {
        if (editor_.departure()) return;
        Interface& interface = editor_.desk.interface;
        if (const float scale = std::exchange(editor_.desk.wanted_scale, 0); scale > 0) interface.set_scale(scale);
        ImGui_ImplSDL2_NewFrame();
        ImGui::NewFrame();
        editor_.draw();
        interface.finish_frame();
    }

    /// Dear ImGui takes one click or key a frame, and a few more frames to move the focus. Those frames are run here
    /// without being shown, so that slow pictures neither hold input up nor send typing to the wrong place.
    void deliver_events() {
        for (const SDL_Event& event : std::exchange(events_, {})) {
            const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
            const bool is_key = (event.type == SDL_KEYDOWN && event.key.repeat == 0) || event.type == SDL_KEYUP;
            if (is_button) run_panels();
            ImGui_ImplSDL2_ProcessEvent(&event);
            if (is_button || is_key) run_panels();
            if (event.type == SDL_MOUSEBUTTONUP || event.type == SDL_KEYUP) run_panels();
        }
    }

    Result<> show() {
        auto start = Clock::now();
        Interface& interface = editor_.desk.interface;
        deliver_events();
        run_panels();
        const bool is_calm = !ImGui::IsAnyMouseDown() && !editor_.viewport.game_has_input;
        window_.set_title(editor_.title());
        times_.interface = milliseconds_since(start);
        const IVec2 size = window_.pixel_size();
        if (size.x == 0) return {};

        start = Clock::now();
        const bool has_new_picture = TRY(editor_.viewport.render(editor_.desk, renderer_));
        must_present_ |= std::exchange(presented_size_, size) != size;
        const bool needs_all = std::exchange(must_present_, false);
        if (const render::Overlay* overlay = interface.take_overlay(has_new_picture, needs_all)) {
            TRY(renderer_.present(size, *overlay));
            must_present_ = !renderer_.window_status();
            editor_.timings.read_device(renderer_);
            last_activity_ = Clock::now();
        }
        times_.drawing = milliseconds_since(start);
        clock_.measure(workspace_.game().status);
        if (has_new_picture) editor_.timings.record(times_, workspace_.game());
        if (is_calm && editor_.desk.thumbnails.make_one()) last_activity_ = Clock::now();
        return {};
    }

    void rest() {
        const bool is_idle =
            milliseconds_since(last_activity_) > 600 && (!workspace_.is_playing() || workspace_.is_paused);
        if (is_idle) SDL_WaitEventTimeout(nullptr, 120);
        clock_.rest(renderer_.is_software() ? 1 : 0.4);
    }

    platform::Window& window_;
    render::Renderer& renderer_;
    Editor& editor_;
    Workspace& workspace_;
    runtime::StepClock clock_;
    input::Snapshot input_;
    std::vector<SDL_Event> events_;
    FrameTimes times_;
    Clock::time_point last_activity_ = Clock::now();
    IVec2 presented_size_{0};
    bool must_present_ = true;
    bool is_captured_ = false;
};

}  // namespace

Result<> edit_in_window(Jobs& jobs, const EditOptions& options) {
    Console console;
    WorkspaceOptions opening{
        .scene_file = options.scene_file, .seed = options.seed, .has_sound = true, .extend = options.extend};
    opening.print = [&console](std::string_view text) {
        write_output(text);
        console.print(text);
    };
    std::unique_ptr<Workspace> workspace = TRY(Workspace::open(jobs, options.game, opening));

    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    runtime::Display display = TRY(runtime::Display::open(jobs, {"Chamfer", {1280, 720}}));
    Interface interface;
    TRY(interface.load_fonts());
    const Backend backend(display.window->handle());
    display.window->take_text(true);
    interface.set_scale(options.scale > 0 ? options.scale : display_scale(*display.window));
    fit_to_display(display.window->handle(), interface.scale());

    while (true) {
        auto editor = std::make_unique<Editor>(jobs, *workspace, interface, console);
        const Result<> ran = EditorLoop(display, *editor).run();
        if (!editor->departure()) {
            // Nobody was asked, so the work is left for the next start to offer.
            workspace->finish_gesture();
            const Result<> kept = workspace->recovery.keep(workspace->documents);
            return ran ? kept : ran;
        }
        if (editor->departure()->empty()) return {};
        const std::string previous = std::exchange(opening.scene_file, *editor->departure());
        editor.reset();
        Result<std::unique_ptr<Workspace>> next = Workspace::open(jobs, options.game, opening);
        if (!next) {
            log::error("{}", next.error().message());
            opening.scene_file = previous;
        }
        workspace = next ? *std::move(next) : TRY(Workspace::open(jobs, options.game, opening));
    }
}

}  // namespace chamfer::editor
