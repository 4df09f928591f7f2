#pragma once

#include "sim/session.hpp"

namespace chamfer::runtime {

struct TestOptions {
    std::string filter;            ///< Only tests with this in their names.
    bool update_pictures = false;  ///< Store the pictures instead of comparing them.
    sim::Extension extend;
};

/// Runs the .lua tests and the replays in a game's `tests` folder, each in a fresh game with no saves, and prints a
/// line for each. It is an error if any fails, or if there are none.
Result<> run_game_tests(Jobs& jobs, const Path& path, const TestOptions& options);

/// What the `test` module lets a test do to its game.
struct TestDriver {
    input::Snapshot input;  ///< For the next step.
    std::function<Result<>(const std::string& name)> compare_picture;
};
void bind_testing(sim::Simulation& game, TestDriver& driver);

}  // namespace chamfer::runtime
