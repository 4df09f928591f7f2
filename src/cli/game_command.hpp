#pragma once

#include "cli/command.hpp"
#include "cli/watching.hpp"
#include "sim/session.hpp"

namespace chamfer::cli {

/// A command that runs a game.
class GameCommand : public Command {
public:
    ~GameCommand() override { watching_.report(); }

protected:
    GameCommand() {
        options = {
            {"PATH", &path_, "A game's folder, or a single asset"},
            {"--seed", &seed_, "Decides the game's random numbers"},
            {"--replay", &session_options_.replay, "Play a recorded run again, and check that it goes the same way"},
            {"--save-dir", &session_options_.save_folder, "Where the game's worlds and saves are kept"},
            {.names = "--threads",
             .target = &threads_,
             .help = "How many to work on; by default one a core",
             .most = 256}};
        options.push_back(watching_.debug_option());
        options.push_back(watching_.profile_option());
        offer_device_choice();
    }

    Result<sim::Session*> open(sim::Project project) {
        session_ = TRY(sim::Session::open(jobs(), std::move(project), TRY(whole_session_options())));
        return session_.get();
    }

    Result<sim::SessionOptions> whole_session_options() {
        if (seed_) session_options_.seed = *seed_;
        session_options_.extend = extend;
        TRY(watching_.start(session_options_.extend));
        return session_options_;
    }

    Jobs& jobs() { return jobs_ ? *jobs_ : jobs_.emplace(static_cast<int>(threads_.value_or(0))); }

    Path path_;
    sim::SessionOptions session_options_;

private:
    std::optional<std::int64_t> seed_;
    std::optional<std::int64_t> threads_;
    Watching watching_;
    std::optional<Jobs> jobs_;
    std::unique_ptr<sim::Session> session_;
};

}  // namespace chamfer::cli
