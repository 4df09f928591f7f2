#include "online/console.hpp"

#include <fmt/ranges.h>

#include "core/text.hpp"
#include "online/name_keys.hpp"
#include "sim/together/server.hpp"
#include "voxel/world.hpp"

namespace chamfer::online {
namespace {

using Answer = Result<std::string>;
using NameList = std::vector<std::string> net::AccessRules::*;

Answer list_players(const ConsoleParts& parts, const std::string& /*words*/) {
    const std::vector<sim::Server::Present> players = parts.server.players();
    std::string text = fmt::format("{} playing", players.size());
    for (const sim::Server::Present& player : players) {
        text += fmt::format("\n{}{}", player.name, parts.gate.access().is_operator(player.name) ? " (operator)" : "");
        if (const auto address = parts.gate.address_of(player.name); address && player.link != nullptr)
            text += fmt::format("  {}  {:.0f} ms  {:.0f}% lost", address->text(),
                                player.link->stats().round_trip_seconds * 1000, player.link->stats().loss * 100);
    }
    return text;
}

Answer kick_player(const ConsoleParts& parts, const std::string& words) {
    // A name may have spaces, so the longest that fits is meant.
    std::string name;
    for (const sim::Server::Present& player : parts.server.players())
        if (player.name.size() > name.size() && to_lower(words + " ").starts_with(to_lower(player.name + " ")))
            name = player.name;
    if (name.empty()) return fail(fmt::format("nobody called '{}' is playing", words), "'who' lists the players");
    if (name == parts.host_name) return fail("the host cannot be kicked");
    const std::string_view reason = trim(std::string_view(words).substr(name.size()));
    parts.server.kick(name,
                      reason.empty() ? "kicked by an operator" : fmt::format("kicked by an operator: {}", reason));
    return "kicked " + name;
}

template <NameList list, bool is_added>
Answer edit_names(const ConsoleParts& parts, const std::string& written) {
    net::Access& access = parts.gate.access();
    // 'who' shows addresses with their ports.
    const Result<HostAndPort> place = HostAndPort::parse(written, 0);
    const std::string& name =
        list == &net::AccessRules::banned && place && Address::parse(place->host) ? place->host : written;
    const auto is_named = [&](const std::string& listed) { return net::is_same_name(listed, name); };
    if (!is_added && std::ranges::none_of(access.rules().*list, is_named))
        return fail(fmt::format("'{}' is not on that list", name));
    if (list != &net::AccessRules::banned || !Address::parse(name)) TRY(net::check_player_name(name));
    if (list == &net::AccessRules::operators && is_added && access.key_of(name).empty())
        return fail(fmt::format("'{}' has not played here, so anyone could take that name", name),
                    "let them join first");
    const std::vector<std::string>& allowed = access.rules().allowed;
    if (list == &net::AccessRules::allowed && !is_added && allowed.size() == 1)
        return fail("with nobody on the list, anyone could join",
                    "allow another name first, or empty the list in access.json");
    TRY(access.change([&](net::AccessRules& rules) {
        std::erase_if(rules.*list, is_named);
        if (is_added) (rules.*list).push_back(name);
    }));
    parts.gate.enforce_rules();
    const std::vector<std::string>& names = access.rules().*list;
    const bool is_allowed = list == &net::AccessRules::allowed;
    return fmt::format("{}: {}",
                       is_allowed                          ? "allowed"
                       : list == &net::AccessRules::banned ? "banned"
                                                           : "operators",
                       names.empty() ? is_allowed ? "everyone" : "none" : fmt::to_string(fmt::join(names, ", ")));
}

Answer forget_name(const ConsoleParts& parts, const std::string& name) {
    net::Access& access = parts.gate.access();
    if (access.key_of(name).empty()) return fail(fmt::format("nobody has the name '{}'", name));
    if (access.is_operator(name)) TRY((edit_names<&net::AccessRules::operators, false>(parts, name)));
    TRY(access.release(name));
    parts.server.game().scene.world.records().set_bytes(key_record_of(name), std::nullopt);
    return fmt::format("the next key to join as {} gets the name and what was saved under it, but is no operator",
                       name);
}

Answer set_password(const ConsoleParts& parts, const std::string& password) {
    TRY(parts.gate.access().change([&](net::AccessRules& rules) { rules.password = password; }));
    parts.gate.access().password_of_this_run.reset();
    return password.empty() ? "there is no password now" : "the password is set";
}

Answer tell_game(const ConsoleParts& parts, const std::string& text) {
    TRY(parts.server.post("console", Value::Table{{"text", text}}));
    return "";
}

Answer save_world(const ConsoleParts& parts, const std::string& /*words*/) {
    TRY(parts.server.save());
    return "saved";
}

Answer stop_server(const ConsoleParts& parts, const std::string& /*words*/) {
    parts.is_stopped = true;
    return "stopping";
}

struct ConsoleCommand {
    std::string_view name;
    std::string_view takes;
    std::string_view help;
    Answer (*run)(const ConsoleParts&, const std::string& words);
};

constexpr std::array<ConsoleCommand, 13> console_commands{{
    {"who", "", "lists the players", list_players},
    {"kick", "NAME [REASON]", "sends a player away", kick_player},
    {"ban", "NAME|ADDRESS", "does so for good", edit_names<&net::AccessRules::banned, true>},
    {"unban", "NAME|ADDRESS", "undoes that", edit_names<&net::AccessRules::banned, false>},
    {"allow", "NAME", "adds to the list of who may join; while it is empty, anyone may",
     edit_names<&net::AccessRules::allowed, true>},
    {"disallow", "NAME", "takes off that list", edit_names<&net::AccessRules::allowed, false>},
    {"op", "NAME", "lets a player give these commands", edit_names<&net::AccessRules::operators, true>},
    {"deop", "NAME", "undoes that", edit_names<&net::AccessRules::operators, false>},
    {"forget", "NAME", "frees a name whose key is lost", forget_name},
    {"password", "[TEXT]", "sets the password, or removes it", set_password},
    {"game", "TEXT", "hands the text to the game's net.on(\"console\")", tell_game},
    {"save", "", "saves the world now", save_world},
    {"stop", "", "saves, and ends the server", stop_server},
}};

}  // namespace

Answer run_console_line(const ConsoleParts& parts, std::string_view line) {
    line = trim(line);
    const std::string name = to_lower(line.substr(0, line.find_first_of(" \t")));
    const std::string words(trim(line.substr(name.size())));
    if (name.empty()) return "";
    std::vector<std::string> names{"help"};
    std::vector<std::string> help;
    for (const ConsoleCommand& command : console_commands) {
        const std::string usage = fmt::format("{} {}", command.name, command.takes);
        const bool is_misused =
            words.empty() ? !command.takes.empty() && !command.takes.starts_with('[') : command.takes.empty();
        if (name == command.name)
            return is_misused ? fail(fmt::format("write it as: {}", trim(usage))) : command.run(parts, words);
        names.emplace_back(command.name);
        help.push_back(fmt::format("{:20} {}", usage, command.help));
    }
    if (name == "help") return fmt::to_string(fmt::join(help, "\n"));
    return fail(fmt::format("there is no command '{}'", name), suggest(name, names));
}

}  // namespace chamfer::online
