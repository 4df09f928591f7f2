// A packed game's `play`: `chamfer run` on the game beside it, or `serve` or `join` if that is the first word.
#include "cli/command.hpp"
#include "core/system.hpp"
#include "core/system_libraries.hpp"
#include "platform/message_box.hpp"

int main(int count, char** arguments) {
    using namespace chamfer;
    restart_with_newer_system_libraries(arguments);
    const Path game = program_path().parent_path() / "game";
    const std::string_view first = count > 1 ? arguments[1] : "";
    const int skipped = first == "join" || first == "serve" ? 1 : 0;
    const std::unique_ptr<cli::Command> command = first == "join"    ? cli::join_command_with(game)
                                                  : first == "serve" ? cli::serve_command()
                                                                     : cli::run_command();
    if (skipped == 0) command->help = "Play the game. In a game for several, 'serve' or 'join' can be the first word.";
    if (first != "join") command->fix_path(game);
    return run_only_command(*command, count - skipped, arguments + skipped, platform::show_error_box);
}
