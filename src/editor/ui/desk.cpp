#include "editor/ui/desk.hpp"

#include "editor/model/entities.hpp"
#include "editor/model/fields.hpp"

namespace chamfer::editor {

void Desk::tell(std::string text, bool is_error) {
    notice = std::move(text);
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

void Desk::use_file(const std::string& file, const Point& position, EntityId target) {
    if (file.ends_with(".scene.json")) {
        scene_to_open = file;
    } else if (extension_of(file) == ".vox") {
        if (check(read_stamp(workspace, file).transform([&](Clipping read) { clipping = std::move(read); })))
            tool = Tool::stamp;
    } else if (extension_of(file) == ".lua" && workspace.index_of(target)) {
        if (component_of(workspace, target, "script").is_null())
            add_component(workspace, target, "script", Value::Table{{"source", file}});
        else
            check(set_field(workspace, target, "script", {"source"}, file));
        select(target, false);
    } else {
        check(entity_for_asset(workspace.scene(), file, is_flat).transform([&](Value entity) {
            entity.entry("transform").entry("position") = tidy(position);
            select(create_entity(workspace, entity), false);
        }));
    }
}

}  // namespace chamfer::editor
