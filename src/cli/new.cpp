#include <fmt/ranges.h>
#include "cli/command.hpp"
#include "core/log.hpp"
#include "runtime/new_game.hpp"

namespace chamfer::cli {
namespace {

class New final : public Command {
public:
    New() {
        name = "new";
        help = "Start a game that already plays";
        options = {{"DIR", &folder_, "A folder that is new or empty"}, {.names = "--template", .target = &template_}};
        for (const runtime::GameTemplate& one : runtime::game_templates())
            options.back().choices.emplace_back(one.name);
        options.back().help = fmt::format("{}; by default {}", fmt::join(options.back().choices, ", "), template_);
    }

    Result<> run() override {
        TRY(runtime::make_game(folder_, template_, extend));
        log::info("made {0}; play it with: chamfer run {0}", folder_.string());
        return {};
    }

private:
    Path folder_;
    std::string template_ = "blocks";
};

}  // namespace

std::unique_ptr<Command> new_command() {
    return std::make_unique<New>();
}

}  // namespace chamfer::cli
