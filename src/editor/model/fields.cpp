#include "editor/model/fields.hpp"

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

Place place_within(Workspace& workspace, const Layer& layer, const std::string& component) {
    Place place = place_of(workspace, layer);
    place.path.emplace_back(component);
    return place;
}

/// An override names a prefab's entities by their ids, so each prefab on the way has to be saved with those.
void pin_prefab_ids(Documents& documents, std::span<const HeldLayer> layers) {
    for (const auto& [layer, held] : layers)
        if (layer.instance && !layers.front().first.inner.empty()) documents.pin_ids(layer.file);
}

/// Removes the overrides on the way to a layer that have nothing left in them.
void prune_overrides(Workspace& workspace, const Layer& layer) {
    Place place = place_of(workspace, layer);
    for (std::size_t i = 0; i < layer.inner.size(); ++i, place.path.pop_back())
        if (value_at_path(**workspace.documents.get(place.file), place.path) == Value(Value::Table()))
            workspace.documents.remove(place.file, place.path);
}

void revert_in_layer(Workspace& workspace, std::span<const HeldLayer> layers, std::size_t index,
                     const std::string& component, const KeyPath& path, bool stays_below) {
    const Place place = place_within(workspace, layers[index].first, component);
    remove_override(workspace.documents, place, path);
    if (value_at_path(**workspace.documents.get(place.file), place.path) == Value(Value::Table()) &&
        (component == "transform" || stays_below))
        workspace.documents.remove(place.file, place.path);
    prune_overrides(workspace, layers[index].first);
}

bool is_given_below(std::span<const HeldLayer> layers, std::size_t index, const std::string& component) {
    return std::ranges::any_of(layers.subspan(index + 1),
                               [&](const HeldLayer& layer) { return !(*layer.second)[component].is_null(); });
}

/// `changed` is the whole component, with the value in it.
Result<> write_in_layer(Workspace& workspace, std::span<const HeldLayer> layers, std::size_t index,
                        const std::string& component, const Value& changed, const KeyPath& path) {
    const KeyPath field = up_to_list(path);
    Value part = with_value(Value::Table(), KeyPath{component} + field, value_at_path(changed, field));
    TRY(localise_references(workspace, layers[index].first, part));
    pin_prefab_ids(workspace.documents, layers);
    write_override(workspace.documents, place_within(workspace, layers[index].first, component), changed, field,
                   value_at_path(part[component], field));
    return {};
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
    const bool is_written = workspace.is_editable(entity);
    if (workspace.scene().exists(entity) && (workspace.is_playing() || !is_written)) {
        const void* running = workspace.scene().find(entity, **pool);
        return running != nullptr ? running_component(workspace, **pool, running) : Value();
    }
    const Value own = whole_entity(workspace, entity)[component];
    if (!is_written || (own.is_null() && component != "transform")) return {};
    const Value defaults = as_written((*pool)->type.default_value());
    Value fields = own.table().empty() ? defaults : scene::overlay(defaults, own);
    return with_declared_fields(workspace, **pool, fields, own);
}

Origin origin_of(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path) {
    const std::vector<HeldLayer> layers = layers_of(workspace, entity);
    if (layers.empty()) return {Origin::Source::game};
    const KeyPath inner = KeyPath{component} + up_to_list(path);
    const std::size_t edited = edited_layer(workspace, layers, component);
    for (std::size_t i = 0; i < layers.size(); ++i)
        if (find_at(*layers[i].second, inner) != nullptr)
            return {i <= edited ? Origin::Source::scene : Origin::Source::prefab, layers[i].first.file};
    const Result<scene::ComponentPool*> pool = workspace.scene().pool(component);
    if (!pool || !(*pool)->declared || path.size() < 2) return {};
    return {.file = whole_entity(workspace, entity)[component][(*pool)->declared->file].text()};
}

