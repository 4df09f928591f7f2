#pragma once

#include "core/jobs.hpp"
#include "draw/painter.hpp"
#include "input/actions.hpp"
#include "scene/asset_library.hpp"
#include "scene/scene.hpp"
#include "script/host.hpp"
#include "sim/autosave.hpp"
#include "sim/project.hpp"

namespace chamfer::sim {

/// What an editor has in place of the game's files.
struct Drafts {
    Value first_scene;
    /// Runs after materials.json has been read, and before the game's own declarations.
    std::function<Result<>()> define_materials;
};

/// One run of a game: everything that its seed, starting save and input decide. It needs no window, GPU or sound
/// device, and a process may hold several.
class Simulation {
public:
    /// `run.folder` and `run.file` come from the project.
    Simulation(Jobs& jobs, Project project, script::RunInfo run);
    ~Simulation();

    Project project;
    const script::RunInfo run;
    script::Status status;
    scene::AssetLibrary assets;
    input::Actions input;
    draw::Painter painter;
    scene::Scene scene;
    script::Host host;
    std::vector<Mod> mods;     ///< In the order of loading.
    FileWatch material_files;  ///< And those that say which mods there are.
    /// Pixels to one of the desktop's points, which are the units of a game that has no size of its own.
    float output_scale = 1;

    /// Runs main.lua, loads the first scene, and calls game.load and game.draw.
    Result<> load(IVec2 screen, const Drafts& drafts = {});
    /// The first part of that: the materials, and main.lua's top level.
    Result<> start(const Drafts& drafts);
    /// One update, and game.draw.
    Result<> step(input::Snapshot snapshot);
    /// Calls game.close, and saves a world that is open. If the load or the last step failed, it does so only where
    /// `Autosave` finds that it must.
    Result<> close();

    /// The game's own units for an output of this size, and how finely to draw text for it.
    IVec2 fit_to(IVec2 output);
    /// A pixel of the output, in the game's units.
    [[nodiscard]] Vec2 to_game_units(Vec2 pixel, IVec2 output) const;
    [[nodiscard]] Vec2 to_output(Vec2 point, IVec2 output) const;

    /// Reads game.json's keys that belong to the Lua API. A misspelt one is logged.
    Result<> apply_settings();
    /// The game's and then its mods', which are listed afresh.
    Result<> load_materials();
    /// Stands for the entities, the cells edited since the last call, `game.state`, and all that was printed.
    Result<std::uint64_t> checksum();

private:
    Result<> draw();
    /// Draws, as the last part of the load or a step.
    Result<> end_step();
    /// Saves the world after an error, or says that it is not saved.
    Result<> save_world_if(bool is_needed);
    [[nodiscard]] IVec2 size_for(IVec2 output) const;

    Autosave autosave_{scene.world_file, status.saves};
    bool has_loaded_ = false;
    bool is_mid_step_ = false;  ///< Stays so after an error.
    std::uint64_t checked_revision_ = 0;
};

/// Adds components and bindings to a game before it loads.
using Extension = std::function<void(Simulation&)>;

}  // namespace chamfer::sim
