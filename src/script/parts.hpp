#pragma once

#include <functional>

#include "core/math.hpp"
#include "core/system.hpp"
#include "scene/seat.hpp"

namespace chamfer::scene {
class Scene;
}

namespace chamfer::net {
class Lobby;
}

namespace chamfer::script {

class Api;
struct Module;

/// What is fixed for one run of a game.
struct RunInfo {
    Path folder;  ///< Of the Lua code. A viewer's assets are elsewhere: ask the scene's library for those.
    Path save_folder;
    std::uint64_t seed = 0;
    std::int64_t start_time = 946'684'800;  ///< What os.time counts from.
    std::string file;                       ///< What a viewer shows.
    bool is_live = false;                   ///< Someone is watching and listening.
    bool is_drawn = false;                  ///< Its frames may be rendered.
    std::function<void(std::string_view)> print = write_output;
};

/// What the game has done with saves of its own, apart from the world's.
struct SaveUse {
    bool has_used = false;
    bool has_written = false;     ///< In this step.
    bool asks_for_world = false;  ///< It wants the world saved when this step has ended.
    /// It keeps what players carry in the world itself, so the last save agrees with itself whatever happens after.
    bool keeps_all_in_world = false;

    void note_write() { has_used = has_written = true; }
};

/// What the game asks of whoever runs it, and how the running is going.
struct Status : scene::Pace {
    std::int64_t frame = 0;
    double time = 0;
    bool quit = false;
    bool fullscreen = false;
    std::string title;
    SaveUse saves;
    net::Lobby* lobby = nullptr;  ///< Null where the run has to repeat.
};

/// What the bindings bind. They capture the parts that they need; all outlive the Api.
struct Parts {
    const RunInfo& run;
    Status& status;
    scene::Scene& scene;
    input::Actions& input;
    draw::Painter& painter;
};

// The Lua API, in parts.
void bind_game(Api& api, const Parts& parts);
void bind_net(Api& api, const Parts& parts);
void bind_lobby(Api& api, const Parts& parts);
void bind_input(Api& api, const Parts& parts);
void bind_scene(Api& api, const Parts& parts);
void bind_world(Api& api, const Parts& parts);
void bind_drawing(Api& api, const Parts& parts);
void bind_characters(Api& api, const Parts& parts);
void bind_flat(Api& api, const Parts& parts);
void bind_graphics(Api& api, const Parts& parts);

/// What data/lua/test.lua needs.
void add_ui_helpers(Module& helpers, const Parts& parts);
void bind_walking(Api& api, const Parts& parts);

/// What data/lua/world_state.lua needs.
void add_world_state_helpers(Module& helpers, const Parts& parts);
/// What data/lua/cell_data.lua needs.
void add_cell_data_helpers(Module& helpers, Api& api, const Parts& parts);

}  // namespace chamfer::script
