// A packed server's `serve`: `chamfer serve` on the game beside it. It links nothing that draws or sounds.
#include "cli/command.hpp"
#include "core/system.hpp"

int main(int count, char** arguments) {
    const std::unique_ptr<chamfer::cli::Command> serve = chamfer::cli::serve_command();
    serve->fix_path(chamfer::program_path().parent_path() / "game");
    return run_only_command(*serve, count, arguments, nullptr);
}
