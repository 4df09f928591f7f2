#pragma once

#include "core/files.hpp"
#include "reflect/value.hpp"

namespace chamfer::editor {

inline constexpr int memory_version = 1;
inline constexpr std::size_t most_recent_games = 24;

/// What the editor keeps of a user from one run to the next. It is outside the games' folders, which others share.
/// Each change starts from the file as it is then, since several editors may be open.
class Memory {
public:
    explicit Memory(Path file);

    /// Null if it is not known.
    [[nodiscard]] const Value& operator[](std::string_view key) const { return contents_[key]; }
    void set(std::string_view key, const Value& value);

    /// The latest first. Each has a "folder".
    [[nodiscard]] const Value::List& games() const { return contents_["games"].list(); }
    [[nodiscard]] Value game(const Path& folder) const;
    /// Puts it first; with null it is forgotten.
    void set_game(const Path& folder, Value about);

private:
    void read();
    void write();

    Path file_;
    Value contents_;
};

}  // namespace chamfer::editor
