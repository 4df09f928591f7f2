#include "editor/model/text_editor.hpp"

#include <charconv>
#include <ranges>

#include "core/programs.hpp"
#include "core/system.hpp"

namespace chamfer::editor {
namespace {

using KnownEditor = std::pair<std::string_view, std::string_view>;
constexpr KnownEditor known_editors[] = {
    {"code", "--goto {file}:{line}"}, {"codium", "--goto {file}:{line}"}, {"zed", "{file}:{line}"},
    {"subl", "{file}:{line}"},        {"kate", "--line {line} {file}"},   {"geany", "+{line} {file}"},
    {"gedit", "+{line} {file}"},      {"gvim", "+{line} {file}"},         {"emacs", "+{line} {file}"}};

std::vector<std::string> words_of_command(std::string_view command) {
    std::vector<std::string> words(1);
    char quote = 0;
    for (const char letter : command) {
        if (quote != 0 ? letter == quote : letter == '"' || letter == '\'')
            quote = quote != 0 ? '\0' : letter;
        else if (quote == 0 && (letter == ' ' || letter == '\t'))
            words.emplace_back();
        else
            words.back() += letter;
    }
    std::erase(words, "");
    return words;
}

bool needs_terminal(std::string_view command) {
    constexpr std::array<std::string_view, 8> programs{"vi", "vim", "nvim", "nano", "micro", "hx", "helix", "ed"};
    const std::vector<std::string> words = words_of_command(command);
    return words.empty() || std::ranges::contains(programs, Path(words.front()).filename().string());
}

}  // namespace

std::optional<FileLine> file_line_in(std::string_view message, std::span<const std::string> files) {
    std::optional<FileLine> found;
    std::size_t earliest = std::string_view::npos;
    for (const std::string& file : files) {
        const std::size_t at = message.find(file + ':');
        if (at >= earliest || (at > 0 && !std::string_view(" \t\n/'\"(<").contains(message[at - 1]))) continue;
        earliest = at;
        found = {file};
        std::from_chars(message.data() + at + file.size() + 1, message.data() + message.size(), found->line);
        found->line = std::max(found->line, 1);
    }
    return found;
}

std::string usual_text_editor() {
    if (const auto visual = environment_variable("VISUAL"); visual && !needs_terminal(*visual)) return *visual;
    for (const auto& [program, arguments] : known_editors)
        if (has_program(std::string(program))) return std::string(program);
    return "xdg-open";
}

std::vector<std::string> text_editor_words(std::string_view command, const Path& file, int line) {
    std::vector<std::string> words = words_of_command(command);
    if (!words.empty() && !command.contains("{file}")) {
        const auto* known = std::ranges::find(known_editors, Path(words[0]).filename().string(), &KnownEditor::first);
        for (std::string& word : words_of_command(known != std::end(known_editors) ? known->second : "{file}"))
            words.push_back(std::move(word));
    }
    // Being absolute, it cannot be taken for a flag.
    std::error_code code;
    const std::string whole = std::filesystem::absolute(file, code).lexically_normal();
    for (std::string& word : words) {
        std::string filled;
        for (std::string_view rest = word; !rest.empty();) {
            const bool is_file_mark = rest.starts_with("{file}"), is_line_mark = rest.starts_with("{line}");
            filled += is_file_mark ? whole : is_line_mark ? fmt::to_string(line) : std::string(1, rest.front());
            rest.remove_prefix(is_file_mark || is_line_mark ? std::size("{file}") - 1 : 1);
        }
        word = std::move(filled);
    }
    return words;
}

Result<> open_in_text_editor(const std::string& command, const Path& file, int line) {
    Result<> started = start_program(text_editor_words(command.empty() ? usual_text_editor() : command, file, line));
    if (!started) started.error().remedy = "name your editor under File, Text editor";
    return started;
}

}  // namespace chamfer::editor
