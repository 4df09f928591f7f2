#include "script/stock_definitions.hpp"

#include <algorithm>
#include <ranges>

#include "core/system.hpp"

namespace chamfer::script {
namespace {

std::string declarations_in(std::string_view code) {
    std::string text, comment;
    std::vector<std::string> tables;
    for (const auto piece : std::views::split(code, '\n')) {
        const std::string_view line(piece);
        if (line.starts_with("---")) {
            comment += fmt::format("{}\n", line);
            continue;
        }
        const auto is_member = [&](const std::string& table) {
            return line.starts_with("function " + table + '.') || line.starts_with("function " + table + ':');
        };
        if (comment.contains("---@class") && line.starts_with("local ") && line.ends_with(" = {}")) {
            tables.emplace_back(line.substr(6, line.find(" = ") - 6));
            text += fmt::format("\n{}{}\n", comment, line);
        } else if (comment.contains("---@class") || comment.contains("---@alias")) {
            text += '\n' + comment;
        } else if (std::ranges::any_of(tables, is_member)) {
            text += fmt::format("\n{}{}) end\n", comment, line.substr(0, line.find(')')));
        }
        comment.clear();
    }
    return text;
}

}  // namespace

std::string stock_definitions() {
    std::string text = "\n-- The stock modules, which `require` gives.\n";
    for (const Path& file : list_files(bundled_path("data/lua/chamfer")))
        if (const std::string own = declarations_in(read_text(file).value_or("")); !own.empty())
            text += fmt::format("\ndo{}end\n", own);
    return text;
}

std::vector<std::string> stock_module_names() {
    std::vector<std::string> names;
    for (const Path& file : list_files(bundled_path("data/lua/chamfer"))) {
        std::string name = file.lexically_relative(bundled_path("data/lua")).replace_extension();
        std::ranges::replace(name, '/', '.');
        if (read_text(file).value_or("").contains("---@class " + name + '\n')) names.push_back(name);
    }
    return names;
}

}  // namespace chamfer::script
