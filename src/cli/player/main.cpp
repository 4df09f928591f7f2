// A packed game's `play`: `chamfer run` on the game beside it.
#include "cli/command.hpp"
#include "core/system.hpp"

int main(int count, char** arguments) {
    chamfer::cli::Commands commands;
    commands.push_back(chamfer::cli::run_command());
    std::string command = commands.front()->name;
    std::string game = chamfer::program_path().parent_path() / "game";
    std::vector<char*> words(arguments, arguments + count);
    words.insert(words.begin() + 1, {command.data(), game.data()});
    return run_command_line(commands, count + 2, words.data());
}
