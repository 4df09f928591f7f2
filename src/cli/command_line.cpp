// The one file that includes CLI11, which takes long to compile.
#include <CLI/CLI.hpp>

#include <charconv>

#include "cli/command.hpp"
#include "core/error_output.hpp"
#include "core/log.hpp"
#include "core/system.hpp"

namespace chamfer::cli {
namespace {

constexpr int user_fault = 1;
constexpr int wrong_call = 2;
constexpr int max_side = 16384;

std::optional<std::int64_t> parse_number(std::string_view text, std::int64_t least, std::int64_t most) {
    std::int64_t number = 0;
    const auto [end, fault] = std::from_chars(text.begin(), text.end(), number);
    return fault == std::errc() && end == text.end() && number >= least && number <= most ? std::optional(number)
                                                                                          : std::nullopt;
}

void store(const Option& option, const std::string& text) {
    if (!option.choices.empty() && !std::ranges::contains(option.choices, text))
        throw CLI::ValidationError(option.names,
                                   fmt::format("there is no '{}'; {}", text, suggest(text, option.choices)));
    if (auto* const* path = std::get_if<Path*>(&option.target)) **path = text;
    if (auto* const* string = std::get_if<std::string*>(&option.target)) **string = text;
    if (auto* const* number = std::get_if<std::optional<std::int64_t>*>(&option.target)) {
        **number = parse_number(text, option.least, option.most);
        if (!**number)
            throw CLI::ValidationError(option.names,
                                       fmt::format("give a whole number from {} to {}", option.least, option.most));
    }
    if (auto* const* size = std::get_if<std::optional<IVec2>*>(&option.target)) {
        const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
        const auto width = parse_number(text.substr(0, cross), 1, max_side);
        const auto height = parse_number(text.substr(std::min(cross + 1, text.size())), 1, max_side);
        if (!width || !height)
            throw CLI::ValidationError(option.names, fmt::format("give WIDTHxHEIGHT, each from 1 to {}", max_side));
        **size = IVec2(*width, *height);
    }
}

void add_option(CLI::App& parser, const Option& option) {
    if (auto* const* flag = std::get_if<bool*>(&option.target)) {
        parser.add_flag_callback(option.names, [flag] { **flag = true; }, option.help);
        return;
    }
    constexpr std::array type_names{"", "PATH", "TEXT", "N", "WxH"};
    const CLI::callback_t take = [&option](const CLI::results_t& words) {
        store(option, words.back());
        return true;
    };
    const bool may_be_absent = option.names.starts_with('[');
    parser
        .add_option(may_be_absent ? option.names.substr(1, option.names.size() - 2) : option.names, take, option.help)
        ->type_name(type_names[option.target.index()])
        ->required(option.required || !(may_be_absent || option.names.starts_with('-')));
}

/// Gives the exit status, unless the command is to be run.
std::optional<int> parse(CLI::App& parser, int count, char** arguments) {
    try {
        parser.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? 0 : wrong_call;
    }
    return std::nullopt;
}

/// A packed or installed program has its own libX11, which has to be told where its tables went.
void offer_bundled_locales() {
    if (const Path tables = bundled_path("x11_locales"); is_folder(tables) && !environment_variable("XLOCALEDIR"))
        set_environment_variable("XLOCALEDIR", tables);
}

int carry_out(Command& command, ErrorBox show_error_box) {
    catch_signals();
    offer_bundled_locales();
    if (const std::string complaint = command.misuse(); !complaint.empty()) {
        log::error("{}", complaint);
        return wrong_call;
    }
    if (!command.device.empty()) set_environment_variable("CHAMFER_DEVICE", command.device);
    std::string fault;
    try {
        const Result<> outcome = command.run();
        if (outcome) return 0;
        fault = outcome.error().message();
    } catch (const std::bad_alloc&) {
        fault = "there is not enough memory";
    }
    log::error("{}", fault);
    if (command.opens_window() && !is_error_output_read() && !was_interrupted()) show_error_box(fault);
    return user_fault;
}

}  // namespace

int run_command_line(const Commands& commands, int count, char** arguments, ErrorBox show_error_box) {
    CLI::App parser("Chamfer: a game engine for block worlds with prisms, and for retro pseudo-3D.", "chamfer");
    parser.set_version_flag("--version", CHAMFER_VERSION);
    parser.require_subcommand(1);
    for (const auto& command : commands) {
        CLI::App& own = *parser.add_subcommand(command->name, command->help);
        for (const Option& option : command->options) add_option(own, option);
    }
    if (const std::optional<int> status = parse(parser, count, arguments)) return *status;
    return carry_out(**std::ranges::find(commands, parser.get_subcommands().front()->get_name(), &Command::name),
                     show_error_box);
}

int run_only_command(Command& command, int count, char** arguments, ErrorBox show_error_box) {
    CLI::App parser(command.help);
    for (const Option& option : command.options) add_option(parser, option);
    if (const std::optional<int> status = parse(parser, count, arguments)) return *status;
    return carry_out(command, show_error_box);
}

}  // namespace chamfer::cli
