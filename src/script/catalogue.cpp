#include "script/catalogue.hpp"

#include <fmt/ranges.h>

#include "core/text.hpp"
#include "reflect/json.hpp"
#include "scene/scene.hpp"

namespace chamfer::script {
namespace {

std::string grouped(const std::string& type) {
    return type.find_first_of("|?") == std::string::npos ? type : fmt::format("({})", type);
}

std::string limits_of(const FieldOptions& options) {
    std::string text;
    if (std::isfinite(options.min) && std::isfinite(options.max))
        text = fmt::format(" From {:.7g} to {:.7g}", options.min, options.max);
    else if (std::isfinite(options.min) || std::isfinite(options.max))
        text = std::isfinite(options.min) ? fmt::format(" At least {:.7g}", options.min)
                                          : fmt::format(" At most {:.7g}", options.max);
    if (!options.unit.empty()) text += fmt::format("{} {}", text.empty() ? " In" : "", options.unit);
    return text + (text.empty() ? "" : ".") + (options.read_only ? " Read-only." : "");
}

/// Short defaults only: a record's are listed with its own fields.
std::string initial_text(const Value& initial) {
    const std::string text(trim(to_json(initial)));
    return text.contains('\n') || text == "null" || text == "\"\"" || text == "[]" || text == "{}" ? "" : text;
}

}  // namespace

Catalogue::Catalogue(const Api& api, const scene::Scene& scene, const TypeInfo& settings) : api_(api) {
    add_entity(scene);
    for (const Module& module : api.modules())
        add_members(entries.emplace_back(Role::module, std::string(module.name), "", std::string(module.doc)), module,
                    false);
    Entry& file = entries.emplace_back(Role::settings, "game.json", "", "Optional, in the game's folder.");
    for (const FieldInfo& field : settings.fields)
        file.members.push_back(describe(field, settings.default_value()[field.name]));
    add_members(file, api.settings, false);
}

void Catalogue::add_entity(const scene::Scene& scene) {
    Entry& entity = entries.emplace_back(Role::type, "Entity", "", std::string(api_.entity.doc));
    entity.has_input_form = true;
    entity.members = {{"id", "integer", "", "Stable, and saved with it."},
                      {"alive", "boolean", "", "False once it is destroyed; any other use is then an error."},
                      {"name", "string", "string", "For scene.find."},
                      {"parent", "Entity?", "Entity", "Its transform is measured from this one's."},
                      {"prefab", "nil", "string", "When spawning: a prefab file whose root this starts as."},
                      {"overrides", "nil", "table<string, table>",
                       "When spawning: components for the prefab's other entities, by their names."}};
    for (const auto& pool : scene.pools()) {
        const std::string type = add_type(pool->type);
        Entry& component = *std::ranges::find(entries, type, &Entry::name);
        component.role = Role::component;
        component.heading = pool->name;
        entity.members.push_back(
            {pool->name, pool->declared ? "table<string, any>" : type, type + ".Input", "A component."});
    }
    add_members(entity, api_.entity, true);
}

void Catalogue::add_members(Entry& entry, const Module& module, bool has_self) {
    for (const Declaration& declared : module.declarations)
        entry.members.push_back(
            {std::string(declared.name), std::string(declared.lua_type), "", std::string(declared.doc)});
    for (const Property& property : module.properties) entry.members.push_back(describe(property.holder.fields[0], {}));
    for (const Function& function : module.functions) entry.functions.push_back(describe(function, has_self));
}

std::string Catalogue::add_type(const TypeInfo& type) {
    std::string name(type.name);
    for (const auto& [known, known_name] : names_) {
        if (known->name == type.name && known->field_names() == type.field_names()) return known_name;
        if (known_name == name) name += "2";
    }
    names_.emplace_back(&type, name);
    Entry& entry = entries.emplace_back(Role::type, name, "", std::string(type.doc));
    entry.has_input_form = type.kind == Kind::record;
    const Value defaults = type.default_value != nullptr ? type.default_value() : Value();
    for (const FieldInfo& field : type.fields) entry.members.push_back(describe(field, defaults[field.name]));
    for (const Function& method : type.methods) entry.functions.push_back(describe(method, false));
    if (const Module* extra = api_.extra_methods(type)) add_members(entry, *extra, true);
    return name;
}

std::string Catalogue::name_of(const TypeInfo& type, bool as_input) {
    std::vector<std::string> parts;
    switch (type.kind) {
    case Kind::boolean: return "boolean";
    case Kind::integer: return "integer";
    case Kind::number: return "number";
    case Kind::text: return "string";
    case Kind::entity: return "Entity";
    case Kind::color: return "number[]";
    case Kind::vector: return type.count != 3 ? "number[]" : as_input ? "vec3|number[]" : "vec3";
    case Kind::any: return type.name.empty() ? "any" : std::string(type.name);
    case Kind::choice: return fmt::format("\"{}\"", fmt::join(type.choices, "\"|\""));
    case Kind::list: return grouped(name_of(type.element(), as_input)) + "[]";
    case Kind::map: return fmt::format("table<string, {}>", name_of(type.element(), as_input));
    case Kind::optional:
        return as_input ? name_of(type.element(), true) : grouped(name_of(type.element(), false)) + "?";
    case Kind::record: return add_type(type) + (as_input ? ".Input" : "");
    case Kind::object:
        if (type.name == "Callback") return "function";
        return add_type(type) + (as_input ? "|string" : "");
    case Kind::variant: break;
    }
    for (const TypeGetter getter : type.alternatives) {
        const TypeInfo& one = getter();
        parts.push_back(name_of(one, as_input));
        const Value tagged = one.kind == Kind::record ? tag_alternative(type, one, Value::Table()) : Value();
        if (tagged.table().empty()) continue;
        std::vector<Member>& members = std::ranges::find(entries, add_type(one), &Entry::name)->members;
        const std::string tag = fmt::format("\"{}\"", one.tag);
        if (members.empty() || members[0].type != tag)
            members.insert(members.begin(), {std::string(one.tag_key), tag, tag, "Which kind this is."});
    }
    return fmt::to_string(fmt::join(parts, "|"));
}

Catalogue::Member Catalogue::describe(const FieldInfo& field, const Value& initial) {
    const TypeInfo& type = field.type();
    return {.name = std::string(field.name),
            .type = name_of(type, false),
            .input_type = field.options.read_only ? "" : name_of(type, true),
            .doc = std::string(field.doc) + limits_of(field.options),
            .initial = field.options.required ? "" : initial_text(initial),
            .is_required = field.options.required};
}

Catalogue::Signature Catalogue::describe(const Function& function, bool has_self) {
    Signature signature{std::string(function.name), std::string(function.doc)};
    std::vector<std::string> names;
    for (const auto part : std::views::split(function.parameter_names, ','))
        names.emplace_back(trim(std::string_view(part)));
    if (has_self && names.size() < function.parameters.size()) names.insert(names.begin(), "self");
    for (std::size_t i = has_self ? 1 : 0; i < function.parameters.size(); ++i) {
        const TypeInfo& type = function.parameters[i]();
        const bool needs_fields =
            std::ranges::any_of(type.fields, [](const FieldInfo& field) { return field.options.required; });
        const bool is_optional = type.kind == Kind::optional || (type.kind == Kind::record && !needs_fields);
        signature.parameters.push_back(
            {.name = names.at(i), .input_type = name_of(type, true), .is_required = !is_optional});
    }
    for (const TypeGetter result : function.results)
        signature.results.push_back(name_of(result(), false) + (function.may_give_nothing ? "?" : ""));
    return signature;
}

}  // namespace chamfer::script
