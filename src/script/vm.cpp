#include "script/vm.hpp"

#include <cassert>
#include "core/fence.hpp"
#include "core/system.hpp"
#include "script/lua/values.hpp"

namespace chamfer::script {
namespace lua {
namespace {

// Lua hashes a table, function or userdata by its address. That decides when a table with such keys grows, which
// decides when the collector runs, which shows in the order of any table whose keys come and go. So these have steady
// addresses.
void* allocate(void* owner, void* old_block, std::size_t old_size, std::size_t size) {
    State& state = *static_cast<State*>(owner);
    // For a new block, `old_size` is the type of what it will hold.
    const bool has_identity = old_block != nullptr ? serial_before(static_cast<char*>(old_block)) != 0
                                                   : old_size >= LUA_TTABLE && old_size <= LUA_TTHREAD;
    if (old_block == nullptr) old_size = 0;
    const std::size_t whole = (size == 0 ? old_size : size) + block_header_bytes;
    const bool is_steady = has_identity && whole <= SteadyMemory::max_block_bytes;
    char* start = old_block != nullptr ? static_cast<char*>(old_block) - block_header_bytes : nullptr;
    if (size == 0) {
        if (is_steady && start != nullptr)
            state.objects.give_back(start, whole);
        else
            state.memory.release(start, whole);
        state.bytes -= old_size;
        return nullptr;
    }
    assert(!has_identity || start == nullptr);
    if (size > old_size && size - old_size > max_script_bytes - state.bytes) return nullptr;
    auto* moved = static_cast<char*>(is_steady ? state.objects.take(whole) : state.memory.resize(start, whole));
    if (moved == nullptr) return nullptr;
    state.bytes += size - old_size;
    *reinterpret_cast<std::uint64_t*>(moved) = has_identity ? ++state.allocations : 0;
    state.newest_block = moved + block_header_bytes;
    return moved + block_header_bytes;
}

/// Runs one of the engine's files on the value on top of the stack.
Result<Value> run_bundled(lua_State* lua, std::string_view name) {
    TRY(load_file(lua, bundled_path("data/lua") / name, "=[chamfer]"));
    lua_insert(lua, -2);
    return finish_call(lua, 1);
}

}  // namespace

State::~State() {
    if (main != nullptr) lua_close(main);
}

int make_metatable(lua_State* lua, const char* name, const luaL_Reg* functions) {
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    for (const char* key : {"__name", "__metatable"}) {
        lua_pushstring(lua, name);
        lua_setfield(lua, -2, key);
    }
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

int make_weak_table(lua_State* lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushstring(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

}  // namespace lua

Result<Vm> Vm::create(const Options& options) {
    auto state = std::make_shared<lua::State>();
    state->options = options;
    // The seed of the string hash fixes the order of `pairs`, so it is the same for every run.
    lua_State* lua = lua_newstate(lua::allocate, state.get(), 0);
    if (lua == nullptr) return fail("there is not enough memory to start Lua");
    state->running = state->main = lua;
    *static_cast<lua::State**>(lua_getextraspace(lua)) = state.get();
    const auto* data = static_cast<const char*>(lua_newuserdatauv(lua, 1, 0));
    state->userdata_offset = data - state->newest_block;
    lua_pop(lua, 1);

    lua::open_sandbox(lua);
    lua::open_vec3(lua);
    lua::open_proxies(lua);
    lua::open_entities(lua);
    lua_pushvalue(lua, -1);
    TRY(lua::run_bundled(lua, "sandbox.lua"));
    TRY(lua::run_bundled(lua, "walks.lua"));
    if (options.api != nullptr) lua::install_modules(lua);
    return Vm(std::move(state));
}

Result<Value> Vm::run_file(std::string_view name, const Value::List& arguments) {
    lua_State* lua = state_->running;
    const std::string tidy = resolve_path({}, name);
    if (state_->options.on_load) state_->options.on_load(tidy);
    TRY(lua::load_file(lua, find_script(state_->options.folder, tidy), "@" + tidy));
    return lua::call_with(lua, arguments);
}

Result<Value> Vm::run_bundled(std::string_view name, const Module& helpers) {
    lua::push_module(state_->main, helpers);
    return lua::run_bundled(state_->main, name);
}

void Vm::set_script_lookup(const std::shared_ptr<Callback>& lookup) {
    lua::push_value(state_->main, ObjectRef{lookup, &lua::callback_type()});
    state_->script_lookup = luaL_ref(state_->main, LUA_REGISTRYINDEX);
}

Path find_script(const Path& folder, std::string_view name) {
    const Path tidy = resolve_path({}, name);
    if (!tidy.empty() && *tidy.begin() == "chamfer" && !is_file(folder / tidy))
        if (Path stock = bundled_path("data/lua") / tidy; is_file(stock)) return stock;
    return within_fence(folder, folder / tidy);
}

Result<> check_syntax(const Path& file) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
    return lua::load_file(lua.get(), file, "@script");
}

std::shared_ptr<Callback> as_callback(const Value& value) {
    const auto* object = value.get<ObjectRef>();
    return object != nullptr ? std::dynamic_pointer_cast<Callback>(object->object) : nullptr;
}

}  // namespace chamfer::script
