#include "runtime/check.hpp"

#include "cli/command.hpp"
#include "core/log.hpp"

namespace chamfer::cli {
namespace {

class Check final : public Command {
public:
    Check() {
        name = "check";
        help = "Load everything and list every fault";
        options = {{"PATH", &path_, "A game's folder, or a single file"}};
    }

    Result<> run() override {
        Jobs jobs;
        const int faults = runtime::check(jobs, path_, extend);
        if (faults > 0)
            return fail({.file = path_, .cause = fmt::format("{} fault{}", faults, faults == 1 ? "" : "s")});
        log::info("{}: no faults", path_.string());
        return {};
    }

private:
    Path path_;
};

}  // namespace

std::unique_ptr<Command> check_command() {
    return std::make_unique<Check>();
}

}  // namespace chamfer::cli
