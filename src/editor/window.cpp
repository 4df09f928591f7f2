#include "editor/window.hpp"

#include <SDL2/SDL.h>

#include "editor/studio.hpp"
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
    EditorLoop(runtime::Display& display, Studio& studio, Interface& interface)
        : window_(*display.window), renderer_(*display.renderer), studio_(studio), interface_(interface) {}

    Result<> run() {
        while (!studio_.is_over() && !was_interrupted()) {
            clock_.tick(window_.refresh_rate());
            take_events();
            if (Editor* editor = studio_.editor()) {
                take_steps(*editor, editor->desk.workspace);
            } else {
                input_ = input_.carried_over();
                is_captured_ = false;
                window_.capture_mouse(false);
                window_.take_text(true);
            }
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
            const bool takes_input_back = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE &&
                                          (event.key.keysym.mod & KMOD_SHIFT) != 0;
            if (takes_input_back && studio_.editor() != nullptr) studio_.editor()->viewport.game_has_input = false;
        });
        drop_echoes(events_);
        if (window_.take_close_request()) studio_.ask_to_quit();
    }

    input::Snapshot game_input(const Editor& editor) {
        input::Snapshot input = std::exchange(input_, input_.carried_over());
        sim::Simulation& game = editor.desk.workspace.game();
        const IVec2 output = editor.viewport.output_size();
        if (editor.viewport.game_has_input) {
            input.pointer = game.to_game_units(editor.viewport.to_output(input.pointer), output);
        } else {
            input = released(game.input.snapshot());
        }
        input.screen = game.fit_to(output);
        return input;
    }

    void take_steps(Editor& editor, Workspace& workspace) {
        const auto start = Clock::now();
        const auto is_running = [&] {
            return workspace.is_playing() && !workspace.is_paused && !workspace.game().status.quit;
        };
        if (editor.take_step_request() && workspace.is_playing()) workspace.step(game_input(editor));
        for (; is_running() && clock_.is_step_due() && workspace.scene().ready(); clock_.take_step())
            workspace.step(game_input(editor));
        if (!is_running()) {
            while (clock_.is_step_due()) clock_.take_step();
            input_ = input_.carried_over();
        }
        if (workspace.is_playing() && std::exchange(workspace.game().status.quit, false)) editor.stop();
        is_captured_ = is_running() && editor.viewport.game_has_input && workspace.game().input.holds_mouse();
        window_.capture_mouse(is_captured_);
        if (const auto copied = std::exchange(workspace.game().input.copied, {})) window_.set_clipboard(*copied);
        // The panels keep text on, since typing can arrive in the same frame as the click that starts it.
        const bool is_played = is_running() && editor.viewport.game_has_input;
        window_.take_text(is_played ? workspace.game().input.typing_at.has_value()
                                    : !input_.held.contains("mouse_right"));
        times_ = {.update = milliseconds_since(start)};
    }

    void run_panels() {
        if (studio_.is_over()) return;
        if (Editor* editor = studio_.editor(); editor != nullptr && editor->desk.wanted_scale > 0)
            interface_.set_scale(std::exchange(editor->desk.wanted_scale, 0));
        ImGui_ImplSDL2_NewFrame();
        ImGui::NewFrame();
        studio_.draw();
        draw_composition(input_.composition);
        interface_.finish_frame();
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
            // These move the focus, and a field takes no key in the frame in which it gets that.
            if (event.type == SDL_MOUSEBUTTONUP || (event.type == SDL_KEYUP && event.key.keysym.sym == SDLK_RETURN))
                for (int i = 0; i < 2; ++i) run_panels();
        }
    }

    Result<> show() {
        auto start = Clock::now();
        deliver_events();
        run_panels();
        Editor* editor = studio_.editor();
        window_.set_title(studio_.title());
        times_.interface = milliseconds_since(start);
        const IVec2 size = window_.pixel_size();
        if (size.x == 0 || studio_.is_over()) return {};

        start = Clock::now();
        const bool has_new_picture = editor != nullptr && TRY(editor->viewport.render(editor->desk, renderer_));
        must_present_ |= std::exchange(presented_size_, size) != size;
        const bool needs_all = std::exchange(must_present_, false);
        if (const render::Overlay* overlay = interface_.take_overlay(has_new_picture, needs_all)) {
            TRY(renderer_.present(size, *overlay));
            must_present_ = !renderer_.window_status();
            if (editor != nullptr) editor->timings.read_device(renderer_);
            last_activity_ = Clock::now();
        }
        if (editor == nullptr) return {};
        times_.drawing = milliseconds_since(start);
        sim::Simulation& game = editor->desk.workspace.game();
        clock_.measure(game.status);
        if (has_new_picture) editor->timings.record(times_, game);
        const bool is_calm = !ImGui::IsAnyMouseDown() && !editor->viewport.game_has_input;
        if (is_calm && editor->desk.thumbnails.make_one()) last_activity_ = Clock::now();
        return {};
    }

    void rest() {
        const Workspace* workspace = studio_.editor() != nullptr ? &studio_.editor()->desk.workspace : nullptr;
        const bool is_running = workspace != nullptr && workspace->is_playing() && !workspace->is_paused;
        if (milliseconds_since(last_activity_) > 600 && !is_running) SDL_WaitEventTimeout(nullptr, 120);
        clock_.rest(renderer_.is_software() ? 1 : 0.4);
    }

    platform::Window& window_;
    render::Renderer& renderer_;
    Studio& studio_;
    Interface& interface_;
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
    // The game goes first, so that what is wrong with it is said without a window.
    std::optional<runtime::Display> display;
    Interface interface;
    Studio studio(jobs, interface, console, std::move(opening), user_data_folder() / "editor.json");
    if (!options.game.empty()) TRY(studio.open_game(options.game));

    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    display = TRY(runtime::Display::open(jobs, {"Chamfer", {1280, 720}}));
    TRY(interface.load_fonts());
    const Backend backend(display->window->handle());
    display->window->take_text(true);
    const float scale = options.scale > 0 ? options.scale : studio.remembered_scale();
    interface.set_scale(scale > 0 ? scale : display_scale(*display->window));
    fit_to_display(display->window->handle(), interface.scale());

    const Result<> ran = EditorLoop(*display, studio, interface).run();
    const Result<> kept = studio.break_off();
    return ran ? kept : ran;
}

}  // namespace chamfer::editor
