#pragma once

#include <set>

#include "editor/model/documents.hpp"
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

/// A run of the game that is made from the documents, and follows them as they change. Its saves are thrown away.
class Stage {
public:
    /// Fails if the game does not load.
    static Result<std::unique_ptr<Stage>> load(const StageSetup& setup, Documents& documents);
    /// For a game that does not load: as much of the scene as works, without its scripts.
    static Result<std::unique_ptr<Stage>> salvage(const StageSetup& setup, Documents& documents);

    /// What the documents are shown in: the server's simulation, if the game has one.
    [[nodiscard]] sim::Simulation& truth() const { return session_->truth(); }
    [[nodiscard]] sim::Session& session() const { return *session_; }
    [[nodiscard]] sim::Simulation& game() const { return session_->game(); }
    present::Presentation& presentation() { return *presentation_; }
    sim::Reloader& reloader() { return *reloader_; }
    /// A key of game.json that the Lua API reads; null if there is no such key.
    [[nodiscard]] const script::Property* setting(std::string_view key) const;

    /// What an entity script declares; null if it does not load.
    Value script_fields(const std::string& source);
    /// A line of Lua's results, as text.
    Result<std::string> evaluate(const std::string& line) const;

    /// Makes the changes that the documents have had since the last call.
    Result<> follow(Documents& documents);
    Result<> show_cells(const Level& level, std::span<const std::pair<IVec3, CellKind>> cells) const;
    /// Calls game.draw again, without an update.
    Result<> redraw(const draw::Affine& view) const;

private:
    Result<> open(const StageSetup& setup, Documents& documents);
    [[nodiscard]] Value resolved_scene(Documents& documents) const;
    Result<> follow_environment(const Value& wanted);
    Result<> follow_materials(Documents& documents);
    Result<> follow_settings(const Value& wanted);
    void add_what_works(const Value& entity) const;

    std::unique_ptr<sim::Session> session_;
    std::optional<present::Presentation> presentation_;
    std::optional<sim::Reloader> reloader_;
    bool runs_scripts_ = true;
    std::set<std::string> broken_scripts_;
    // As they were last followed.
    Value scene_, environment_, materials_, settings_;
    Value default_settings_;
};

}  // namespace chamfer::editor
