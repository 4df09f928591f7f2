// The native half of the sandbox; data/lua/sandbox.lua is the other.
#include "core/hash.hpp"
#include "script/lua/values.hpp"

namespace chamfer::script::lua {
namespace {

int print_text(lua_State* lua) {
    state_of(lua).options.print(text_at(lua, 1));
    return 0;
}

int serial(lua_State* lua) {
    lua_pushinteger(lua, static_cast<lua_Integer>(serial_of(lua, 1)));
    return 1;
}

int has_address_keys(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushnil(lua);
    while (lua_next(lua, 1) != 0) {
        if (lua_type(lua, -2) >= LUA_TTABLE) {
            lua_pushboolean(lua, 1);
            return 1;
        }
        lua_pop(lua, 1);
    }
    return 0;
}

int set_running(lua_State* lua) {
    lua_State* coroutine = lua_tothread(lua, 1);
    state_of(lua).running = coroutine != nullptr ? coroutine : lua;
    return 0;
}

Result<int> load_script(lua_State* lua) {
    const std::string name = resolve_path({}, text_at(lua, 1));
    const Path path = state_of(lua).options.folder / name;
    if (const auto& on_load = state_of(lua).options.on_load) on_load(name);
    TRY(load_file(lua, path, "@" + name));
    return 1;
}

Result<int> script_exists(lua_State* lua) {
    lua_pushboolean(lua, is_file(resolve_path(state_of(lua).options.folder, text_at(lua, 1))) ? 1 : 0);
    return 1;
}

}  // namespace

std::uint64_t serial_of(lua_State* lua, int index) {
    if (const auto* entity = userdata_at<EntityData>(lua, index)) return entity->id.value | 1ULL << 62;
    if (const auto* proxy = userdata_at<Proxy>(lua, index)) {
        // An asset's userdata is made again if it was collected, so its name is the steadier guide.
        const bool is_asset = proxy->object.object && !proxy->object.object->source.empty() && proxy->path.empty();
        if (is_asset) return hash_text(proxy->object.object->source) | 1ULL << 63;
    }
    const auto* address = static_cast<const char*>(lua_topointer(lua, index));
    switch (lua_type(lua, index)) {
    case LUA_TUSERDATA: return serial_before(address - state_of(lua).userdata_offset);
    case LUA_TTHREAD: return serial_before(address - LUA_EXTRASPACE);
    case LUA_TFUNCTION:
        if (lua_iscfunction(lua, index) != 0) {
            // One with no upvalues is not allocated: it lies in Lua's library, which moves as a whole.
            if (lua_getupvalue(lua, index, 1) == nullptr) return address - reinterpret_cast<const char*>(&lua_newstate);
            lua_pop(lua, 1);
        }
        [[fallthrough]];
    case LUA_TTABLE: return serial_before(address);
    default: return 0;
    }
}

void open_sandbox(lua_State* lua) {
    luaL_openselectedlibs(lua, ~(LUA_LOADLIBK | LUA_IOLIBK), 0);
    constexpr std::array<luaL_Reg, 7> helpers{{{"write", print_text},
                                               {"serial", serial},
                                               {"has_address_keys", has_address_keys},
                                               {"set_running", set_running},
                                               {"load_script", guarded<load_script>},
                                               {"script_exists", guarded<script_exists>},
                                               {}}};
    lua_newtable(lua);
    luaL_setfuncs(lua, helpers.data(), 0);
    lua_pushinteger(lua, static_cast<lua_Integer>(state_of(lua).options.seed));
    lua_setfield(lua, -2, "seed");
}

}  // namespace chamfer::script::lua
