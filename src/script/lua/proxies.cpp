// The metamethods of objects, components and their parts.
#include "script/lua/values.hpp"

namespace chamfer::script::lua {
namespace {

const Proxy& self(lua_State* lua) {
    return *userdata_at<Proxy>(lua, 1);
}

/// Pushes the table of a type's methods, which is made on first use.
void push_methods(lua_State* lua, const TypeInfo& type) {
    auto& tables = state_of(lua).method_tables;
    if (const auto found = tables.find(&type); found != tables.end()) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, found->second);
        return;
    }
    lua_newtable(lua);
    const auto add = [&](const Function& method, const TypeInfo* owner) {
        push_text(lua, method.name);
        push_function(lua, method, fmt::format("{}:", type.name), owner);
        lua_rawset(lua, -3);
    };
    for (const Function& method : type.methods) add(method, &type);
    const Api* api = state_of(lua).options.api;
    if (const Module* extra = api != nullptr ? api->extra_methods(type) : nullptr)
        for (const Function& method : extra->functions) add(method, nullptr);
    lua_pushvalue(lua, -1);
    const int reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    tables[&type] = reference;
}

Result<int> get_of_proxy(lua_State* lua) {
    if (self(lua).is_whole()) {
        push_methods(lua, self(lua).root_type());
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, -2) != LUA_TNIL) return 1;
    }
    TRY(push_member(lua, self(lua), 2));
    return 1;
}

Result<int> set_of_proxy(lua_State* lua) {
    TRY(write_member(lua, self(lua), 2, 3));
    return 0;
}

Result<> push_copy(lua_State* lua) {
    const Value value = TRY(read_proxy(state_of(lua), self(lua)));
    const auto* object = value.get<ObjectRef>();
    push_value(lua, object != nullptr ? write_record(*object->type, TRY(self(lua).root(state_of(lua)))) : value);
    return {};
}

Result<int> length(lua_State* lua) {
    TRY(push_copy(lua));
    lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, -1)));
    return 1;
}

/// Steps through the keys of a copy, in upvalue 1, and gives the live values.
Result<int> next_member(lua_State* lua) {
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    const bool is_known = lua_isnil(lua, 2) || lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL;
    lua_settop(lua, 2);
    if (userdata_at<Proxy>(lua, 1) == nullptr || !is_known || lua_next(lua, lua_upvalueindex(1)) == 0) return 0;
    lua_pop(lua, 1);
    TRY(push_member(lua, self(lua), 2));
    return 2;
}

Result<int> iterate(lua_State* lua) {
    TRY(push_copy(lua));
    if (!lua_istable(lua, -1)) return fail("this is no longer a table");
    lua_pushcclosure(lua, guarded<next_member>, 1);
    lua_pushvalue(lua, 1);
    return 2;
}

int same_place(lua_State* lua) {
    const auto* a = userdata_at<Proxy>(lua, 1);
    const auto* b = userdata_at<Proxy>(lua, 2);
    const auto parts = [](const Proxy* one) {
        return std::tie(one->object, one->entity, one->pool, one->property, one->field, one->offset, one->piece);
    };
    lua_pushboolean(lua, a != nullptr && b != nullptr && parts(a) == parts(b) ? 1 : 0);
    return 1;
}

int proxy_text(lua_State* lua) {
    const Proxy& proxy = self(lua);
    const std::string detail =
        proxy.is_whole() && proxy.object.object ? proxy.object.object->source : to_string(proxy.field_names());
    push_text(lua, fmt::format("{}({})", proxy.root_type().name, detail));
    return 1;
}

int collect(lua_State* lua) {
    State& state = state_of(lua);
    state.outside_bytes -= self(lua).counted_bytes;
    // A newer proxy may have taken its place while it waited for this.
    const auto cached = state.cache_keys.find(self(lua).identity);
    if (cached != state.cache_keys.end() && cached->second == self(lua).cache_key) state.cache_keys.erase(cached);
    std::destroy_at(userdata_at<Proxy>(lua, 1));
    // A table with weak keys can still hand it out for a while, so it is left as a harmless nothing.
    *static_cast<Tag*>(lua_touserdata(lua, 1)) = static_cast<Tag>(-1);
    lua_pushnil(lua);
    lua_setmetatable(lua, 1);
    return 0;
}

}  // namespace

void open_proxies(lua_State* lua) {
    constexpr auto functions = std::to_array<luaL_Reg>({{"__index", guarded<get_of_proxy>},
                                                        {"__newindex", guarded<set_of_proxy>},
                                                        {"__len", guarded<length>},
                                                        {"__pairs", guarded<iterate>},
                                                        {"__eq", same_place},
                                                        {"__tostring", proxy_text},
                                                        {"__gc", collect},
                                                        {}});
    state_of(lua).proxy_metatable = make_metatable(lua, "object", functions.data());
    state_of(lua).object_cache = make_weak_table(lua);
}

void push_proxy(lua_State* lua, Proxy proxy) {
    push_userdata<Proxy>(lua, state_of(lua).proxy_metatable) = std::move(proxy);
}

void push_cached_proxy(lua_State* lua, const void* identity, Proxy proxy) {
    State& state = state_of(lua);
    const auto cached = state.cache_keys.find(identity);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, state.object_cache);
    if (lua_rawgeti(lua, -1, cached != state.cache_keys.end() ? cached->second : 0) == LUA_TNIL) {
        lua_pop(lua, 1);
        proxy.identity = identity;
        proxy.cache_key = state.cache_keys[identity] = ++state.last_cache_key;
        push_proxy(lua, std::move(proxy));
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, state.last_cache_key);
        weigh(lua, *userdata_at<Proxy>(lua, -1));
    }
    lua_remove(lua, -2);
}

void push_object(lua_State* lua, const ObjectRef& object) {
    push_cached_proxy(lua, object.object.get(), {.object = object});
}

}  // namespace chamfer::script::lua
