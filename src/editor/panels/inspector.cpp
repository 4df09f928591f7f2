#include "editor/panels/inspector.hpp"

#include "editor/model/entities.hpp"
#include "editor/model/first_values.hpp"
#include "editor/model/types.hpp"
#include "editor/panels/hierarchy.hpp"
#include "editor/ui/form.hpp"
#include "scene/look.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::editor {
namespace {

void draw_source(ImU32 color, std::string_view text, std::string_view hint) {
    const Vec2 corner = ImGui::GetCursorScreenPos();
    const float width = std::min(size_of(text).x + em(0.85f), ImGui::GetContentRegionAvail().x);
    ImGui::Dummy({width, em(1)});
    tooltip(hint);
    ImGui::GetWindowDrawList()->AddCircleFilled(corner + Vec2(em(0.3f), em(0.5f)), em(1) * 0.19f, color);
    draw_text(text, corner + Vec2(em(0.85f), 0), colors::dim, width - em(0.8f));
}

/// Which file each colour of dot stands for.
void draw_sources(Workspace& workspace, EntityId entity) {
    push_face(Face::regular, 0.9f);
    const std::vector<HeldLayer> layers = layers_of(workspace, entity);
    if (layers.empty())
        paragraph(workspace.is_playing() ? "Made by Lua. Changes last until the game stops."
                                         : "Made by Lua. Play to tune it.");
    const std::size_t edited = edited_layer(workspace, layers, {});
    for (std::size_t i = edited; i < layers.size(); ++i)
        draw_source(i == edited ? colors::accent : colors::prefab, layers[i].first.file,
                    i == edited
                        ? "Changes go to this file, and get this dot. Values with none are defaults."
                        : "Values with this dot come from the prefab. Right-click a name to apply a value to it.");
    ImGui::PopFont();
}

void draw_heading(Desk& desk, EntityId entity) {
    Workspace& workspace = desk.workspace;
    const float side = ImGui::GetFrameHeight();
    draw_icon(icon_of_entity(workspace, entity), Vec2(ImGui::GetCursorScreenPos()) + side / 2, em(1.2f),
              colors::accent);
    ImGui::Dummy({side, side});
    ImGui::SameLine();
    push_face(Face::bold);
    if (workspace.selection.size() > 1 || !workspace.is_editable(entity)) {
        ImGui::AlignTextToFramePadding();
        label(workspace.selection.size() > 1 ? fmt::format("{} entities", workspace.selection.size())
                                             : label_of(workspace, entity));
    } else {
        desk.offer_focus(Focus::entity_name);
        ImGui::SetNextItemWidth(-1);
        const Value whole = whole_entity(workspace, entity);
        if (const auto name = edited_text("##name", whole["name"].text(), "Name"))
            rename_entity(workspace, entity, *name);
    }
    ImGui::PopFont();
    draw_sources(workspace, entity);
}

void draw_add_component(Desk& desk) {
    ImGui::Spacing();
    if (ImGui::Button("Add a component", {-1, 0})) desk.picking = Picking::component;
    if (const auto file = dropped_file([](const std::string& name) { return takes_file("source", name); }))
        desk.use_file(*file, desk.spawn_point, desk.workspace.selection.back());
}

void draw_script_fields(const Form& form, const Value& script) {
    const Value declared = declared_fields(form.desk.workspace, script["source"].text());
    for (const auto& [name, value] : script["fields"].table()) {
        const Value& about = declared[name];
        FieldInfo field{.name = name, .doc = about["doc"].text(), .type = any_type};
        if (about.is_null()) field.doc = "The script does not declare this, or does not load. The value is kept.";
        field.options.min = about["min"].number_or(field.options.min);
        field.options.max = std::max(field.options.min, about["max"].number_or(field.options.max));
        if (matches(name, form.search)) draw_field(form, field, value, {"fields", name});
    }
}

bool has_match(const TypeInfo& type, const Value& value, std::string_view search) {
    return std::ranges::any_of(type.fields, [&](const FieldInfo& field) { return matches(field.name, search); }) ||
           std::ranges::any_of(value["fields"].table(),
                               [&](const auto& field) { return matches(field.first, search); });
}

Form selection_form(Desk& desk, const std::string& component, const Value& shown) {
    Workspace& workspace = desk.workspace;
    const EntityId lead = workspace.selection.back();
    Form form{.desk = desk};
    form.set = [&](const KeyPath& path, const Value& value) {
        for (const EntityId entity : workspace.selection) {
            // Scripts differ in their fields.
            const Value own = component_of(workspace, entity, component);
            if (component == "body2d" && value == Value("polygon") && own["points"].list().empty())
                for (const KeyPath& part : {KeyPath{"offset"}, KeyPath{"points"}})
                    if (own[std::get<std::string>(part[0])].list().empty())
                        desk.check(set_field(workspace, entity, component, part,
                                             first_field_value(workspace, entity, component, part)));
            if (path.size() < 2 || find_at(own, std::span(path).first(2)) != nullptr ||
                entity == workspace.selection.back())
                desk.check(set_field(workspace, entity, component, path, value));
        }
    };
    form.origin = [&, lead](const KeyPath& path) { return origin_of(workspace, lead, component, path); };
    form.first = [&, lead](const KeyPath& path) { return first_field_value(workspace, lead, component, path); };
    form.revert = [&](const KeyPath& path) {
        for (const EntityId entity : workspace.selection) revert_field(workspace, entity, component, path);
    };
    if (const auto layers = layers_of(workspace, lead); edited_layer(workspace, layers, component) + 1 < layers.size())
        form.apply = [&, lead](const KeyPath& path) { desk.check(apply_to_prefab(workspace, lead, component, path)); };
    Value::List others;
    for (const EntityId entity : workspace.selection)
        if (Value own = entity == lead ? Value() : component_of(workspace, entity, component); !own.is_null())
            others.push_back(std::move(own));
    form.is_mixed = [&shown, others = std::move(others)](const KeyPath& path) {
        return std::ranges::any_of(
            others, [&](const Value& other) { return value_at_path(other, path) != value_at_path(shown, path); });
    };
    return form;
}

}  // namespace

