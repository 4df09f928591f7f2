#pragma once

#include <chrono>

#include "sim/simulation.hpp"

namespace chamfer::runtime {

/// Brings saved files into a running game. A broken one leaves the last good one in use.
class Reloader {
public:
    /// The editor looks after the first scene itself.
    explicit Reloader(sim::Simulation& game, bool watches_scene = true);

    /// Looks at the files, a few times a second at most. True if any was loaded again without a fault.
    bool poll();
    /// The same, now.
    bool reload_changed();

    /// By file, until that is mended.
    [[nodiscard]] const std::map<std::string, Error>& faults() const { return faults_; }

private:
    Result<> reload_scene();
    Result<> reload_settings();

    sim::Simulation& game_;
    std::chrono::steady_clock::time_point next_poll_;
    FileWatch settings_;
    FileWatch scene_files_;
    Value scene_;  // As it was last loaded, with its prefabs filled in.
    std::map<std::string, Error> faults_;
};

}  // namespace chamfer::runtime
