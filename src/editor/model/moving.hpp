#pragma once

#include "core/files.hpp"
#include "reflect/value.hpp"

// Renaming and moving a game's files, with the references to them.
namespace chamfer::editor {

/// Of a file or a folder. Both are named from the game's folder, with no slash at the end.
struct Move {
    std::string from, to;

    /// Where a path leads afterwards; nothing if it is not affected. A folder's bare name is not taken for a path.
    [[nodiscard]] std::optional<std::string> of(std::string_view written) const;
    /// In all the text of a document.
    void apply(Value& document) const;
};

/// Carries it out, and mends the paths in scripts, JSON files, maps and models in text form. Gives the files
/// that were mended. After a failure all is as it was.
Result<std::vector<std::string>> move_file(const Path& folder, const Move& move);

}  // namespace chamfer::editor
