#include "editor/model/fields.hpp"

#include "editor/model/prefabs.hpp"
#include "reflect/versioned.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::editor {
namespace {

/// A list is overridden as a whole.
KeyPath up_to_list(const KeyPath& path) {
    return {path.begin(), std::ranges::find_if(path, [](const Key& key) { return key.index() == 1; })};
}

Value with_value(Value whole, const KeyPath& path, const Value& value) {
    setting(whole, path, value).apply(whole);
    return whole;
}

Place place_of(Workspace& workspace, std::size_t index, const std::string& component) {
    return {workspace.documents.scene_file(), {"entities", index, component}};
}

/// A script takes a list for a field that it declares as a vec3. Nothing but its wrapping marks an entity.
Value script_value(const Value& value) {
    return value.get<EntityId>() != nullptr ? *to_stored(value) : as_written(value);
}

/// Fills in the values that a component's file declares: the defaults, with those of `held` over them.
Value with_declared_fields(Workspace& workspace, const scene::ComponentPool& pool, Value component, const Value& held) {
    if (!pool.declared) return component;
    const Value own = from_stored(held[pool.declared->values]);
    Value fields = Value::Table();
    const Value declared = declared_fields(workspace, component[pool.declared->file].text());
    for (const auto& [name, field] : declared.table()) fields.entry(name) = script_value(field["default"]);
    for (const auto& [name, value] : own.table()) fields.entry(name) = script_value(value);
    component.entry(pool.declared->values) = std::move(fields);
    return component;
}

Value running_component(Workspace& workspace, const scene::ComponentPool& pool, const void* component) {
    if (pool.declared) std::ignore = workspace.scene().announce_saving();  // Its values are in Lua.
    Value fields = Value::Table();
    for (const FieldInfo& field : pool.type.fields) fields.entry(field.name) = field.type().write(field.in(component));
    return with_declared_fields(workspace, pool, as_written(fields), fields);
}

Result<> check_component(Workspace& workspace, scene::ComponentPool& pool, const Value& fields) {
    std::vector<UnknownField> unknown;
    Reader reader({.place = pool.name, .load = workspace.game().assets.loader(), .unknown = &unknown});
    return pool.put({}, {}, [&](void* component) { return reader.read(pool.type, fields, component); });
}

Result<> tune_running(Workspace& workspace, EntityId entity, scene::ComponentPool& pool, const Value& fields,
                      const std::string& name) {
    void* component = workspace.scene().find(entity, pool);
    const FieldInfo* field = pool.type.field(name);
    if (component == nullptr || field == nullptr) return {};
    TRY(Reader({.place = pool.name, .load = workspace.game().assets.loader()})
            .read_field(*field, from_stored(fields[name]), component));
    workspace.touch();
    return workspace.scene().announce_change(entity, pool, name);
}

}  // namespace

void write_override(Documents& documents, const Place& place, const Value& whole, const KeyPath& path,
                    const Value& value) {
    const KeyPath written = up_to_list(path);
    const Value changed = with_value(whole, path, value);
    // One of several types has to say which it is.
    for (KeyPath outer = written; outer.size() > 1;) {
        outer.pop_back();
        const KeyPath tag = outer + KeyPath{"type"};
        if (const Value* type = find_at(changed, tag)) documents.set(place.file, place.path + tag, *type);
    }
    documents.set(place.file, place.path + written, value_at_path(changed, written));
}

void remove_override(Documents& documents, const Place& place, const KeyPath& path) {
    const Result<const Value*> contents = documents.get(place.file);
    for (KeyPath part = up_to_list(path); contents && !part.empty();) {
        documents.remove(place.file, place.path + part);
        part.pop_back();
        if (!value_at_path(**contents, place.path + part).table().empty()) break;
    }
}

Value declared_fields(Workspace& workspace, const std::string& source) {
    Value fields = source.empty() ? Value() : workspace.stage().script_fields(source);
    if (auto* table = fields.get<Value::Table>()) std::ranges::sort(*table, {}, &Value::Table::value_type::first);
    return fields;
}

Value component_of(Workspace& workspace, EntityId entity, const std::string& component) {
    const Result<scene::ComponentPool*> pool = workspace.scene().pool(component);
    if (!pool) return {};
    const bool is_written = workspace.index_of(entity).has_value();
    if (workspace.scene().exists(entity) && (workspace.is_playing() || !is_written)) {
        const void* running = workspace.scene().find(entity, **pool);
        return running != nullptr ? running_component(workspace, **pool, running) : Value();
    }
    const Value own = with_prefabs(workspace.documents, workspace.written(entity))[component];
    if (!is_written || (own.is_null() && component != "transform")) return {};
    const Value defaults = as_written((*pool)->type.default_value());
    Value fields = own.table().empty() ? defaults : scene::overlay(defaults, own);
    return with_declared_fields(workspace, **pool, fields, own);
}

