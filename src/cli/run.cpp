#include "cli/game_command.hpp"
#include "online/serving.hpp"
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
        options.push_back({"--listen", &hosting_.address, "Let others join, at ADDRESS:PORT"});
        options.push_back({"--name", &session_options_.player_name, "Yours, in a game for several"});
        options.push_back({"--password", &password_, "Asked of those who join, in place of the one in access.json"});
    }

    [[nodiscard]] std::string misuse() const override {
        if (hosting_.address.empty() && !password_.empty()) return "--password needs --listen";
        if (!hosting_.address.empty() && !session_options_.replay.empty()) return "nobody can join a replay";
        if (const Result<> named = net::check_player_name(session_options_.player_name); !named)
            return named.error().message();
        return online::parse_listen_address(hosting_.address).transform_error(&Error::message).error_or("");
    }

    [[nodiscard]] bool opens_window() const override { return !headless_; }

    Result<> run() override {
        session_options_.is_live = session_options_.is_drawn = !headless_;
        sim::Project project = TRY(sim::Project::open(path_));
        if (!project.settings.server.empty()) session_options_.print = online::print_safely;
        online::Outing outing(jobs(), std::move(project), TRY(whole_session_options()));
        if (!password_.empty()) hosting_.password = password_;
        if (!hosting_.address.empty()) outing.listen(hosting_);
        const auto scale = percent_.transform([](std::int64_t percent) { return static_cast<float>(percent) / 100; });
        return runtime::play(jobs(), outing, {headless_, frames_, scale});
    }

private:
    bool headless_ = false;
    std::optional<std::int64_t> frames_, percent_;
    online::HostingOptions hosting_;
    std::string password_;
};

}  // namespace

std::unique_ptr<Command> run_command() {
    return std::make_unique<Run>();
}

}  // namespace chamfer::cli
