#include "editor/ui/desk.hpp"

#include "editor/model/entities.hpp"
#include "editor/model/fields.hpp"
#include "scene/structure.hpp"

namespace chamfer::editor {

void Desk::tell(std::string text, bool is_error) {
    notice = std::move(text);
    notice.resize(std::min(notice.size(), notice.find('\n')));
    noticed_at = ImGui::GetTime();
    notice_is_error = is_error;
}

bool Desk::check(const Result<>& outcome) {
    if (!outcome) tell(outcome.error().message(), true);
    return outcome.has_value();
}

void Desk::offer_focus(Focus which) {
    if (focus != which) return;
    focus = Focus::none;
    ImGui::SetKeyboardFocusHere();
}

void Desk::select(EntityId entity, bool adds) {
    if (!adds) workspace.selection.clear();
    if (!entity) return;
    if (std::erase(workspace.selection, entity) == 0) workspace.selection.push_back(entity);
    if (is_block_tool(tool)) tool = Tool::move;
    side_tab = inspector_tab;
}

void Desk::open_text(const FileLine& place) {
    const Path file = resolve_path(workspace.game().project.folder, place.file);
    if (check(open_in_text_editor(preferences.text_editor, file, place.line)))
        tell(fmt::format("Opened {} in your text editor", place.file));
}

void Desk::offer_to_open(std::string_view message) {
    const std::optional<FileLine> place = file_line_in(message, files);
    if (!place) return;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::BeginTooltip()) {
        label(fmt::format("Click to open {} at line {}", place->file, place->line));
        ImGui::EndTooltip();
    }
    if (ImGui::GetMouseClickedCount(ImGuiMouseButton_Left) == 1) open_text(*place);
}

void Desk::place_entity(Value entity, const Point& position) {
    const EntityId parent = workspace.opened_prefab;
    const WorldMatrix inward = glm::inverse(workspace.scene().world_matrix(parent));
    entity.entry("transform").entry("position") = tidy(Point(inward * glm::dvec4(position, 1)));
    select(create_entity(workspace, entity, parent), false);
}

void Desk::use_file(const std::string& file, const Point& position, EntityId target) {
    if (file.ends_with(".scene.json")) {
        scene_to_open = file;
    } else if (extension_of(file) == ".replay") {
        if (check(workspace.play_replay(file))) lower_tab = replay_tab;
    } else if (extension_of(file) == ".vox" || scene::is_structure_file(file)) {
        if (check(read_stamp(workspace, file).transform([&](Clipping read) { clipping = std::move(read); })))
            tool = Tool::stamp;
    } else if (extension_of(file) == ".lua" && workspace.is_editable(target)) {
        if (component_of(workspace, target, "script").is_null())
            add_component(workspace, target, "script", Value::Table{{"source", file}});
        else
            check(set_field(workspace, target, "script", {"source"}, file));
        select(target, false);
    } else {
        check(entity_for_asset(workspace.scene(), file, is_flat).transform([&](Value entity) {
            // Pixels are no place for a model.
            const bool leaves_2d = is_flat && !entity["model"].is_null();
            is_flat &= !leaves_2d;
            wants_framing |= leaves_2d;
            place_entity(std::move(entity), leaves_2d ? Point(0) : position);
        }));
    }
}

}  // namespace chamfer::editor
