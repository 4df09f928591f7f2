#pragma once

#include "editor/model/documents.hpp"

namespace chamfer::editor {

inline constexpr int recovery_version = 1;

/// A copy of a scene's unsaved work, kept outside the game's folder for the time after a crash.
class Recovery {
public:
    Recovery(const Path& store, const Path& game_folder, const std::string& scene_file);

    [[nodiscard]] const Path& file() const { return file_; }
    /// Whether an earlier run left a copy that has been neither restored nor discarded. It is not written over.
    [[nodiscard]] bool is_waiting() const { return is_waiting_; }

    /// Brings the copy up to date, or removes it if all is saved.
    Result<> keep(const Documents& documents);
    /// As a step that can be undone.
    Result<> restore(Documents& documents);
    Result<> discard();

private:
    Path file_;
    bool is_waiting_;
    std::optional<std::uint64_t> kept_state_;
};

}  // namespace chamfer::editor
