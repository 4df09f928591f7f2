#pragma once

#include "cli/command.hpp"

namespace chamfer::script {
class Profile;
}

namespace chamfer::cli {

/// The options `--debug` and `--profile`.
class Watching {
public:
    Option debug_option();
    Option profile_option();

    /// Adds to a command's `extend`, so that each of its games is watched. With a debugger, it waits until a
    /// code editor is there.
    Result<> start(std::function<void(sim::Simulation&)>& extend);
    /// Logs the profile, if there is one.
    void report() const;

private:
    std::optional<std::int64_t> port_;
    bool profiles_ = false;
    std::int64_t steps_ = 0;
    std::shared_ptr<script::Profile> profile_;
};

}  // namespace chamfer::cli