void Inspector::draw_component(Desk& desk, const scene::ComponentPool& pool, const Value& value) {
    Workspace& workspace = desk.workspace;
    const bool is_written = workspace.is_editable(workspace.selection.back());
    const bool is_named = matches(pool.name, search_);
    if (!is_named && !has_match(pool.type, value, search_)) return;
    ImGui::PushID(pool.name.c_str());
    ImGui::Spacing();
    const bool is_open = section(look_of_component(pool.name).icon, title_of(pool.name)) || !search_.empty();
    tooltip(pool.type.doc);
    if (pool.name != "transform" && is_written) {
        align_right(1);
        if (icon_button(icons::cross, "Remove this component"))
            for (const EntityId entity : workspace.selection) remove_component(workspace, entity, pool.name);
    }
    if (is_open) {
        Form form = selection_form(desk, pool.name, value);
        form.search = is_named ? std::string_view() : search_;
        form.wants_focus = &wants_field_;
        if (pool.declared) form.hidden = {pool.declared->values};
        ImGui::PushID(static_cast<int>(workspace.selection.back().value));
        ImGui::BeginDisabled((!is_written && !workspace.is_playing()) || !workspace.replay_file().empty());
        draw_fields(form, pool.type, value);
        if (pool.declared) draw_script_fields(form, value);
        ImGui::EndDisabled();
        ImGui::PopID();
    }
    ImGui::PopID();
}

void Inspector::draw(Desk& desk) {
    Workspace& workspace = desk.workspace;
    if (workspace.selection.empty())
        return placeholder(icons::entity, "Nothing is selected.\nClick an entity in the view or the list.");
    const EntityId lead = workspace.selection.back();
    if (int& shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("entity"));
        std::exchange(shown, static_cast<int>(lead.value)) != static_cast<int>(lead.value))
        search_.clear();
    ImGui::PushID(static_cast<int>(lead.value));
    draw_heading(desk, lead);
    ImGui::PopID();
    desk.offer_focus(Focus::field_search);
    wants_field_ = search_box(search_, "Find a field", -1);

    ImGui::BeginChild("components");
    for (const auto& pool : workspace.scene().pools())
        if (const Value value = component_of(workspace, lead, pool->name); !value.is_null())
            draw_component(desk, *pool, value);
    if (workspace.is_editable(lead)) draw_add_component(desk);
    ImGui::EndChild();
    // It would hide what is about to be added.
    if (desk.picking != Picking::none) search_.clear();
}

void draw_environment(Desk& desk) {
    Documents& documents = desk.workspace.documents;
    const Value live = as_written(environment_type().write(&desk.workspace.scene().look().environment));
    const Value defaults = as_written(environment_type().default_value());
    Form form = document_form(desk, {documents.scene_file(), {"environment"}}, live);
    form.origin = [&, written = form.origin](const KeyPath& path) {
        const Origin origin = written(path);
        const bool is_from_lua = origin.file.empty() && value_at_path(live, path) != value_at_path(defaults, path);
        return is_from_lua ? Origin{Origin::Source::game} : origin;
    };
    paragraph(environment_type().doc);
    draw_fields(form, environment_type(), live);
}

}  // namespace chamfer::editor
