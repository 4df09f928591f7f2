#include "editor/ui/name_choice.hpp"

#include "core/text.hpp"
#include "editor/ui/controls.hpp"

namespace chamfer::editor {
namespace {

constexpr std::size_t names_without_search = 12;

EntityId named_entity(const Form& form) {
    return form.desk.workspace.selection.empty() ? EntityId() : form.desk.workspace.selection.back();
}

std::optional<std::string> first_name(const Form& form, Names which) {
    const std::vector<std::string> names = list_names(form.desk.workspace, which, named_entity(form));
    if (!names.empty()) return names.front();
    form.desk.tell(std::string(lack_of(which)), true);
    return std::nullopt;
}

bool needs_a_name(const TypeInfo& record, const FieldInfo& field) {
    const TypeInfo& type = field.type();
    if (type.kind == Kind::list && field.options.required)
        return std::ranges::any_of(type.element().fields,
                                   [&](const FieldInfo& inner) { return needs_a_name(type.element(), inner); });
    const FieldNaming naming = naming_of(record, field.name);
    return type.kind == Kind::text && naming.values != Names::none && !naming.may_be_empty;
}

/// What has to name something starts with the first there is. Nothing if there is none.
std::optional<Value> first_named_value(const Form& form, const TypeInfo& type, Names which) {
    if (type.kind == Kind::text && which != Names::none)
        return first_name(form, which).transform([](const std::string& name) { return Value(name); });
    Value value = first_value(type);
    for (const FieldInfo& field : type.fields) {
        if (!needs_a_name(type, field)) continue;
        const bool is_list = field.type().kind == Kind::list;
        const auto part = first_named_value(form, is_list ? field.type().element() : field.type(),
                                            naming_of(type, field.name).values);
        if (!part) return std::nullopt;
        value.entry(field.name) = is_list ? Value(Value::List(1, *part)) : *part;
    }
    return value;
}

}  // namespace

Value with_own_name(Value item, const Value::List& others) {
    if (item["name"].get<std::string>() == nullptr) return item;
    const std::string stem = item["name"].text().empty() ? "new" : item["name"].text();
    std::string name = stem;
    const auto is_taken = [&](const Value& other) { return other["name"].text() == name; };
    for (int number = 2; std::ranges::any_of(others, is_taken); ++number) name = fmt::format("{} {}", stem, number);
    item.entry("name") = name;
    return item;
}

std::optional<std::string> pick_name(Desk& desk, std::span<const std::string> names, std::string_view chosen) {
    std::string& search = desk.popup_search;
    if (ImGui::IsWindowAppearing()) search.clear();
    if (names.size() > names_without_search) {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x, em(10)));
        input_text("##search", search, "Find");
    }
    const bool takes_best = !search.empty() && ImGui::IsKeyPressed(ImGuiKey_Enter);
    auto best = std::ranges::find(names, to_lower(search), [](const std::string& name) { return to_lower(name); });
    if (best == names.end())
        best = std::ranges::find_if(names, [&](const std::string& name) { return matches(name, search); });
    std::optional<std::string> picked;
    for (int index = 0; const std::string& name : names) {
        if (!matches(name, search)) continue;
        ImGui::PushID(index++);
        if (choice(name, search.empty() ? name == chosen : name == *best) || (takes_best && name == *best))
            picked = name;
        ImGui::PopID();
    }
    if (picked) ImGui::CloseCurrentPopup();
    return picked;
}

std::optional<std::string> name_choice(const char* id, Desk& desk, Names which, EntityId entity,
                                       std::string_view chosen, float width, bool may_be_empty) {
    if (!begin_choice(id, chosen.empty() ? "none" : chosen, width)) return std::nullopt;
    const std::vector<std::string> names = list_names(desk.workspace, which, entity);
    const bool is_emptied = may_be_empty && choice("none", chosen.empty());
    std::optional<std::string> picked = pick_name(desk, names, chosen);
    if (names.empty()) label(lack_of(which), colors::dim);
    ImGui::EndCombo();
    if (is_emptied) picked = "";
    return picked;
}

void draw_name(const Form& form, const Value& value, const KeyPath& path, float width) {
    const std::string shown = form.is_mixed && form.is_mixed(path) ? "—" : value.text();
    if (const auto name = name_choice("##name", form.desk, form.naming.values, named_entity(form), shown, width,
                                      form.naming.may_be_empty))
        form.set(path, *name);
}

bool draw_adding_by_name(const Form& form, const TypeInfo& type, const Value& all, const KeyPath& path, bool pressed) {
    const TypeInfo& item = type.element();
    const bool is_list = type.kind == Kind::list;
    const KeyPath next = path + KeyPath{all.list().size()};
    if (is_list &&
        std::ranges::any_of(item.fields, [&](const FieldInfo& field) { return needs_a_name(item, field); })) {
        if (const auto first = pressed ? first_named_value(form, item, Names::none) : std::nullopt)
            form.set(next, with_own_name(*first, all.list()));
        return true;
    }
    const Names which = is_list ? form.naming.values : form.naming.keys;
    if (which == Names::none) return false;
    if (pressed) ImGui::OpenPopup("names");
    ImGui::SetNextWindowSizeConstraints({0, 0}, {em(30), em(26)});
    if (!ImGui::BeginPopup("names")) return true;
    std::vector<std::string> names = list_names(form.desk.workspace, which, named_entity(form));
    const bool has_none = names.empty();
    std::erase_if(names, [&](const std::string& name) {
        return !all[name].is_null() || std::ranges::contains(all.list(), Value(name));
    });
    if (names.empty()) label(has_none ? lack_of(which) : "All are listed already.", colors::dim);
    if (const auto name = pick_name(form.desk, names); name && is_list)
        form.set(next, *name);
    else if (const auto first = name ? first_named_value(form, item, form.naming.values) : std::nullopt)
        form.set(path + KeyPath{*name}, *first);
    ImGui::EndPopup();
    return true;
}

}  // namespace chamfer::editor
