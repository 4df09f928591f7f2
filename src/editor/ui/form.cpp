#include "editor/ui/form.hpp"

#include "editor/model/types.hpp"
#include "editor/ui/controls.hpp"
#include "editor/ui/curve_control.hpp"
#include "editor/ui/name_choice.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::editor {
namespace {

std::string describe(const Origin& origin) {
    switch (origin.source) {
    case Origin::Source::prefab: return "From the prefab " + origin.file;
    case Origin::Source::scene: return "Set in " + origin.file;
    case Origin::Source::game: return "Set by the running game";
    case Origin::Source::default_value: break;
    }
    return origin.file.empty() ? "The default" : "The default in " + origin.file;
}

/// The type that untyped data is edited as.
TypeInfo guess_type(std::string_view name, const Value& value) {
    const Value::List& list = value.list();
    const bool is_numbers = list.size() >= 2 && list.size() <= 4 &&
                            std::ranges::all_of(list, [](const Value& item) { return item.number().has_value(); });
    if (value.get<bool>() != nullptr) return {.kind = Kind::boolean};
    if (value.number()) return {.kind = Kind::number};
    if (is_numbers)
        return {.kind =
                    list.size() > 2 && (name.contains("colo") || name.contains("tint")) ? Kind::color : Kind::vector};
    if (value.get<Value::List>() != nullptr) return {.kind = Kind::list, .element = any_type};
    if (value.get<std::string>() != nullptr) return {.kind = Kind::text};
    return {.kind = Kind::map, .element = any_type};
}

std::string name_of_alternative(const TypeInfo& type) {
    constexpr std::array kinds{"flag", "whole number", "number", "text",  "vector", "colour", "choice", "table",
                               "list", "table",        "other",  "other", "file",   "entity", "other"};
    return type.tag.empty() ? kinds.at(std::to_underlying(type.kind)) : title_of(type.tag);
}

/// One line: a name at the left, and room for controls beside it.
class Row {
public:
    Row(const Form& form, const FieldInfo& field, const KeyPath& path) : form_(form), field_(field), path_(path) {
        const Vec2 corner = ImGui::GetCursorScreenPos();
        const float height = ImGui::GetFrameHeight(), indent = ImGui::GetCursorPosX();
        right_ = corner.x + ImGui::GetContentRegionAvail().x;
        const float name_width = std::max(std::round(ImGui::GetWindowWidth() * 0.4f) - indent, em(3));
        const Origin origin =
            form.origin && !field.options.read_only ? form.origin(path) : Origin{Origin::Source::game};
        const bool is_own = origin.source == Origin::Source::scene && path.back().index() == 0;

        ImGui::SetNextItemAllowOverlap();
        ImGui::InvisibleButton("name", {name_width, height});
        tooltip(fmt::format("{}{}{}\n{}", field.name, field.doc.empty() ? "" : ": ", field.doc,
                            form.origin ? describe(origin) : ""));
        const bool offers_revert = is_own && form.revert && !field.options.required &&
                                   ImGui::IsMouseHoveringRect(corner, {right_, corner.y + height}) &&
                                   ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
        draw_menu(origin, is_own);
        if (is_own || origin.source == Origin::Source::prefab)
            ImGui::GetWindowDrawList()->AddCircleFilled(corner + Vec2(em(0.3f), height / 2), em(1) * 0.19f,
                                                        color_of(origin.source));
        draw_text(title_of(field.name), corner + Vec2(em(0.85f), ImGui::GetStyle().FramePadding.y),
                  is_own ? colors::text : colors::soft, name_width - em(0.9f) - (offers_revert ? height : 0));
        if (offers_revert) {
            ImGui::SameLine();
            ImGui::SetCursorScreenPos(corner + Vec2(name_width - height, 0));
            if (icon_button(icons::undo, "Revert")) form.revert(path);
        }
        ImGui::SameLine(0, em(0.15f));
        if (form.wants_focus != nullptr && std::exchange(*form.wants_focus, false)) ImGui::SetKeyboardFocusHere();
    }

    void draw(const TypeInfo& type, const Value& value) {
        if (is_keyed(type)) return draw_keyed(form_, type, value, path_, room());
        if (type.kind == Kind::text && form_.naming.values != Names::none)
            return draw_name(form_, value, path_, room());
        switch (type.kind) {
        case Kind::any: return draw_untyped(value);
        case Kind::optional: return draw_optional(type, value);
        case Kind::variant: return draw_variant(type, value);
        case Kind::record: return draw_record(type, value);
        case Kind::list:
        case Kind::map: return draw_items(type, value);
        default: draw_control(form_, type, field_.options, value, path_, room());
        }
    }

private:
    [[nodiscard]] float room() const { return std::max(right_ - ImGui::GetCursorScreenPos().x, em(2)); }

    [[nodiscard]] Value first_for(const KeyPath& path, const TypeInfo& type) const {
        const Value own = form_.first ? form_.first(path) : Value();
        return own.is_null() ? first_value(type, field_.options) : own;
    }

