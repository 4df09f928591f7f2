// A packed game's `play`: `chamfer run` on the game beside it.
#include "cli/command.hpp"
#include "core/system.hpp"
#include "core/system_libraries.hpp"

int main(int count, char** arguments) {
    chamfer::restart_with_newer_system_libraries(arguments);
    const std::unique_ptr<chamfer::cli::Command> run = chamfer::cli::run_command();
    run->help = "Play the game";
    // The first option is the game's path, which is not the player's to give.
    *std::get<chamfer::Path*>(run->options.front().target) = chamfer::program_path().parent_path() / "game";
    run->options.erase(run->options.begin());
    return run_only_command(*run, count, arguments);
}
