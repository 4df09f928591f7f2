#pragma once

#include <chrono>

#include "sim/session.hpp"

namespace chamfer::sim {

/// Brings saved files into a running game. A broken one leaves the last good one in use.
class Reloader {
public:
    /// The editor looks after the first scene itself.
    explicit Reloader(Simulation& game, bool watches_scene = true);
    /// For its server and its player alike.
    explicit Reloader(Session& session, bool watches_scene = true);

    /// Looks at the files, a few times a second at most. True if any was loaded again without a fault.
    bool poll();
    /// The same, now.
    bool reload_changed();

    /// By file, until that is mended.
    [[nodiscard]] const std::map<std::string, Error>& faults() const { return faults_; }

private:
    std::map<std::string, Result<>> reload_each();
    Result<> reload_scene();
    Result<> reload_settings();

    Simulation& game_;
    std::unique_ptr<Reloader> of_server_;
    std::chrono::steady_clock::time_point next_poll_;
    FileWatch settings_;
    FileWatch scene_files_;
    Value scene_;  // As it was last loaded, with its prefabs filled in.
    std::map<std::string, Error> faults_;
};

}  // namespace chamfer::sim