    /// Null would not say that it is an entity.
    [[nodiscard]] Value another_entity() const {
        Workspace& workspace = form_.desk.workspace;
        for (const EntityId entity : workspace.scene().entities())
            if (workspace.index_of(entity) && !std::ranges::contains(workspace.selection, entity)) return entity.value;
        return {};
    }

    void draw_menu(const Origin& origin, bool is_own) const {
        if (!form_.origin || !ImGui::BeginPopupContextItem("menu")) return;
        label(describe(origin), colors::dim);
        ImGui::Separator();
        if (ImGui::MenuItem("Revert", nullptr, false, is_own && form_.revert && !field_.options.required))
            form_.revert(path_);
        if (ImGui::MenuItem("Apply to prefab", nullptr, false, is_own && form_.apply)) form_.apply(path_);
        ImGui::EndPopup();
    }

    /// Ends the line with a button that folds what follows.
    [[nodiscard]] bool is_unfolded(bool at_first) const {
        bool& is_open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("unfolded"), at_first);
        if (icon_button(is_open ? icons::down : icons::right, "Fold or unfold")) is_open = !is_open;
        return is_open;
    }

    void draw_untyped(const Value& value) {
        // A script's field with no default is most often for an entity.
        const bool is_entity = !value["$entity"].is_null() || (value.is_null() && path_.front() == Key("fields"));
        if (!is_entity) return draw(guess_type(field_.name, value), value);
        const auto set = [this](const KeyPath& path, const Value& id) {
            form_.set(path, id.is_null() ? Value() : Value(Value::Table{{"$entity", id}}));
        };
        draw_control({.desk = form_.desk, .set = set}, {.kind = Kind::entity}, {}, value["$entity"], path_, room());
    }

    void draw_optional(const TypeInfo& type, const Value& value) {
        // Text or a file has no value to start from, so nothing is written until one is given.
        const ImGuiID awaited = ImGui::GetID("awaited");
        ImGuiStorage& storage = *ImGui::GetStateStorage();
        if (!value.is_null() && storage.GetBool(awaited)) storage.SetBool(awaited, false);
        if (bool is_given = !value.is_null() || storage.GetBool(awaited); checkbox("##given", is_given)) {
            const Value first = is_given ? first_for(path_, type.element()) : Value();
            storage.SetBool(awaited, is_given && (first.is_null() || first == Value("")));
            if (!storage.GetBool(awaited)) form_.set(path_, first);
        }
        ImGui::SameLine(0, em(0.2f));
        if (!value.is_null() || storage.GetBool(awaited)) return draw(type.element(), value);
        ImGui::AlignTextToFramePadding();
        label(" not set", colors::dim);
    }

    void draw_variant(const TypeInfo& type, const Value& value) {
        const std::size_t index = Reader({}).pick_alternative(type, value).value_or(0);
        const TypeInfo& held = type.alternatives[index]();
        const bool is_record = held.kind == Kind::record;
        if (begin_choice("##kind", is_record ? name_of_alternative(held) : "", is_record ? room() : em(1.6f))) {
            for (const TypeGetter other : type.alternatives)
                if (choice(name_of_alternative(other()), &other() == &held) && &other() != &held)
                    form_.set(path_, other().kind == Kind::entity
                                         ? another_entity()
                                         : tag_alternative(type, other(), first_value(other(), field_.options)));
            ImGui::EndCombo();
        }
        if (is_record) return draw_inner_fields(held, value);
        ImGui::SameLine(0, em(0.2f));
        draw(held, value);
    }

    void draw_record(const TypeInfo& type, const Value& value) const {
        const bool is_open = is_unfolded(type.fields.size() <= 6);
        for (const char* key : {"name", "material", "form", "file"}) {
            if (value[key].text().empty()) continue;
            const Vec2 after(ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y);
            draw_text(value[key].text(), after, colors::text, right_ - after.x);
            break;
        }
        if (is_open) draw_inner_fields(type, value);
    }

    void draw_inner_fields(const TypeInfo& type, const Value& value) const {
        ImGui::Indent(em(0.7f));
        draw_fields(form_, type, scene::overlay(as_written(type.default_value()), value), path_);
        ImGui::Unindent(em(0.7f));
    }

