#pragma once

#include <lua.hpp>

#include <atomic>
#include <cstring>

#include <map>
#include <unordered_map>
#include "core/steady_memory.hpp"
#include "script/lua/spare_blocks.hpp"
#include "script/vm.hpp"

// The inside of a Vm. Lua raises errors with longjmp, which skips destructors, so C++ code here returns
// Results, touches tables only with raw calls, and leaves the raising to `guarded`.
namespace chamfer::script::lua {

struct Mirror;

struct NamedFolder {
    std::string prefix;  ///< With its last slash.
    std::string_view name;
};

struct State : std::enable_shared_from_this<State> {
    ~State();

    Vm::Options options;
    lua_State* main = nullptr;
    std::atomic<lua_State*> running = nullptr;  ///< The coroutine that has control.
    SteadyMemory objects;                       ///< Whatever can be a key by its address.
    SpareBlocks memory;                         ///< The rest.
    std::size_t bytes = 0;
    std::size_t outside_bytes = 0;  ///< Of the objects that Lua holds: see `weigh`.
    std::size_t collect_at = SIZE_MAX;
    std::uint64_t allocations = 0;
    const char* newest_block = nullptr;
    std::ptrdiff_t userdata_offset = 0;  ///< From the start of a userdata's block to its data.
    int call_depth = 0;
    int watched_events = 0;      ///< As Lua's hook masks.
    std::atomic<int> rings = 0;  ///< Of the alarm, heard by Lua code in the present call.
    /// The latest of the engine's errors as Lua saw it, and with its whole paths for when nothing catches it.
    std::string shown_error, whole_error;
    std::vector<NamedFolder> folders;  ///< Those that errors leave out; listed at the first.

    using MirrorKey = std::tuple<const void*, std::uint64_t, std::uint64_t, const FieldInfo*, std::size_t>;
    std::map<MirrorKey, std::weak_ptr<Mirror>> mirrors;  ///< By owner, entity and field.

    // The engine's addresses differ from run to run, so no Lua table has them as keys.
    std::unordered_map<const void*, lua_Integer> cache_keys;  ///< Into `object_cache`.
    lua_Integer last_cache_key = 0;
    std::unordered_map<const TypeInfo*, int> method_tables;

    // References into the registry.
    int vec3_metatable = LUA_NOREF;
    int proxy_metatable = LUA_NOREF;
    int entity_metatable = LUA_NOREF;
    int script_lookup = LUA_NOREF;
    int object_cache = LUA_NOREF;
    int entity_cache = LUA_NOREF;
};

inline State& state_of(lua_State* lua) {
    return **static_cast<State**>(lua_getextraspace(lua));
}

/// Pushes the error's text, after the file and line of the game's code that made the call. The text is the same
/// wherever the game, its saves and the engine are kept.
void push_error(lua_State* lua, const Error& error);

/// Makes a Lua function of one that returns its number of results, or an error.
template <Result<int> (*Body)(lua_State*)>
int guarded(lua_State* lua) {
    {
        const Result<int> results = Body(lua);
        if (results) return *results;
        push_error(lua, results.error());
    }
    return lua_error(lua);
}

/// Has a coroutine tell the watchers what they want to hear of.
void hook_watchers(lua_State* lua);

/// Calls the function under its arguments, watched for running away, and leaves one result.
Result<> call(lua_State* lua, int argument_count);
/// Pushes a file's code as a function. Never bytecode.
Result<> load_file(lua_State* lua, const Path& path, const std::string& chunk_name);

/// Every userdata in the state starts with one of these, since scripts can make none of their own.
enum class Tag : std::uint64_t { vec3, proxy, entity };

template <class T>
T* userdata_at(lua_State* lua, int index) {
    void* data = lua_touserdata(lua, index);
    return data != nullptr && *static_cast<Tag*>(data) == T::own_tag ? static_cast<T*>(data) : nullptr;
}

template <class T>
T& push_userdata(lua_State* lua, int metatable) {
    T* data = new (lua_newuserdatauv(lua, sizeof(T), 0)) T();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable);
    lua_setmetatable(lua, -2);
    return *data;
}

/// Makes a metatable that scripts cannot get at, and gives its reference.
int make_metatable(lua_State* lua, const char* name, const luaL_Reg* functions);
int make_weak_table(lua_State* lua);

inline std::string_view text_at(lua_State* lua, int index) {
    std::size_t length = 0;
    const char* text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &length) : "";
    return {text, length};
}

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

/// Each block of Lua's memory comes after the number of its allocation, or 0 if it is no object.
inline constexpr std::size_t block_header_bytes = alignof(std::max_align_t);
inline std::uint64_t serial_before(const char* block) {
    return *reinterpret_cast<const std::uint64_t*>(block - block_header_bytes);
}
/// A number that is the same in every run, where Lua would use the value's address.
std::uint64_t serial_of(lua_State* lua, int index);
/// Opens the safe parts of Lua's library, and pushes the table of native helpers that sandbox.lua and walks.lua take.
void open_sandbox(lua_State* lua);

}  // namespace chamfer::script::lua
