// A Catalogue as the language server's definitions, and as the reference page.
#include <fmt/ranges.h>

#include "core/system.hpp"
#include "script/catalogue.hpp"

namespace chamfer::script {
namespace {

using Entry = Catalogue::Entry;
using Role = Catalogue::Role;

std::string parameter_list(const Catalogue::Signature& function) {
    std::vector<std::string> names;
    names.reserve(function.parameters.size());
    for (const Catalogue::Member& parameter : function.parameters) names.push_back(parameter.name);
    return fmt::to_string(fmt::join(names, ", "));
}

/// A function's type would swallow what follows it on the line.
std::string closed(const std::string& type) {
    return type.starts_with("fun(") && !type.ends_with('?') ? fmt::format("({})", type) : type;
}

/// A table that the engine gave, such as a cell, can be given back.
std::string or_as_got(const std::string& type) {
    constexpr std::string_view suffix = ".Input";
    if (!type.ends_with(suffix)) return type;
    const std::size_t start = type.rfind('|') + 1;
    return fmt::format("{}|{}", type, type.substr(start, type.size() - suffix.size() - start));
}

std::string define(const Entry& entry) {
    const bool is_module = entry.role == Role::module;
    const std::string name = (is_module ? "chamfer." : "") + entry.name;
    // The members are inherited by a partial class, so that a table which leaves some out can be assigned to it.
    std::string text = fmt::format("\n---@class {}.Members\n", name);
    for (const auto& member : entry.members) {
        // What is read can be assigned to as well: an asset takes its path, and a module's member a whole table.
        const bool takes_more = member.input_type == member.type + "|string" ||
                                (is_module && !member.input_type.empty() && member.input_type != member.type);
        const std::string type =
            takes_more ? fmt::format("{}|{}", member.type, member.input_type) : closed(member.type);
        text += fmt::format("---@field {} {} # {}\n", member.name, type, member.doc);
    }
    text += fmt::format("\n--- {}\n---@class (partial) {}: {}.Members\n", entry.doc, name, name);
    text += fmt::format("{}{} = {{}}\n", is_module ? "" : "local ", entry.name);
    for (const auto& function : entry.functions) {
        text += fmt::format("\n--- {}\n", function.doc);
        for (const auto& parameter : function.parameters)
            text += fmt::format("---@param {}{} {}\n", parameter.name, parameter.is_required ? "" : "?",
                                or_as_got(parameter.input_type));
        for (const std::string& result : function.results) text += fmt::format("---@return {}\n", result);
        text += fmt::format("function {}{}{}({}) end\n", entry.name, is_module ? '.' : ':', function.name,
                            parameter_list(function));
    }
    if (!entry.has_input_form) return text;
    text += fmt::format("\n---@class {}.Input\n", entry.name);
    for (const auto& member : entry.members)
        if (!member.input_type.empty())
            text += fmt::format("---@field {}{} {} # {}\n", member.name, member.is_required ? "" : "?",
                                member.input_type, member.doc);
    return text;
}

/// For a table's cell, without the language server's difference between what is given and what is got.
std::string code(std::string text) {
    for (std::size_t at = 0; (at = text.find(".Input")) != std::string::npos;) text.erase(at, 6);
    for (std::size_t at = 0; (at = text.find('|', at)) != std::string::npos; at += 2) text.insert(at, "\\");
    return text.empty() ? "" : fmt::format("`{}`", text);
}

std::string document(const Entry& entry) {
    std::string text = fmt::format("\n### {}\n", entry.heading.empty() ? entry.name : entry.heading);
    if (!entry.doc.empty()) text += fmt::format("\n{}\n", entry.doc);
    if (!entry.members.empty()) text += "\n| member | type | default | |\n|---|---|---|---|\n";
    for (const auto& member : entry.members)
        text += fmt::format("| `{}` | {} | {} | {} |\n", member.name,
                            code(member.input_type.empty() ? member.type : member.input_type),
                            member.is_required ? "required" : code(member.initial), member.doc);
    if (!entry.functions.empty()) text += "\n| function | gives | |\n|---|---|---|\n";
    for (const auto& function : entry.functions) {
        std::vector<std::string> parameters;
        parameters.reserve(function.parameters.size());
        for (const auto& one : function.parameters)
            parameters.push_back(fmt::format("{}{}: {}", one.name, one.is_required ? "" : "?", one.input_type));
        const std::string call = fmt::format("{}{}({})", entry.role == Role::module ? entry.name + "." : ":",
                                             function.name, fmt::join(parameters, ", "));
        text += fmt::format("| {} | {} | {} |\n", code(call), code(fmt::to_string(fmt::join(function.results, ", "))),
                            function.doc);
    }
    return text;
}

}  // namespace

std::string write_definitions(const Catalogue& catalogue) {
    std::string text = read_text(bundled_path("data/lua/definitions.lua")).value_or("---@meta\n");
    for (const Entry& entry : catalogue.entries)
        if (entry.role != Role::settings) text += define(entry);
    return text;
}

std::string write_reference(const Catalogue& catalogue) {
    std::string text =
        "# Reference\n\nWritten by `chamfer api --markdown` from the bindings themselves. [Scripting](scripting.md) "
        "covers `vec3`, timers and\nthe conventions.\n";
    for (const auto& [role, heading] : {std::pair(Role::module, "Modules"), std::pair(Role::component, "Components"),
                                        std::pair(Role::settings, "Settings"), std::pair(Role::type, "Types")}) {
        text += fmt::format("\n## {}\n", heading);
        for (const Entry& entry : catalogue.entries)
            if (entry.role == role) text += document(entry);
    }
    return text;
}

}  // namespace chamfer::script
