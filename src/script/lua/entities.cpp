// An entity in Lua: its id, name and parent, its components, and its methods.
#include "scene/scene.hpp"
#include "script/lua/values.hpp"

namespace chamfer::script::lua {
namespace {

EntityId own_id(lua_State* lua) {
    return userdata_at<EntityData>(lua, 1)->id;
}

/// A handle is cached under its entity's life. One that was read from a save before its entity has none yet.
lua_Integer cache_key(EntityId entity) {
    return entity.life != 0 ? static_cast<lua_Integer>(entity.life) : -static_cast<lua_Integer>(entity.value);
}

Result<scene::EntityInfo*> info_of(lua_State* lua) {
    const scene::Scene* scene = state_of(lua).options.scene;
    scene::EntityInfo* info = scene != nullptr ? scene->info(own_id(lua)) : nullptr;
    if (info == nullptr) return fail("this entity has been destroyed", "check entity.alive first");
    if (own_id(lua).life == 0) {
        push_entity(lua, own_id(lua));  // This binds the handle to the entity that it has found.
        lua_pop(lua, 1);
    }
    return info;
}

Result<> push_component(lua_State* lua, std::string_view name) {
    const State& state = state_of(lua);
    scene::ComponentPool* pool = TRY(state.options.scene->pool(name));
    if (state.options.scene->find(own_id(lua), *pool) == nullptr) {
        lua_pushnil(lua);
    } else if (pool->declared) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, state.script_lookup);
        lua_pushvalue(lua, 1);
        return call(lua, 1);
    } else {
        push_proxy(lua, {.entity = own_id(lua), .pool = pool});
    }
    return {};
}

Result<int> get_of_entity(lua_State* lua) {
    const std::string_view key = text_at(lua, 2);
    if (key == "id" || key == "alive") {
        push_value(lua, key == "id" ? Value(own_id(lua).value) : Value(info_of(lua).has_value()));
        return 1;
    }
    const scene::EntityInfo& info = *TRY(info_of(lua));
    const auto& methods = state_of(lua).options.api->entity.functions;
    if (key == "name")
        push_text(lua, info.name);
    else if (key == "parent")
        push_entity(lua, info.parent);
    else if (const auto method = std::ranges::find(methods, key, &Function::name); method != methods.end())
        push_function(lua, *method, "entity:");
    else
        TRY(push_component(lua, key));
    return 1;
}

Result<> set_component(const State& state, EntityId entity, std::string_view name, const Value& fields) {
    scene::Scene& scene = *state.options.scene;
    scene::ComponentPool& pool = *TRY(scene.pool(name));
    if (!fields.is_null()) {
        TRY(scene.put(entity, pool, fields, read_options(state, {})));
        return scene.announce(entity, pool);
    }
    if (pool.holds<scene::Transform>()) return fail("every entity has a transform", "destroy the entity instead");
    scene.remove(entity, pool);
    return {};
}

Result<int> set_of_entity(lua_State* lua) {
    const State& state = state_of(lua);
    TRY(info_of(lua));
    const std::string_view key = text_at(lua, 2);
    const Value value = TRY(value_at(lua, 3));
    if (key == "name") {
        if (value.get<std::string>() == nullptr) return fail("a name is text, but this is " + value.describe());
        state.options.scene->rename(own_id(lua), value.text());
    } else if (key == "parent") {
        TRY(state.options.scene->set_parent(own_id(lua), TRY(Reader({.place = "parent"}).read_entity(value))));
    } else {
        TRY(set_component(state, own_id(lua), key, value));
    }
    return 0;
}

int entity_text(lua_State* lua) {
    const auto info = info_of(lua);
    const std::string name = info && !(*info)->name.empty() ? ", " + (*info)->name : "";
    push_text(lua, fmt::format("entity({}{})", own_id(lua).value, name));
    return 1;
}

}  // namespace

void open_entities(lua_State* lua) {
    constexpr auto functions = std::to_array<luaL_Reg>(
        {{"__index", guarded<get_of_entity>}, {"__newindex", guarded<set_of_entity>}, {"__tostring", entity_text}, {}});
    state_of(lua).entity_metatable = make_metatable(lua, "entity", functions.data());
    state_of(lua).entity_cache = make_weak_table(lua);
}

void push_entity(lua_State* lua, EntityId entity) {
    if (!entity) return lua_pushnil(lua);
    const State& state = state_of(lua);
    if (state.options.scene != nullptr) entity = state.options.scene->pin(entity);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, state.entity_cache);
    if (lua_rawgeti(lua, -1, cache_key(entity)) == LUA_TNIL) {
        lua_pop(lua, 1);
        if (lua_rawgeti(lua, -1, cache_key({entity.value})) == LUA_TNIL) {
            lua_pop(lua, 1);
            push_userdata<EntityData>(lua, state.entity_metatable);
        } else {
            lua_pushnil(lua);
            lua_rawseti(lua, -3, cache_key({entity.value}));
        }
        userdata_at<EntityData>(lua, -1)->id = entity;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, cache_key(entity));
    }
    lua_remove(lua, -2);
}

}  // namespace chamfer::script::lua
