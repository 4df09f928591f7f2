#include "cli/command.hpp"
#include "cli/watching.hpp"
#include "runtime/game_tests.hpp"

namespace chamfer::cli {
namespace {

class Test final : public Command {
public:
    Test() {
        name = "test";
        help = "Run a game's own tests and replays, and compare its pictures with stored ones";
        options = {{"PATH", &path_, "A game's folder"},
                   {"--only", &test_options_.filter, "Only the files with this in their names"},
                   {"--update", &test_options_.update_pictures, "Store the pictures instead of comparing them"}};
        options.push_back(watching_.debug_option());
    }

    Result<> run() override {
        // The same device and preset everywhere, so that stored pictures hold on any machine.
        if (!environment_variable("CHAMFER_DEVICE")) set_environment_variable("CHAMFER_DEVICE", "software");
        test_options_.extend = extend;
        TRY(watching_.start(test_options_.extend));
        Jobs jobs;
        return runtime::run_game_tests(jobs, path_, test_options_);
    }

private:
    Watching watching_;
    Path path_;
    runtime::TestOptions test_options_;
};

}  // namespace

std::unique_ptr<Command> test_command() {
    return std::make_unique<Test>();
}

}  // namespace chamfer::cli
