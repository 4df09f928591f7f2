#include "cli/command.hpp"

int main(int count, char** arguments) {
    using namespace chamfer::cli;
    Commands commands;
    for (const auto make : {new_command, run_command, edit_command, render_command, inspect_command, check_command,
                            lut_command, test_command, bench_command, pack_command, api_command})
        commands.push_back(make());
    return run_command_line(commands, count, arguments);
}
