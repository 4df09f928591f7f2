#include "scene/scene_patch.hpp"

#include "core/log.hpp"
#include "scene/asset_library.hpp"
#include "scene/level.hpp"
#include "scene/scene_file.hpp"
#include "voxel/world.hpp"

namespace chamfer::scene {
namespace {

Result<Value> prefab_root(const AssetLibrary& assets, const std::string& prefab, int depth) {
    const std::string file = assets.path_of(prefab);
    if (depth >= max_prefab_depth)
        return fail(
            {.file = file, .cause = "prefabs are nested too deep", .remedy = "look for one that contains itself"});
    Value root = TRY(read_scene_file(file))["entities"].at(0);
    if (const std::string& inner = root["prefab"].text(); !inner.empty())
        root = overlay(TRY(prefab_root(assets, inner, depth + 1)), root);
    for (const char* key : {"id", "parent", "prefab", "overrides"}) root.erase(key);
    return root;
}

std::map<EntityId, const Value*> by_id(const Value& contents) {
    std::map<EntityId, const Value*> entities;
    for (const Value& entity : contents["entities"].list()) entities[id_of(entity)] = &entity;
    entities.erase(EntityId());
    return entities;
}

Result<> patch_component(Scene& scene, EntityId entity, ComponentPool& pool, const Value& before, const Value& after,
                         const ReadOptions& options) {
    if (after.is_null() && !pool.holds<Transform>()) {
        scene.remove(entity, pool);
        return {};
    }
    void* component = scene.find(entity, pool);
    if (component == nullptr || (pool.declared && before[pool.declared->file] != after[pool.declared->file])) {
        TRY(scene.put(entity, pool, after, options));
        return scene.announce(entity, pool);
    }
    if (pool.declared) TRY(scene.announce_saving());  // Its present values are in Lua.
    const Value defaults = pool.type.default_value();
    for (const FieldInfo& field : pool.type.fields) {
        const Value& old = before[field.name];
        const Value& wanted = after[field.name];
        if (old == wanted) continue;
        Value whole = wanted.is_null() ? defaults[field.name] : overlay(defaults[field.name], wanted);
        if (pool.declared) {
            whole = field.type().write(field.in(component));
            for (const auto& [key, value] : old.table())
                if (wanted[key].is_null()) whole.erase(key);
            for (const auto& [key, value] : wanted.table())
                if (old[key] != value) whole.entry(key) = value;
        }
        TRY(Reader(options).read_field(field, whole, component));
        TRY(scene.announce_change(entity, pool, field.name));
    }
    return {};
}

Result<> patch_entity(Scene& scene, EntityId entity, const Value& before, const Value& after, std::string_view file) {
    const std::string place = fmt::format("entity {}", entity.value);
    std::vector<UnknownField> unknown;
    const ReadOptions options{.file = file, .place = place, .load = scene.assets.loader(), .unknown = &unknown};
    if (before["name"] != after["name"]) scene.rename(entity, after["name"].text());
    if (before["parent"] != after["parent"])
        TRY(in_file(file, scene.set_parent(entity, TRY(Reader(options).read_entity(after["parent"])))));
    for (const auto& pool : scene.pools())
        if (before[pool->name] != after[pool->name] && scene.exists(entity))
            TRY(patch_component(scene, entity, *pool, before[pool->name], after[pool->name], options));
    for (const UnknownField& field : unknown) log::warning("{}", field.report.message());
    return {};
}

/// Where the file still names an entity that has been made again under its old id, it means the new one.
Result<> refer_to_remade(Scene& scene, EntityId entity, const Value& written, const std::set<EntityId>& remade) {
    for (const auto& pool : scene.pools())
        for (const auto& [name, ignored] : written[pool->name].table()) {
            void* component = scene.find(entity, *pool);
            const FieldInfo* field = pool->type.field(name);
            if (component == nullptr || field == nullptr) continue;
            Value value = field->type().write(field->in(component));
            bool has_changed = false;
            each_entity_in(value, [&](Value& reference) {
                const EntityId other = *reference.get<EntityId>();
                if (scene.exists(other) || !remade.contains(other)) return;
                reference = scene.pin({other.value});
                has_changed = true;
            });
            if (!has_changed) continue;
            TRY(Reader({.load = scene.assets.loader()}).read_field(*field, value, component));
            TRY(scene.announce_change(entity, *pool, name));
        }
    return {};
}

Result<> patch_blocks(voxel::World& world, const Value& before, const Value& after) {
    const LevelBlocks old = TRY(read_blocks(before));
    const LevelBlocks wanted = TRY(read_blocks(after));
    for (const auto& [position, cell] : old)
        if (!wanted.contains(position)) TRY(world.set(position, {}));
    for (const auto& [position, cell] : wanted)
        if (const auto was = old.find(position); was == old.end() || was->second != cell)
            TRY(world.set(position, TRY(resolve_cell(world, cell))));
    return {};
}

}  // namespace

Result<Value> prefab_root(const AssetLibrary& assets, const std::string& prefab) {
    return prefab_root(assets, prefab, 0);
}

Result<Value> with_prefab_roots(const AssetLibrary& assets, Value contents) {
    auto* entities = contents.entry("entities").get<Value::List>();
    if (entities == nullptr) return contents;
    std::map<std::string, Value> roots;
    for (Value& entity : *entities) {
        const std::string prefab = entity["prefab"].text();
        if (prefab.empty()) continue;
        if (!roots.contains(prefab)) roots[prefab] = TRY(prefab_root(assets, prefab));
        entity = overlay(roots[prefab], entity);
    }
    return contents;
}

Result<> patch_scene(Scene& scene, const Value& before, const Value& after, std::string_view file) {
    const auto old = by_id(before);
    const auto wanted = by_id(after);
    const auto is_same_entity = [&](EntityId id) {
        return old.contains(id) && wanted.contains(id) && (*old.at(id))["prefab"] == (*wanted.at(id))["prefab"] &&
               (*old.at(id))["overrides"] == (*wanted.at(id))["overrides"];
    };
    // One that stays must not go down with a parent that does not.
    for (const auto& [id, entity] : wanted)
        if (scene.exists(id) && is_same_entity(id) && !is_same_entity(scene.info(id)->parent) &&
            old.contains(scene.info(id)->parent))
            TRY(scene.set_parent(id, {}));
    for (const auto& [id, entity] : old)
        if (!is_same_entity(id)) scene.destroy(id);

    Value::List added;
    for (const auto& [id, entity] : wanted)
        if (!is_same_entity(id)) added.push_back(*entity);
    std::vector<Error> warnings;
    const auto made = TRY(add_entities(scene, Value::Table{{"entities", std::move(added)}}, file, warnings));
    if (!made.empty()) {
        TRY(scene.announce_saving());
        const std::set<EntityId> remade(made.begin(), made.end());
        for (const auto& [id, entity] : wanted) TRY(refer_to_remade(scene, id, *entity, remade));
    }
    for (const auto& [id, entity] : wanted)
        if (is_same_entity(id) && scene.exists(id) && *old.at(id) != *entity)
            TRY(patch_entity(scene, id, with_declared_values(scene, *old.at(id)), with_declared_values(scene, *entity),
                             file));

    if (before["environment"] != after["environment"])
        TRY(apply_environment(scene, overlay(Value::Table{{"environment", Value::Table()}}, after), file, warnings));
    if (before["blocks"] != after["blocks"])
        TRY(in_file(file, patch_blocks(scene.world, before["blocks"], after["blocks"])));
    for (const Error& warning : warnings) log::warning("{}", warning.message());
    return {};
}

}  // namespace chamfer::scene
