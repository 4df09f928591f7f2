#pragma once

#include "core/jobs.hpp"
#include "draw/frame.hpp"
#include "draw/painter.hpp"
#include "input/actions.hpp"
#include "runtime/project.hpp"
#include "scene/asset_library.hpp"
#include "scene/scene.hpp"
#include "script/host.hpp"

namespace chamfer::runtime {

/// One run of a game: everything that its seed, starting save and input decide. It needs no window and no GPU.
class Game {
public:
    /// `run.folder` and `run.file` come from the project.
    Game(Jobs& jobs, Project project, script::RunInfo run);
    ~Game();

    Project project;
    const script::RunInfo run;
    script::Status status;
    scene::AssetLibrary assets;
    scene::Scene scene;
    input::Actions input;
    draw::Painter painter;
    script::Host host;

    /// Runs main.lua, loads the first scene (or `first_scene` in its place), and calls game.load and game.draw.
    Result<> load(IVec2 screen, const Value& first_scene = {});
    /// One update, and game.draw.
    Result<> step(input::Snapshot snapshot);
    /// Calls game.close, and saves a world that is open.
    Result<> close();

    /// What to draw, `blend` of the way from the previous step to the latest.
    draw::Frame frame(float blend = 1);
    /// The game's own units for an output of this size, and how finely to draw text for it.
    IVec2 fit_to(IVec2 output);
    /// A pixel of the output, in the game's units.
    [[nodiscard]] Vec2 to_game_units(Vec2 pixel, IVec2 output) const;

    /// Reads game.json's keys that belong to the Lua API. A misspelt one is logged.
    Result<> apply_settings();
    /// Stands for the entities, the cells edited since the last call, `game.state`, and all that was printed.
    Result<std::uint64_t> checksum();

private:
    Result<> draw();

    std::uint64_t checked_revision_ = 0;
};

/// Adds components and bindings to a game before it loads.
using Extension = std::function<void(Game&)>;

}  // namespace chamfer::runtime
