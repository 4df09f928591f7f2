#include "editor/panels/post.hpp"

#include "editor/model/post_chain.hpp"
#include "editor/model/types.hpp"
#include "editor/ui/form.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::editor {
namespace {

constexpr const char* pass_payload = "pass";

void draw_pass_fields(Desk& desk, const TypeInfo& type, Value whole, const Place& place) {
    // A shader that does not compile is shown in the view, and is not compiled again in every frame.
    const bool has_parameters = !whole["shader"].is_null() && desk.workspace.faults().empty();
    const Value declared =
        has_parameters ? shader_parameters(desk.workspace, whole["shader"].text()).value_or(Value()) : Value();
    if (!declared.is_null()) whole.entry("params") = scene::overlay(declared, whole["params"]);
    Form form = document_form(desk, place, whole);
    form.hidden = {"enabled", "params"};
    draw_fields(form, type, whole);
    for (const auto& [name, value] : whole["params"].table())
        draw_field(form, {.name = name, .type = any_type}, value, {"params", name});
}

/// False if the list has changed.
bool draw_pass(Desk& desk, const Value& chain, std::size_t index) {
    Workspace& workspace = desk.workspace;
    const Value& pass = chain.at(index);
    const Result<std::size_t> kind = Reader({}).pick_alternative(pass_type(workspace), pass);
    const bool is_shader = pass["pass"].is_null();
    const std::string name =
        is_shader ? Path(pass["shader"].text()).filename().string() : title_of(pass["pass"].text());
    const bool is_open = section(is_shader ? icons::script : icons::layers, name);
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(pass_payload, &index, sizeof index);
        label(name);
        ImGui::EndDragDropSource();
    }
    if (ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(pass_payload))
            move_pass(workspace, *static_cast<const std::size_t*>(payload->Data), index);
        ImGui::EndDragDropTarget();
    }
    const Place place{settings_file, {"post", index}};
    const bool is_on = pass["enabled"] != Value(false);
    align_right(4);
    if (icon_button(is_on ? icons::eye : icons::shut_eye, "Switch it on or off")) {
        workspace.documents.history.name_step("Switch a pass");
        is_on ? workspace.documents.set(place.file, place.path + KeyPath{"enabled"}, false)
              : workspace.documents.remove(place.file, place.path + KeyPath{"enabled"});
    }
    ImGui::SameLine(0, 0);
    if (icon_button(icons::up, "Earlier")) move_pass(workspace, index, index - 1);
    ImGui::SameLine(0, 0);
    if (icon_button(icons::down, "Later")) move_pass(workspace, index, index + 1);
    ImGui::SameLine(0, 0);
    if (icon_button(icons::cross, "Remove")) remove_pass(workspace, index);
    if (post_chain(workspace) != chain) return false;
    if (!is_open || !kind) return true;

    const TypeInfo& type = pass_type(workspace).alternatives[*kind]();
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, is_on ? 1 : 0.45f);
    draw_pass_fields(desk, type, scene::overlay(as_written(type.default_value()), pass), place);
    ImGui::PopStyleVar();
    ImGui::Spacing();
    return true;
}

void draw_adding(Desk& desk) {
    const auto add = [&](Value pass) {
        if (post_chain(desk.workspace).is_null() && !desk.is_flat) start_post_chain(desk.workspace);
        add_pass(desk.workspace, std::move(pass));
    };
    if (ImGui::Button("Add a pass", {-1, 0})) ImGui::OpenPopup("passes");
    if (const auto file = dropped_file([](const std::string& name) { return takes_file("shader", name); }))
        add(Value::Table{{"shader", *file}});
    if (!ImGui::BeginPopup("passes")) return;
    const TypeInfo& type = pass_type(desk.workspace);
    for (const TypeGetter kind : type.alternatives) {
        if (kind().tag_key.empty()) continue;
        if (menu_item(icons::layers, title_of(kind().tag))) add(tag_alternative(type, kind(), Value::Table()));
        tooltip(kind().doc);
    }
    for (const std::string& file : desk.files)
        if (extension_of(file) == ".frag" && menu_item(icons::script, file)) add(Value::Table{{"shader", file}});
    ImGui::EndPopup();
}

void draw_graphics(Desk& desk) {
    if (!section(icons::eye, "Graphics")) return;
    const TypeInfo& type = desk.workspace.stage().setting("graphics")->holder.fields.front().type();
    const Value written = (**desk.workspace.documents.get(settings_file))["graphics"];
    const Value whole = scene::overlay(as_written(type.default_value()), written.is_null() ? Value::Table() : written);
    Form form = document_form(desk, {settings_file, {"graphics"}}, whole);
    // These are for looking at a game, not for keeping with it.
    form.hidden = {"view", "show_pass", "culling"};
    draw_fields(form, type, whole);
    ImGui::Spacing();
}

}  // namespace

void draw_post(Desk& desk) {
    const Value chain = post_chain(desk.workspace);
    if (chain.is_null()) {
        paragraph(desk.is_flat ? "game.json lists no passes."
                               : "game.json lists no passes, so the scene gets those of its preset.");
        if (!desk.is_flat && ImGui::Button("Start from the usual chain", {-1, 0})) start_post_chain(desk.workspace);
    } else {
        paragraph("From game.json, run from the top down.");
    }
    bool is_unchanged = true;
    for (std::size_t i = 0; i < chain.list().size() && is_unchanged; ++i) {
        ImGui::PushID(static_cast<int>(i));
        is_unchanged = draw_pass(desk, chain, i);
        ImGui::PopID();
    }
    draw_adding(desk);
    ImGui::Spacing();
    if (!desk.is_flat) draw_graphics(desk);
}

}  // namespace chamfer::editor
