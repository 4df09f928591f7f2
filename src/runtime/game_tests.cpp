#include "runtime/game_tests.hpp"

#include "core/log.hpp"
#include "core/progress.hpp"
#include "import/image.hpp"
#include "runtime/photographer.hpp"
#include "runtime/test_players.hpp"
#include "scene/menus.hpp"
#include "script/bind.hpp"
#include "ui/search.hpp"

namespace chamfer::runtime {
namespace {

// Drivers may round differently, and so move an edge by a pixel.
constexpr int level_tolerance = 6;
constexpr double share_of_pixels_tolerated = 0.001;

Result<> hold(const input::Actions& actions, input::Snapshot& input, const std::string& name, float value) {
    TRY(actions.down(name));
    const auto action = actions.bindings().find(name);
    std::array<std::string, 2> ends{name};
    if (action != actions.bindings().end()) {
        ends = {};
        for (const std::string& binding : action->second | std::views::reverse)
            ends[binding.starts_with('-') ? 1 : 0] = binding.substr(binding.starts_with('-') ? 1 : 0);
    }
    for (std::string& control : ends) {
        if (control.starts_with("pad_")) control.insert(3, "1");
        if (!control.empty()) input.set(control, std::min(1.0f, &control == ends.data() ? value : -value));
    }
    return {};
}

Result<> compare(const Image& actual, const Image& stored) {
    if (actual.size() != stored.size())
        return fail(fmt::format("the picture is {} x {}, not {} x {}", actual.width, actual.height, stored.width,
                                stored.height));
    std::size_t different = 0;
    for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
        const Pixel a = actual.pixels[i], b = stored.pixels[i];
        different +=
            std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > level_tolerance ? 1 : 0;
    }
    if (static_cast<double>(different) <= share_of_pixels_tolerated * static_cast<double>(actual.pixels.size()))
        return {};
    return fail(fmt::format("{} pixels differ", different));
}

/// One test's own game.
class Trial {
public:
    Trial(Jobs& jobs, const sim::Project& project, const TestOptions& options)
        : jobs_(jobs), project_(project), options_(options) {}

    Result<> play_replay(const Path& file) {
        TRY(start(file));
        while (!session_->is_over()) TRY(advance());
        const bool has_picture = is_file(Path(file).replace_extension(".png")) || options_.update_pictures;
        Result<> same = has_picture ? compare_picture(file.stem()) : Result<>();
        if (same || !session_->has_departed() || options_.update_pictures) return same;
        log::warning("{}", same.error().message());
        return {};
    }

    /// Runs a file, and then the case of this name if it returns a table of them. Gives the names of all its cases.
    Result<Value> run_script(const std::string& file, const Value& name) {
        TRY(start({}));
        TRY(players_.emplace(jobs_, *session_, options_.extend).start());
        const Value entries = TRY(session_->game().host.run_bundled("test.lua"));
        TRY(script::as_callback(entries["start"])->call({file, name}));
        for (;;) {
            Value cases = TRY(script::as_callback(entries["resume"])->call({session_->is_over()}));
            if (!cases.is_null()) return cases;
            TRY(advance());
        }
    }

private:
    Result<> start(const Path& replay) {
        driver_.compare_picture = [this](const std::string& name) { return compare_picture(name); };
        const auto extend = [this](sim::Simulation& game) {
            bind_testing(game, driver_);
            if (options_.extend) options_.extend(game);
        };
        session_ = TRY(sim::Session::open(
            jobs_, project_, {.throwaway_saves = true, .replay = replay, .is_drawn = true, .extend = extend}));
        TRY(session_->load(picture_size_of(project_)));
        driver_.input = session_->game().input.snapshot();
        return {};
    }

    Result<Photographer> photographer() {
        if (!renderer_) renderer_ = TRY(render::Renderer::create(jobs_));
        Photographer made(*session_, *renderer_, picture_size_of(project_));
        made.leave_out_system_fonts();
        return made;
    }

    Result<> advance() {
        if (was_interrupted()) return fail("interrupted");
        if (Photographer::has_backlog(session_->game())) TRY(TRY(photographer()).draw_backlog());
        TRY(session_->step(std::exchange(driver_.input, driver_.input.carried_over())));
        return players_ ? players_->step() : Result<>();
    }

    Result<> compare_picture(const std::string& name) {
        const Path stored = TRY(resolve_inside(project_.folder / "tests", name + ".png"));
        const Path actual = Path(stored).replace_extension(".actual.png");
        const Image picture = TRY(TRY(photographer()).take());
        TRY(remove_file(actual));
        if (options_.update_pictures) return importer::write_png(stored, picture);
        Result<> same =
            importer::read_image(stored).and_then([&](const Image& image) { return compare(picture, image); });
        if (same) return {};
        TRY(importer::write_png(actual, picture));
        same.error().remedy =
            fmt::format("look at {}, and if it is right, run with --update", actual.filename().string());
        return in_file(stored.string(), std::move(same));
    }

    Jobs& jobs_;
    const sim::Project& project_;
    const TestOptions& options_;
    TestDriver driver_;
    std::unique_ptr<sim::Session> session_;
    std::optional<TestPlayers> players_;
    std::unique_ptr<render::Renderer> renderer_;
};

}  // namespace

