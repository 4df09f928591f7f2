// The native half of the sandbox; data/lua/sandbox.lua is the other.
#include "core/hash.hpp"
#include "script/lua/values.hpp"

namespace chamfer::script::lua {
namespace {

int print_text(lua_State* lua) {
    state_of(lua).options.print(text_at(lua, 1));
    return 0;
}

/// The second result tells apart assets from one file.
int serial(lua_State* lua) {
    lua_pushinteger(lua, static_cast<lua_Integer>(serial_of(lua, 1)));
    const auto* data = static_cast<const char*>(lua_touserdata(lua, 1));
    lua_pushinteger(lua, data ? static_cast<lua_Integer>(serial_before(data - state_of(lua).userdata_offset)) : 0);
    return 2;
}

int count_plain_keys(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1), ++count)
        if (lua_type(lua, -2) >= LUA_TTABLE) return 0;
    lua_pushinteger(lua, count);
    return 1;
}

int next_and_forget(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (lua_next(lua, 1) != 0) return 2;
    lua_pushnil(lua);
    lua_rawset(lua, lua_upvalueindex(1));
    lua_pushnil(lua);
    return 1;
}

/// Whether string.format, with these arguments, might print an address.
bool may_show_address(lua_State* lua) {
    if (lua_type(lua, 1) != LUA_TSTRING) return false;
    for (int i = lua_gettop(lua); i > 1; --i)
        if (lua_type(lua, i) >= LUA_TTABLE) return true;
    const std::string_view format = text_at(lua, 1);
    for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
        at = format.find_first_not_of("-0123456789", at + 1);
        if (at == std::string_view::npos || format[at] == 'p') return at != std::string_view::npos;
    }
    return false;
}

/// Its upvalues are a function that rewrites the arguments, and Lua's own string.format.
int format_without_addresses(lua_State* lua) {
    if (may_show_address(lua)) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
        luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    }
    return lua_tocfunction(lua, lua_upvalueindex(2))(lua);
}

int format_through(lua_State* lua) {
    lua_getglobal(lua, LUA_STRLIBNAME);
    lua_getfield(lua, -1, "format");
    lua_remove(lua, -2);
    lua_pushcclosure(lua, format_without_addresses, 2);
    return 1;
}

int next_that_forgets(lua_State* lua) {
    lua_pushcclosure(lua, next_and_forget, 1);
    return 1;
}

int set_running(lua_State* lua) {
    lua_State* coroutine = lua_tothread(lua, 1);
    state_of(lua).running = coroutine != nullptr ? coroutine : lua;
    if (state_of(lua).watched_events != 0) hook_watchers(state_of(lua).running);
    return 0;
}

Result<int> load_script(lua_State* lua) {
    const std::string name = resolve_path({}, text_at(lua, 1));
    const Path path = find_script(state_of(lua).options.folder, name);
    const bool is_stock = path != state_of(lua).options.folder / name;
    if (const auto& on_load = state_of(lua).options.on_load) on_load(name);
    // Errors in the engine's own files are told at the game's line that led to them.
    TRY(load_file(lua, path, is_stock ? "=[chamfer]" : "@" + name));
    return 1;
}

Result<int> script_exists(lua_State* lua) {
    lua_pushboolean(lua, is_file(find_script(state_of(lua).options.folder, text_at(lua, 1))) ? 1 : 0);
    return 1;
}

}  // namespace

std::uint64_t serial_of(lua_State* lua, int index) {
    if (const auto* entity = userdata_at<EntityData>(lua, index)) return entity->id.value | 1ULL << 62;
    if (const auto* proxy = userdata_at<Proxy>(lua, index)) {
        // An asset's userdata is made again if it was collected, so its name is the steadier guide.
        const bool is_asset = proxy->object.object && !proxy->object.object->source.empty() && proxy->is_whole();
        if (is_asset) return hash_text(proxy->object.object->source) | 1ULL << 63;
    }
    const auto* address = static_cast<const char*>(lua_topointer(lua, index));
    switch (lua_type(lua, index)) {
    case LUA_TSTRING: return hash_text(text_at(lua, index)) | 1ULL << 63;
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
    constexpr std::array<luaL_Reg, 9> helpers{{{"write", print_text},
                                               {"serial", serial},
                                               {"count_plain_keys", count_plain_keys},
                                               {"next_that_forgets", next_that_forgets},
                                               {"format_through", format_through},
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
