#pragma once

#include "core/file_watch.hpp"
#include "editor/model/history.hpp"
#include "editor/model/moving.hpp"

namespace chamfer::editor {

inline constexpr const char* settings_file = "game.json";
inline constexpr const char* materials_file = "materials.json";

/// The files that are being edited, as data: a scene, and whatever goes with it. Since nothing is written from live
/// objects, keys that the engine does not know and values of scripts that do not load are saved as they came.
/// Files are named from the game's folder.
class Documents {
public:
    /// A scene that does not exist yet starts empty.
    static Result<Documents> open(const Path& folder, const std::string& scene_file);

    [[nodiscard]] const std::string& scene_file() const { return scene_file_; }
    /// Without its blocks, which are in `level`. Every entity has an id.
    [[nodiscard]] const Value& scene() const { return documents_.at(scene_file_).contents; }
    [[nodiscard]] const Level& level() const { return level_; }
    /// Reads the file if this is the first that is heard of it. One that does not exist is an empty document.
    Result<const Value*> get(const std::string& file);
    [[nodiscard]] const Value& on_disk(const std::string& file) const { return documents_.at(file).on_disk; }
    /// As it would be saved.
    [[nodiscard]] Value written(const std::string& file) const;

    // These are for files that `get` has given.
    void set(const std::string& file, KeyPath path, Value value);
    /// The path ends in an index of a list that exists.
    void insert(const std::string& file, KeyPath path, Value value);
    void remove(const std::string& file, KeyPath path);
    Result<> replace(const std::string& file, Value contents);
    CellKind kind_of(const scene::NamedCell& cell) { return level_.kind_of(cell); }
    void set_cell(const IVec3& position, CellKind kind, CellKind shown_before);

    /// The ids under which the entities of prefabs are shown: by the instance, the file and the id in that.
    std::map<std::tuple<EntityId, std::string, EntityId>, EntityId> member_ids;

    History history;
    bool undo();
    bool redo();

    /// Goes up whenever anything but cells changes.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// What should show where cells have changed since the last call; `no_cell` if only the generator knows.
    std::vector<std::pair<IVec3, CellKind>> take_changed_cells() { return std::exchange(changed_cells_, {}); }

    [[nodiscard]] bool is_modified() const { return history.state() != saved_state_; }
    [[nodiscard]] bool differs_from_disk(const std::string& file) const;
    [[nodiscard]] std::vector<std::string> files() const;
    /// Writes the files that differ, each in one step. After a failure the work is still unsaved.
    Result<> save();
    /// The scene is from now on to be saved in another file, which is new. The old one stays as it was last saved.
    void rename_scene(const std::string& file);
    /// After `move_file`: the unsaved work and the history use the new names too.
    void follow(const Move& move);
    /// Has the ids that the editor gave to a file's entities saved, since another file is about to name them.
    void pin_ids(const std::string& file);
    /// Takes in what other programs have saved, as a step that can be undone. Gives the outcome for each file.
    std::map<std::string, Result<>> reload_changed();

private:
    struct Document {
        Value contents;
        Value on_disk;
        FileWatch watch;
        /// As another program last wrote it. Saving starts from this, so comments come back with what undo restores.
        std::string text;
        bool has_pinned_ids = false;
        bool is_unread = false;  ///< Another program has saved what could not be taken in.
    };
    [[nodiscard]] Result<Value> read(const std::string& file) const;
    Result<> write(const std::string& file, Value contents);
    Result<> reload(const std::string& file);
    void perform(const std::string& file, Edit edit);
    void show(const CellEdit& cell, CellKind kind);

    Path folder_;
    std::string scene_file_;
    std::map<std::string, Document> documents_;
    Level level_;
    std::vector<std::pair<IVec3, CellKind>> changed_cells_;
    std::uint64_t revision_ = 1;
    std::uint64_t saved_state_ = 0;
};

/// Entities that are not in the scene file get ids above this, so that the editor's own never clash with them.
inline constexpr std::uint64_t last_document_id = 1 << 30;
/// Those that instances of prefabs bring along get ids from here up to that.
inline constexpr std::uint64_t first_member_id = last_document_id - (1 << 24);
/// The highest id below those.
std::uint64_t highest_id(const Value& scene);

}  // namespace chamfer::editor