Result<> set_field(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path,
                   const Value& value) {
    const Value whole = component_of(workspace, entity, component);
    const Value* old = find_at(whole, path);
    if (whole.is_null() || (old != nullptr && *old == value)) return {};
    scene::ComponentPool& pool = *TRY(workspace.scene().pool(component));
    const Value changed = with_value(whole, path, value);
    const auto& name = std::get<std::string>(path.front());
    const std::vector<HeldLayer> layers = layers_of(workspace, entity);
    if (!workspace.replay_file().empty()) return fail("a recorded run cannot be changed", "stop it first");
    if (layers.empty() && !workspace.is_playing())
        return fail("this entity is made by Lua, and is not saved", "change it there, or while playing");
    if (layers.empty()) return tune_running(workspace, entity, pool, changed, name);

    // A component that is broken already must be open to the edits that mend it.
    const Value own = scene::overlay(Value::Table(), whole_entity(workspace, entity)[component]);
    const Result<> checked = check_component(workspace, pool, with_value(own, {name}, changed[name]));
    if (!checked && (own.is_null() || check_component(workspace, pool, own))) return checked;

    const std::uint64_t revision = workspace.documents.revision();
    workspace.documents.history.name_step("Change " + std::get<std::string>(up_to_list(path).back()));
    const std::size_t edited = edited_layer(workspace, layers, component);
    TRY(write_in_layer(workspace, layers, edited, component, changed, path));
    // The scene's override would hide the change.
    if (edited > 0) revert_in_layer(workspace, layers, 0, component, path, true);
    // The game may have moved away from the very value that is written.
    const bool is_unnoticed = workspace.is_playing() && revision == workspace.documents.revision();
    return is_unnoticed ? tune_running(workspace, entity, pool, changed, name) : Result<>();
}

void revert_field(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path) {
    const std::vector<HeldLayer> layers = layers_of(workspace, entity);
    const auto last = layers.begin() + std::min(edited_layer(workspace, layers, component) + 1, layers.size());
    const auto holder = std::find_if(layers.begin(), last, [&](const HeldLayer& layer) {
        return find_at((*layer.second)[component], up_to_list(path)) != nullptr;
    });
    if (holder == last) return;
    const std::size_t index = holder - layers.begin();
    workspace.documents.history.name_step("Revert " + to_string(up_to_list(path)));
    revert_in_layer(workspace, layers, index, component, path, is_given_below(layers, index, component));
}

Result<> apply_to_prefab(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path) {
    const std::vector<HeldLayer> layers = layers_of(workspace, entity);
    const KeyPath field = up_to_list(path);
    const std::size_t from =
        std::ranges::find_if(
            layers, [&](const HeldLayer& layer) { return find_at((*layer.second)[component], field) != nullptr; }) -
        layers.begin();
    if (layers.size() < 2) return fail("this entity has no prefab", "make one from it first");
    if (from + 1 >= layers.size() || from > edited_layer(workspace, layers, component)) return {};
    TRY(write_in_layer(workspace, layers, from + 1, component, whole_entity(workspace, entity)[component], field));
    revert_in_layer(workspace, layers, from, component, field, true);
    workspace.documents.history.name_step("Apply to " + layers[from + 1].first.file);
    return {};
}

void add_component(Workspace& workspace, EntityId entity, const std::string& component, const Value& fields) {
    const std::vector<HeldLayer> layers = layers_of(workspace, entity);
    if (layers.empty()) return;
    const Place place = place_within(workspace, layers[edited_layer(workspace, layers, component)].first, component);
    pin_prefab_ids(workspace.documents, layers);
    workspace.documents.history.name_step("Add " + component);
    workspace.documents.set(place.file, place.path, fields);
}

void remove_component(Workspace& workspace, EntityId entity, const std::string& component) {
    const std::vector<HeldLayer> layers = layers_of(workspace, entity);
    if (layers.empty()) return;
    Documents& documents = workspace.documents;
    const std::size_t edited = edited_layer(workspace, layers, component);
    const bool must_hide = is_given_below(layers, edited, component);
    pin_prefab_ids(documents, layers);
    documents.history.name_step("Remove " + component);
    for (const std::size_t index : {0UZ, edited}) {
        const Place place = place_within(workspace, layers[index].first, component);
        documents.remove(place.file, place.path);
        prune_overrides(workspace, layers[index].first);
    }
    // Null hides what the prefab gives.
    if (const Place place = place_within(workspace, layers[edited].first, component); must_hide)
        documents.set(place.file, place.path, {});
}

void rename_entity(Workspace& workspace, EntityId entity, const std::string& name) {
    const std::vector<HeldLayer> layers = layers_of(workspace, entity);
    if (layers.empty()) return;
    const Place place = place_within(workspace, layers[edited_layer(workspace, layers, "name")].first, "name");
    pin_prefab_ids(workspace.documents, layers);
    workspace.documents.history.name_step("Rename");
    workspace.documents.set(place.file, place.path, name);
}

}  // namespace chamfer::editor
