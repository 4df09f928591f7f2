#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <variant>

#include "core/files.hpp"
#include "core/math.hpp"

namespace chamfer::sim {
class Simulation;
}

namespace chamfer::cli {

struct Option {
    /// "PATH" for a required positional argument, "[PATH]" for one that may be left out; "-o,--output" for a flag.
    std::string names;
    std::variant<bool*, Path*, std::string*, std::optional<std::int64_t>*, std::optional<IVec2>*> target;
    std::string help;
    bool required = false;
    std::vector<std::string> choices;
    std::int64_t most = INT64_MAX;  ///< Of a number.
    std::int64_t least = 0;
};

/// One of `chamfer`'s commands. Its options point into itself.
class Command {
public:
    virtual ~Command() = default;

    std::string name;
    std::string help;
    std::vector<Option> options;
    /// Adds the program's own components to each game.
    std::function<void(sim::Simulation&)> extend;

    /// A complaint about options that do not go together, or nothing.
    [[nodiscard]] virtual std::string misuse() const { return {}; }
    /// Whether its user may have nothing but a window to see an error in.
    [[nodiscard]] virtual bool opens_window() const { return false; }
    virtual Result<> run() = 0;

    /// Gives it `--device`.
    void offer_device_choice() {
        options.push_back({"--device", &device, "What draws: discrete, integrated, gpu, software, or part of a name"});
    }
    std::string device;

    void leave_out(std::initializer_list<std::string_view> names) {
        std::erase_if(options, [&](const Option& option) { return std::ranges::contains(names, option.names); });
    }
    /// For a program whose game is not the user's to choose.
    void fix_path(const Path& path) {
        *std::get<Path*>(options.front().target) = path;
        leave_out({"PATH"});
    }
};

using Commands = std::vector<std::unique_ptr<Command>>;

/// Shows an error to someone who has no terminal.
using ErrorBox = void (*)(std::string_view message);

/// Parses the command line and runs a command. Gives the exit status: 0 for success, 1 for a fault in the user's
/// files, 2 for a wrong call.
int run_command_line(const Commands& commands, int count, char** arguments, ErrorBox show_error_box);
/// The same for a program that has one command, which is not named.
int run_only_command(Command& command, int count, char** arguments, ErrorBox show_error_box);

std::unique_ptr<Command> new_command();
std::unique_ptr<Command> run_command();
std::unique_ptr<Command> serve_command();
std::unique_ptr<Command> join_command();
/// Files that a server offers are taken from this game's folder where it has them.
std::unique_ptr<Command> join_command_with(Path own_copy);
std::unique_ptr<Command> together_command();
std::unique_ptr<Command> edit_command();
std::unique_ptr<Command> render_command();
std::unique_ptr<Command> inspect_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> test_command();
std::unique_ptr<Command> bench_command();
std::unique_ptr<Command> pack_command();
std::unique_ptr<Command> lut_command();
std::unique_ptr<Command> api_command();

}  // namespace chamfer::cli
