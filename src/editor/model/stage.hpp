#pragma once

#include <set>

#include "editor/model/prefabs.hpp"
#include "present/presentation.hpp"
#include "sim/reloader.hpp"
#include "sim/session.hpp"

namespace chamfer::editor {

struct StageSetup {
    Jobs& jobs;
    sim::Project project;
    sim::SessionOptions session;
    IVec2 screen = sim::default_picture_size;
};

/// The same input, with all that was held let go of.
input::Snapshot released(const input::Snapshot& last);

/// A run of the game that is made from the documents, and follows them as they change. Its saves are thrown away.
class Stage {
public:
    /// Fails if the game does not load.
    static Result<std::unique_ptr<Stage>> load(const StageSetup& setup, Documents& documents);
    /// A run that follows a replay or makes one. It is of the files as they are saved, and follows no documents.
    static Result<std::unique_ptr<Stage>> from_files(const StageSetup& setup);
    /// For a game that does not load: as much of the scene as works, without its scripts.
    static Result<std::unique_ptr<Stage>> salvage(const StageSetup& setup, Documents& documents);

    /// What the documents are shown in: the server's simulation, if the game has one.
    [[nodiscard]] sim::Simulation& truth() const { return session_->truth(); }
    [[nodiscard]] sim::Session& session() const { return *session_; }
    /// What is seen and played: with two players, that of the one who is watched.
    [[nodiscard]] sim::Simulation& game() const { return (watches_guest ? guest_ : session_)->game(); }
    /// The server's if there is one, and each player's.
    [[nodiscard]] std::vector<sim::Simulation*> runs() const;
    present::Presentation& presentation() { return watches_guest ? *guest_presentation_ : *presentation_; }
    sim::Reloader& reloader() { return *reloader_; }
    /// A key of game.json that the Lua API reads; null if there is no such key.
    [[nodiscard]] const script::Property* setting(std::string_view key) const;

    /// A second player joins the game's server, through memory and without sound.
    Result<> admit_guest(const StageSetup& setup);
    [[nodiscard]] bool has_guest() const { return guest_ != nullptr; }
    bool watches_guest = false;
    /// The watched player gets the input, and the other lets go of everything.
    Result<> step(const input::Snapshot& input);
    /// Brings in the scripts and assets that have been saved. True if any was loaded without a fault.
    bool reload_changed();

    /// As of the last `follow`.
    [[nodiscard]] const Members& members() const { return members_; }
    /// What an entity script declares; null if it does not load.
    Value script_fields(const std::string& source);
    /// A line of Lua's results, as text.
    Result<std::string> evaluate(const std::string& line, bool on_server = false) const;

    /// Makes the changes that the documents have had since the last call.
    Result<> follow(Documents& documents);
    Result<> show_cells(const Level& level, std::span<const std::pair<IVec3, CellKind>> cells) const;
    /// Calls game.draw again, without an update.
    Result<> redraw(const draw::Affine& view) const;

private:
    Result<> open(const StageSetup& setup, Documents& documents);
    Value resolved_scene(Documents& documents);
    Result<> follow_environment(const Value& wanted);
    Result<> follow_materials(Documents& documents);
    Result<> follow_settings(const Value& wanted);
    Result<> change_settings(sim::Simulation& player, const Value& old, const Value& wanted) const;
    void add_what_works(const Value& entity) const;

    std::unique_ptr<sim::Session> session_;
    std::optional<present::Presentation> presentation_;
    std::optional<sim::Reloader> reloader_;
    std::unique_ptr<sim::Session> guest_;
    std::optional<present::Presentation> guest_presentation_;
    std::optional<sim::Reloader> guest_reloader_;
    bool runs_scripts_ = true;
    std::set<std::string> broken_scripts_;
    // As they were last followed.
    Value scene_, environment_, materials_, settings_;
    Value default_settings_;
    Members members_;
};

}  // namespace chamfer::editor
