#pragma once

#include <optional>

#include "core/files.hpp"

// The user's own editor for text.
namespace chamfer::editor {

struct FileLine {
    std::string file;  ///< From the game's folder.
    int line = 1;

    bool operator==(const FileLine&) const = default;
};

/// The first of these files that a message names, as "file:" or "file:line".
std::optional<FileLine> file_line_in(std::string_view message, std::span<const std::string> files);

/// What is used until the user names a command: VISUAL, or else an editor that is installed, or else the desktop's.
std::string usual_text_editor();
/// The words of a command, in which quotes keep spaces and {file} and {line} are filled in. One without {file} gets
/// the arguments that its program is known to take, or else the file.
std::vector<std::string> text_editor_words(std::string_view command, const Path& file, int line);
/// With an empty command, in the usual editor.
Result<> open_in_text_editor(const std::string& command, const Path& file, int line);

}  // namespace chamfer::editor
