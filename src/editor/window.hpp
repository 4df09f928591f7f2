#pragma once

#include <functional>

#include "core/files.hpp"
#include "core/jobs.hpp"

namespace chamfer::sim {
class Simulation;
}

namespace chamfer::editor {

struct EditOptions {
    Path game;               ///< Without one, the recent games and the templates are offered.
    std::string scene_file;  ///< By default the game's first.
    std::uint64_t seed = 0;
    float scale = 0;                               ///< Of the interface; by default the display's.
    std::function<void(sim::Simulation&)> extend;  ///< May add components and bindings to each run before it loads.
};

/// Opens the editor, and returns when it has been closed.
Result<> edit_in_window(Jobs& jobs, const EditOptions& options);

}  // namespace chamfer::editor
