#pragma once

#include "present/presentation.hpp"
#include "sim/session.hpp"
#include "support/folders.hpp"

namespace chamfer::test {

/// A game in a scratch folder, run in this process. For the tests of `script` and above.
class LuaGame {
public:
    Scratch folder;
    std::string printed;
    Jobs jobs;
    sim::SessionOptions options{.save_folder = folder / "saves",
                                .print = [this](std::string_view text) { printed += text; }};
    std::unique_ptr<sim::Session> session;
    mutable std::optional<present::Presentation> presentation;

    /// Starts a game or a viewer afresh, with the same saves.
    Result<> open(const Path& path, IVec2 size) {
        presentation.reset();
        session.reset();
        session = TRY(sim::Session::open(jobs, TRY(sim::Project::open(path)), options));
        return session->load(size);
    }

    /// The same, after writing main.lua.
    Result<> load(std::string_view main_lua, IVec2 size = {320, 180}) {
        folder.write("main.lua", main_lua);
        return open(folder.path(), size);
    }

    Result<> step(int count = 1) const {
        for (int i = 0; i < count; ++i) TRY(session->step());
        return {};
    }

    /// One step in which a control takes this value.
    Result<> step_with(const std::string& control, float value = 1) const {
        input::Snapshot input = game().input.snapshot().carried_over();
        input.set(control, value);
        return session->step(input);
    }

    /// A Lua expression's results, as `print` would show them.
    [[nodiscard]] std::string text(const std::string& expression) const {
        return must(game().host.evaluate(expression));
    }
    [[nodiscard]] double number(const std::string& expression) const { return std::stod(text(expression)); }
    [[nodiscard]] sim::Simulation& game() const { return session->game(); }
    [[nodiscard]] draw::Frame frame(float blend = 1) const {
        if (!presentation) presentation.emplace(game());
        return presentation->frame(blend);
    }
};

/// What a main.lua prints while it loads and runs for some steps.
inline std::string output_of(std::string_view main_lua, int steps = 0) {
    LuaGame game;
    must(game.load(main_lua));
    must(game.step(steps));
    return game.printed;
}

/// The error that it ends with.
inline std::string error_of(std::string_view main_lua, int steps = 0) {
    LuaGame game;
    return refusal(game.load(main_lua).and_then([&] { return game.step(steps); }));
}

}  // namespace chamfer::test