Origin origin_of(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path) {
    const Value& written = workspace.written(entity);
    if (written.is_null()) return {Origin::Source::game};
    const KeyPath inner = KeyPath{component} + up_to_list(path);
    if (find_at(written, inner) != nullptr) return {Origin::Source::scene, workspace.documents.scene_file()};
    for (const PrefabRoot& root : prefab_chain(workspace.documents, written))
        if (find_at(*root.entity, inner) != nullptr) return {Origin::Source::prefab, root.file};
    const Result<scene::ComponentPool*> pool = workspace.scene().pool(component);
    if (!pool || !(*pool)->declared || path.size() < 2) return {};
    return {.file = with_prefabs(workspace.documents, written)[component][(*pool)->declared->file].text()};
}

Result<> set_field(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path,
                   const Value& value) {
    const Value whole = component_of(workspace, entity, component);
    const Value* old = find_at(whole, path);
    if (whole.is_null() || (old != nullptr && *old == value)) return {};
    scene::ComponentPool& pool = *TRY(workspace.scene().pool(component));
    const Value changed = with_value(whole, path, value);
    const auto& name = std::get<std::string>(path.front());
    const auto index = workspace.index_of(entity);
    if (!index && !workspace.is_playing())
        return fail("this entity is made by Lua or a prefab, and is not saved", "change it there, or while playing");
    if (!index) return tune_running(workspace, entity, pool, changed, name);

    // A component that is broken already must be open to the edits that mend it.
    const Value own =
        scene::overlay(Value::Table(), with_prefabs(workspace.documents, workspace.written(entity))[component]);
    const Result<> checked = check_component(workspace, pool, with_value(own, {name}, changed[name]));
    if (!checked && (own.is_null() || check_component(workspace, pool, own))) return checked;

    const std::uint64_t revision = workspace.documents.revision();
    workspace.documents.history.name_step("Change " + std::get<std::string>(up_to_list(path).back()));
    write_override(workspace.documents, place_of(workspace, *index, component), whole, path, value);
    // The game may have moved away from the very value that is written.
    const bool is_unnoticed = workspace.is_playing() && revision == workspace.documents.revision();
    return is_unnoticed ? tune_running(workspace, entity, pool, changed, name) : Result<>();
}

void revert_field(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path) {
    const auto index = workspace.index_of(entity);
    if (!index) return;
    Documents& documents = workspace.documents;
    const Place place = place_of(workspace, *index, component);
    documents.history.name_step("Revert " + to_string(up_to_list(path)));
    remove_override(documents, place, path);
    const auto gives_it = [&](const PrefabRoot& root) { return !(*root.entity)[component].is_null(); };
    const Value& written = workspace.written(entity);
    if (written[component] == Value(Value::Table()) &&
        (component == "transform" || std::ranges::any_of(prefab_chain(documents, written), gives_it)))
        documents.remove(place.file, place.path);
}

Result<> apply_to_prefab(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path) {
    const std::vector<PrefabRoot> chain = prefab_chain(workspace.documents, workspace.written(entity));
    if (chain.empty()) return fail("this entity has no prefab", "make one from it first");
    const KeyPath field = up_to_list(path);
    const Value own = workspace.written(entity)[component];
    if (find_at(own, field) == nullptr) return {};
    write_override(workspace.documents, {chain.front().file, {"entities", 0UZ, component}}, own, field,
                   value_at_path(own, field));
    revert_field(workspace, entity, component, field);
    workspace.documents.history.name_step("Apply to " + chain.front().file);
    return {};
}

void add_component(Workspace& workspace, EntityId entity, const std::string& component, const Value& fields) {
    const auto index = workspace.index_of(entity);
    if (!index) return;
    const Place place = place_of(workspace, *index, component);
    workspace.documents.history.name_step("Add " + component);
    workspace.documents.set(place.file, place.path, fields);
}

void remove_component(Workspace& workspace, EntityId entity, const std::string& component) {
    const auto index = workspace.index_of(entity);
    if (!index) return;
    Documents& documents = workspace.documents;
    const Place place = place_of(workspace, *index, component);
    documents.history.name_step("Remove " + component);
    documents.remove(place.file, place.path);
    // Null hides what the prefab gives.
    if (!with_prefabs(documents, workspace.written(entity))[component].is_null())
        documents.set(place.file, place.path, {});
}

}  // namespace chamfer::editor
