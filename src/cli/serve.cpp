#include "cli/game_command.hpp"
#include "online/serving.hpp"

namespace chamfer::cli {
namespace {

class Serve final : public GameCommand {
public:
    Serve() {
        name = "serve";
        help = "Run a game's server, with no window, GPU or sound";
        leave_out({"--replay", "--device"});
        options.push_back(
            {"--listen", &serving_.hosting.address, "ADDRESS:PORT; by default only this computer can join"});
        options.push_back({"--password", &password_, "For this run, in place of the one in access.json"});
        options.push_back(
            {"--record", &session_options_.record, "Write the run, with all its players, to a replay file"});
        options.push_back({"--frames", &serving_.frames, "Stop after this many updates"});
    }

    [[nodiscard]] std::string misuse() const override {
        return online::parse_listen_address(serving_.hosting.address).transform_error(&Error::message).error_or("");
    }

    Result<> run() override {
        session_options_.serves_only = session_options_.is_live = true;
        session_options_.print = online::print_safely;
        serving_.hosting.record = session_options_.record;
        if (!password_.empty()) serving_.hosting.password = password_;
        return online::serve(*TRY(open(TRY(sim::Project::open(path_)))), serving_);
    }

private:
    online::ServingOptions serving_{{"127.0.0.1"}};
    std::string password_;
};

}  // namespace

std::unique_ptr<Command> serve_command() {
    return std::make_unique<Serve>();
}

}  // namespace chamfer::cli
