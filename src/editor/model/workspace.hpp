#pragma once

#include "editor/model/recovery.hpp"
#include "editor/model/stage.hpp"

namespace chamfer::editor {

struct WorkspaceOptions {
    std::string scene_file;  ///< By default the game's first.
    std::uint64_t seed = 0;
    Path recovery_store = user_data_folder() / "recovery";
    bool has_sound = false;
    std::function<void(sim::Simulation&)> extend;
    std::function<void(std::string_view)> print = write_output;
    /// By file. Workspaces that are opened with copies of these options never give two entities of a file one id.
    std::shared_ptr<std::map<Path, std::uint64_t>> last_ids = std::make_shared<std::map<Path, std::uint64_t>>();
};

/// An upright plane, across which whatever is built is built again.
struct BuildingMirror {
    int axis = 0;
    int twice_place = 0;  ///< So that it can lie between cells, or through their middles.
};

/// One scene of a game, open for editing: its documents, the live scene that shows them, and a second while it plays.
class Workspace {
public:
    static Result<std::unique_ptr<Workspace>> open(Jobs& jobs, const Path& game, const WorkspaceOptions& options);

    Documents documents;
    Recovery recovery;
    std::vector<EntityId> selection;
    /// The instance whose prefab is being edited in place, if any is.
    EntityId opened_prefab;
    std::optional<BuildingMirror> mirror;

    /// The one that is playing, if any is.
    [[nodiscard]] Stage& stage() const { return played_ ? *played_ : *edited_; }
    [[nodiscard]] sim::Simulation& game() const { return stage().game(); }
    [[nodiscard]] draw::Frame frame(const std::optional<Point>& origin = {}) const {
        return stage().presentation().frame(1, origin);
    }
    [[nodiscard]] scene::Scene& scene() const { return game().scene; }
    /// The level as it is edited, without what a player has done to it.
    [[nodiscard]] voxel::World& world() const { return edited_->game().scene.world; }

    /// Its place in the scene file. An entity that Lua or a prefab made has none.
    std::optional<std::size_t> index_of(EntityId entity);
    /// As the scene file has it; null for such an entity.
    const Value& written(EntityId entity);
    /// For an entity of a scene or prefab; by default this one.
    EntityId new_id(const std::string& file = {});
    [[nodiscard]] const Members& members() const { return edited_->members(); }
    /// Whether a file has it, the scene's or a prefab's, so that it can be changed and the change saved.
    bool is_editable(EntityId entity) { return index_of(entity) || members().contains(entity); }

    /// Brings the live scenes in line with the documents.
    void sync();
    /// The same, and the edits since the last call become one step of the history.
    void finish_gesture();
    /// Goes up whenever the live scene may look different.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    void touch() { ++revision_; }
    /// Has the game that is not playing do its 2D drawing again, through a transform.
    void redraw(const draw::Affine& view);

    /// While playing, only what was done since play began.
    [[nodiscard]] bool can_undo() const { return documents.history.done().size() > (played_ ? steps_before_play_ : 0); }
    void undo();
    void redo();
    /// Takes back what the present gesture has changed.
    void abandon_gesture();
    Result<> save();
    /// The scene goes to a new file, which is the one that is edited from then on.
    Result<> save_as(const std::string& file);
    /// After `move_file`.
    void follow(const Move& move);
    /// Runs the game's loading again, from the documents.
    void reload_level();
    /// Takes in the files that have been saved by other programs.
    void reload_changed();
    /// What stands in the way of the game just now.
    [[nodiscard]] std::vector<std::string> faults() const;

    /// A game that has a server may have a second player.
    Result<> play(IVec2 screen = sim::default_picture_size, bool has_guest = false);
    /// Plays a recorded run in its place, from the start and paused.
    Result<> play_replay(const std::string& file);
    /// Saves, and plays the game from its files while it is recorded in a new one under replays/.
    Result<> record_replay(IVec2 screen);
    /// The file that is being followed or made, if any is.
    [[nodiscard]] const std::string& replay_file() const { return replay_file_; }
    [[nodiscard]] bool is_recording() const { return is_recording_; }
    [[nodiscard]] bool is_replaying() const { return !replay_file_.empty() && !is_recording_; }
    [[nodiscard]] bool is_playing() const { return played_ != nullptr; }
    bool is_paused = false;
    /// One update. A fault pauses the game, so that it can be mended.
    void step(const input::Snapshot& input);
    /// The edits made since play began.
    [[nodiscard]] std::span<const Step> tuned() const;
    void stop(bool keep_tuned);

private:
    Workspace(Documents opened, Recovery copy, StageSetup setup, bool has_sound);
    void report(const std::string& subject, const Result<>& outcome);
    Result<> load_edited();
    void renew_recovery();
    [[nodiscard]] Result<> check_is_first_scene(sim::Project& project) const;
    [[nodiscard]] StageSetup setup_for_play(IVec2 screen) const;

    StageSetup setup_;
    bool has_sound_;
    std::unique_ptr<Stage> edited_, played_;
    FileWatch read_by_failed_load_;
    std::map<std::string, std::string> faults_;
    std::map<EntityId, std::size_t> indices_;
    std::uint64_t indexed_revision_ = 0, followed_revision_ = 0, revision_ = 1;
    std::shared_ptr<std::map<Path, std::uint64_t>> last_ids_;
    std::size_t steps_before_play_ = 0;
    Value followed_land_;
    std::string replay_file_;
    bool is_out_of_step_ = false, is_recording_ = false;
};

}  // namespace chamfer::editor