void bind_testing(sim::Simulation& game, TestDriver& driver) {
    script::Api& api = game.host.api;
    const input::Actions& actions = game.input;
    const ui::Context& ui = game.scene.system<scene::MenuSystem>().ui;
    const ui::Screen& screen = ui.shown;
    // In a text field, "left" means the arrow key and not the action, whose first control is a letter.
    const auto hold_key = [&](const std::string& name, float value) -> Result<> {
        const bool is_arrow = name == "left" || name == "right" || name == "up" || name == "down";
        const bool is_typing = is_arrow && ui.steering.editing != 0;
        if (is_typing || (is_arrow && value == 0)) driver.input.set(name, std::min(value, 1.0f));
        return is_typing && value != 0 ? Result<>() : hold(actions, driver.input, name, value);
    };
    using Name = const std::string&;
    api.module("test", "Only in the files that `chamfer test` runs, which play the game between their statements.")
        .declare("wait", "fun(seconds?: number)", "Lets the game run this long; by default for one update.")
        .declare("wait_until", "fun(condition: (fun(): any), seconds?: number)",
                 "Lets it run until this holds. It fails after 10 seconds, or those given.")
        .declare("press", "fun(action: string)", "Holds an action for one update.")
        .declare("click", "fun(label: string, options?: { nth?: integer, button?: string })",
                 "Scrolls to the widget with this label or id, and clicks it.")
        .declare("drag", "fun(from: string, to: string)", "Drags the mouse from one widget to another.")
        .declare("fill", "fun(label: string, text: string)",
                 "Clicks a text field, and types this in place of its text.")
        .function("type", "text", "Types this into the field that has the keyboard, and waits an update.",
                  [&](Name text) { driver.input.text += text; })
        .function("paste", "text", "Pastes this likewise.",
                  [&](Name text) {
                      driver.input.edits.push_back(
                          {.key = input::EditKey::paste, .after = driver.input.text.size(), .pasted = text});
                  })
        .function("find", "label, nth", "The widget with this label or id, or nil if none is declared.",
                  [&](Name label, std::optional<int> nth) -> std::optional<ui::FoundWidget> {
                      const ui::Widget* widget = ui::widget_named(screen, label, std::max(nth.value_or(1), 0) - 1);
                      return widget != nullptr ? std::optional(ui::describe(screen, *widget)) : std::nullopt;
                  })
        .function("scroll", "notches", "Turns the wheel away from the user in the next update.",
                  [&](float notches) {
                      driver.input.wheel += notches;
                      for (const float value : {1.0f, 0.0f})
                          driver.input.set(notches > 0 ? "wheel_up" : "wheel_down", value);
                  })
        .function("hold", "action, value", "Holds an action or control down, or at a value from -1 to 1.",
                  [=](Name action, std::optional<float> value) { return hold_key(action, value.value_or(1)); })
        .function("release", "action", "Lets it go.", [=](Name action) { return hold_key(action, 0); })
        .function("point", "x, y", "Puts the mouse here.", [&](float x, float y) { driver.input.pointer = {x, y}; })
        .function("look", "right, down", "Moves the mouse by so much in the next update.",
                  [&](float x, float y) { driver.input.motion += Vec2(x, y); })
        .function("picture", "name", "Compares the picture with tests/NAME.png.",
                  [&](Name name) { return driver.compare_picture(name); });
    declare_test_players(api);
}

Result<> run_game_tests(Jobs& jobs, const Path& path, const TestOptions& options) {
    const sim::Project project = TRY(sim::Project::open(path));
    const Progress progress("Testing");
    int passed = 0;
    int failed = 0;
    const auto report = [&](const std::string& name, const auto& outcome) {
        write_output(outcome ? fmt::format("ok    {}\n", name)
                             : fmt::format("FAIL  {}\n{}\n", name, outcome.error().message()));
        ++(outcome ? passed : failed);
    };
    for (const Path& file : list_files(project.folder / "tests")) {
        const std::string name = file.lexically_relative(project.folder);
        // Folders below hold the tests' helpers.
        if (Path(name).parent_path() != "tests" || !name.contains(options.filter)) continue;
        if (extension_of(file) == ".replay") report(name, Trial(jobs, project, options).play_replay(file));
        if (extension_of(file) != ".lua") continue;
        const Result<Value> cases = Trial(jobs, project, options).run_script(name, {});
        if (!cases || cases->list().empty()) report(name, cases);
        for (const Value& one : cases.value_or(Value()).list())
            report(fmt::format("{}: {}", name, one.text()), Trial(jobs, project, options).run_script(name, one));
    }
    write_output(fmt::format("{} passed, {} failed\n", passed, failed));
    if (passed + failed == 0)
        return fail({.file = project.folder / "tests",
                     .cause = "there are no tests",
                     .remedy = "put .lua tests or .replay files here"});
    return failed == 0 ? Result<>()
                       : fail({.file = project.folder, .cause = fmt::format("{} of its tests failed", failed)});
}

}  // namespace chamfer::runtime
