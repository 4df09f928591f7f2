#include "cli/game_command.hpp"
#include "core/child_process.hpp"
#include "online/serving.hpp"

namespace chamfer::cli {
namespace {

class Together final : public GameCommand {
public:
    Together() {
        name = "together";
        help = "Try a game for several: a server, and a window for each player";
        leave_out({"--replay"});
        options.push_back(
            {.names = "--players", .target = &players_, .help = "How many; by default 2", .most = 16, .least = 1});
        options.push_back(
            {.names = "--delay", .target = &delay_, .help = "Milliseconds added to each round trip", .most = 2000});
        options.push_back(
            {.names = "--loss", .target = &loss_, .help = "Per cent of packets lost, each way", .most = 50});
        options.push_back({"--headless", &headless_, "Open no windows"});
        options.push_back({"--frames", &frames_, "Each player leaves after this many updates"});
    }

    Result<> run() override {
        session_options_.serves_only = session_options_.is_live = true;
        session_options_.print = online::print_safely;
        std::vector<std::unique_ptr<ChildProcess>> windows;
        const auto open_windows = [&](const online::Hosting& hosting) -> Result<> {
            for (int number = 1; number <= players_.value_or(2); ++number) {
                std::vector<std::string> words{"join",   hosting.address().text(),        "--accept", "--overlay",
                                               "--name", fmt::format("player{}", number), "--key",    hosting.key()};
                for (const auto& [flag, value] :
                     {std::pair("--delay", delay_), {"--loss", loss_}, {"--frames", frames_}})
                    if (value) words.insert(words.end(), {flag, fmt::to_string(*value)});
                if (headless_) words.emplace_back("--headless");
                windows.push_back(TRY(ChildProcess::start(program_path(), std::move(words))));
            }
            return {};
        };
        const auto have_ended = [&] { return std::ranges::all_of(windows, &ChildProcess::has_ended); };
        const auto is_done = [&] {
            if (was_interrupted()) windows.clear();
            return have_ended();
        };
        sim::Session& session = *TRY(open(TRY(sim::Project::open(path_))));
        TRY(online::serve(
            session,
            {.hosting = {"127.0.0.1:0", ""}, .is_for_maker = true, .begin = open_windows, .is_done = is_done}));
        if (std::ranges::any_of(windows, &ChildProcess::has_failed)) return fail("a player ended with an error");
        return {};
    }

private:
    std::optional<std::int64_t> players_, delay_, loss_, frames_;
    bool headless_ = false;
};

}  // namespace

std::unique_ptr<Command> together_command() {
    return std::make_unique<Together>();
}

}  // namespace chamfer::cli
