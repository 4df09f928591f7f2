#pragma once

#include "anim/machine.hpp"
#include "editor/model/workspace.hpp"

// Animation state machines, as documents.
namespace chamfer::editor {

/// Stands in the graph, and in a file's layout, for where the transitions without `from` start.
inline constexpr const char* any_state = "*";

bool is_machine_file(std::string_view file);
const TypeInfo& state_type();
const TypeInfo& transition_type();
/// By the machine's names for them.
std::vector<std::string> clips_of(const anim::State& state);
/// The middle of each state and of `any_state`, in heights of the text. What the file does not place is on a ring.
std::map<std::string, Vec2> layout_of(const anim::MachineFile& machine);

/// Gives a running game the machines as they stand in the editor.
void follow_machines(scene::AssetLibrary& assets, Documents& documents);
/// Writes a new file at once, and gives it to the entity's animator. It is a copy of the machine that the entity
/// runs, or else has one state.
Result<> make_machine(Workspace& workspace, EntityId entity);

/// Changes to one machine. One that would leave it unsound is refused.
struct MachineEdits {
    Documents& documents;
    std::string file;

    /// Gives its name, which is made from the clip's.
    [[nodiscard]] Result<std::string> add_state(const std::string& clip, const Vec2& place) const;
    /// It keeps its clip and its transitions.
    [[nodiscard]] Result<> rename_state(const std::string& state, const std::string& name) const;
    [[nodiscard]] Result<> move_state(const std::string& state, const Vec2& place) const;
    /// With the transitions that only it used.
    [[nodiscard]] Result<> remove_state(const std::string& state) const;
    [[nodiscard]] Result<> start_in(const std::string& state) const;
    /// Makes a blend of a state that plays one clip, or adds to its blend.
    [[nodiscard]] Result<> add_to_blend(const std::string& state, const std::string& clip) const;
    /// With one clip left, it is no blend any more.
    [[nodiscard]] Result<> remove_from_blend(const std::string& state, std::size_t point) const;

    /// It comes last, and at first waits for the clip's end; or from `any_state`, for a signal named after `to`.
    [[nodiscard]] Result<> add_transition(const std::string& from, const std::string& to) const;
    [[nodiscard]] Result<> move_transition(std::size_t from, std::size_t to) const;

    /// Any part of the file. Null removes it.
    [[nodiscard]] Result<> set(std::string label, const KeyPath& path, const Value& value) const;
};

}  // namespace chamfer::editor
