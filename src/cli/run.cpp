#include "cli/game_command.hpp"
#include "runtime/player.hpp"

namespace chamfer::cli {
namespace {

class Run final : public GameCommand {
public:
    Run() {
        name = "run";
        help = "Play a game, or look at an asset";
        options.push_back({"--record", &session_options_.record, "Write the run to a replay file"});
        options.push_back(
            {"--headless", &headless_, "Only simulate, as fast as possible, with no window, GPU or sound"});
        options.push_back({"--frames", &frames_, "Stop after this many updates"});
        options.push_back({.names = "--render-scale",
                           .target = &percent_,
                           .help = "Draw all but the HUD at this per cent of the window's width and height",
                           .most = 100,
                           .least = 10});
    }

    [[nodiscard]] bool opens_window() const override { return !headless_; }

    Result<> run() override {
        session_options_.is_live = session_options_.is_drawn = !headless_;
        sim::Session& session = *TRY(open(TRY(sim::Project::open(path_))));
        if (headless_) return runtime::play_headless(session, frames_);
        return runtime::play_in_window(jobs(), session, frames_, percent_.transform([](std::int64_t percent) {
            return static_cast<float>(percent) / 100;
        }));
    }

private:
    bool headless_ = false;
    std::optional<std::int64_t> frames_, percent_;
};

}  // namespace

std::unique_ptr<Command> run_command() {
    return std::make_unique<Run>();
}

}  // namespace chamfer::cli