    void draw_adding(const TypeInfo& type, const Value& value) const {
        const bool pressed = icon_button(icons::plus, "Add an item");
        if (draw_adding_by_name(form_, type, value, path_, pressed)) return;
        const Value::List& list = value.list();
        if (const Value all = pressed && list.empty() && form_.first ? form_.first(path_) : Value(); !all.is_null())
            form_.set(path_, all);
        else if (pressed && type.kind == Kind::list)
            form_.set(path_ + KeyPath{list.size()},
                      with_own_name(list.empty() ? first_value(type.element()) : list.back(), list));
        if (pressed && type.kind == Kind::map) ImGui::OpenPopup("key");
        if (!ImGui::BeginPopup("key")) return;
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        if (const auto key = edited_text("##key", "", "Its name")) {
            form_.set(path_ + KeyPath{*key}, first_value(type.element()));
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }

    void draw_items(const TypeInfo& type, const Value& value) const {
        const std::size_t count = value.list().size() + value.table().size();
        const bool is_open = is_unfolded(count <= 8);
        ImGui::SameLine(0, 0);
        ImGui::AlignTextToFramePadding();
        label(fmt::format("{} item{}", count, count == 1 ? "" : "s"), colors::dim);
        if (type.count == 0) {
            align_right(1);
            draw_adding(type, value);
        }
        ImGui::Indent(em(0.7f));
        for (std::size_t i = 0; i < count && is_open; ++i) draw_item(type, value, i);
        ImGui::Unindent(em(0.7f));
    }

    void draw_item(const TypeInfo& type, const Value& all, std::size_t index) const {
        const bool is_list = !all.list().empty();
        const std::string name = is_list ? fmt::to_string(index + 1) : all.table()[index].first;
        const FieldInfo field{.name = name, .options = field_.options};
        const KeyPath path = path_ + KeyPath{is_list ? Key(index) : Key(name)};
        ImGui::PushID(static_cast<int>(index));
        Row row(form_, field, path);
        if (type.count == 0 && icon_button(icons::cross, "Remove this item")) {
            Value fewer = all;
            removal(fewer, {path.back()})->apply(fewer);
            form_.set(path_, fewer);
        }
        if (type.count == 0) ImGui::SameLine(0, 0);
        row.draw(type.element(), is_list ? all.at(index) : all[name]);
        ImGui::PopID();
    }

    const Form& form_;
    const FieldInfo& field_;
    const KeyPath& path_;
    float right_;
};

}  // namespace

ImU32 color_of(Origin::Source source) {
    return source == Origin::Source::scene    ? colors::accent
           : source == Origin::Source::prefab ? colors::prefab
                                              : colors::dim;
}

std::string title_of(std::string_view name) {
    if (name == "ik") return "IK";
    if (name.ends_with("2d") && name.size() > 2) return title_of(name.substr(0, name.size() - 2)) + " 2D";
    std::string title(name);
    std::ranges::replace(title, '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

Value first_value(const TypeInfo& type, const FieldOptions& options) {
    const double number = std::clamp(1.0, options.min, options.max);
    switch (type.kind) {
    case Kind::boolean: return false;
    case Kind::integer:
    case Kind::number:
    case Kind::any: return std::llround(number) == 1 ? Value(1) : Value(number);
    case Kind::text: return "";
    case Kind::vector: return Value::List(type.count, number);
    case Kind::color: return Value::List(3, 1);
    case Kind::choice: return type.choices.front();
    case Kind::list: return Value::List(type.count, type.count > 0 ? first_value(type.element(), options) : Value());
    case Kind::variant:
        return tag_alternative(type, type.alternatives.front()(), first_value(type.alternatives.front()(), options));
    case Kind::record:
    case Kind::map: break;
    default: return {};
    }
    Value required = Value::Table();
    for (const FieldInfo& field : type.fields)
        if (field.options.required) required.entry(field.name) = first_value(field.type(), field.options);
    return required;
}

void draw_field(const Form& form, const FieldInfo& field, const Value& value, const KeyPath& path) {
    ImGui::PushID(std::string(field.name).c_str());
    ImGui::BeginDisabled(field.options.read_only);
    Row(form, field, path).draw(field.type(), value);
    ImGui::EndDisabled();
    ImGui::PopID();
}

void draw_fields(const Form& form, const TypeInfo& record, const Value& value, const KeyPath& path) {
    for (const FieldInfo& field : record.fields) {
        const bool is_hidden =
            path.empty() && (!matches(field.name, form.search) || std::ranges::contains(form.hidden, field.name));
        // What the engine sets has a value only while the game runs.
        const bool is_shown = field.options.read_only ? !value[field.name].is_null() : field.options.saved;
        if (!is_shown || is_hidden) continue;
        std::optional<Form> named;
        if (const FieldNaming naming = naming_of(record, field.name); naming != form.naming)
            named.emplace(form).naming = naming;
        draw_field(named ? *named : form, field, value[field.name], path + KeyPath{std::string(field.name)});
    }
}

Form document_form(Desk& desk, const Place& place, const Value& whole) {
    Documents& documents = desk.workspace.documents;
    return {.desk = desk,
            .set =
                [&documents, place, whole](const KeyPath& path, const Value& value) {
                    documents.history.name_step("Change " + to_string(path));
                    write_override(documents, place, whole, path, value);
                },
            .origin =
                [&documents, place](const KeyPath& path) {
                    const bool is_written = find_at(**documents.get(place.file), place.path + path) != nullptr;
                    return is_written ? Origin{Origin::Source::scene, place.file} : Origin();
                },
            .revert =
                [&documents, place](const KeyPath& path) {
                    documents.history.name_step("Revert " + to_string(path));
                    // Nothing lies under a document's list, so one field of an item can go by itself.
                    if (std::ranges::any_of(path, [](const Key& key) { return key.index() == 1; }))
                        documents.remove(place.file, place.path + path);
                    else
                        remove_override(documents, place, path);
                }};
}

}  // namespace chamfer::editor
