#include "script/debug/halted_lua.hpp"

#include <chrono>
#include "scene/scene.hpp"
#include "script/lua/values.hpp"

namespace chamfer::script {

Path path_of_source(lua_State* lua, const char* source) {
    std::error_code code;
    return std::filesystem::weakly_canonical(
        std::filesystem::absolute(lua::state_of(lua).options.folder, code) / (source + 1), code);
}

HaltedLua::~HaltedLua() {
    if (helpers_) luaL_unref(lua_, LUA_REGISTRYINDEX, *helpers_);
}

Value::List HaltedLua::frames() const {
    constexpr int most_levels = 1000;
    Value::List frames;
    lua_Debug frame;
    for (int level = 0; level < most_levels && lua_getstack(lua_, level, &frame) != 0; ++level) {
        lua_getinfo(lua_, "Sln", &frame);
        if (frame.source[0] != '@') continue;
        // What the engine's own Lua calls a function is no name of the game's.
        lua_Debug caller;
        const bool has_name = frame.name != nullptr && lua_getstack(lua_, level + 1, &caller) != 0 &&
                              lua_getinfo(lua_, "S", &caller) != 0 && caller.source[0] == '@';
        const std::string name = has_name                 ? frame.name
                                 : frame.linedefined == 0 ? "(top level)"
                                                          : fmt::format("function at line {}", frame.linedefined);
        const Value::Table source{{"name", frame.source + 1}, {"path", path_of_source(lua_, frame.source).string()}};
        frames.emplace_back(Value::Table{
            {"id", level + 1}, {"name", name}, {"source", source}, {"line", frame.currentline}, {"column", 1}});
    }
    return frames;
}

Result<> HaltedLua::push_helper(const char* name) {
    if (lua_checkstack(lua_, LUA_MINSTACK) == 0) return fail("Lua's stack is full");
    if (!helpers_) {
        TRY(lua::load_file(lua_, bundled_path("data/lua/debugger.lua"), "=[chamfer]"));
        lua_newtable(lua_);
        if (const scene::Scene* scene = lua::state_of(lua_).options.scene)
            for (lua_Integer count = 0; const auto& pool : scene->pools()) {
                lua::push_text(lua_, pool->name);
                lua_rawseti(lua_, -2, ++count);
            }
        if (lua_pcall(lua_, 1, 1, 0) != LUA_OK) {
            lua_pop(lua_, 1);
            return fail("the debugger cannot start in this Lua");
        }
        helpers_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, *helpers_);
    lua_getfield(lua_, -1, name);
    lua_remove(lua_, -2);
    return {};
}

void HaltedLua::push_variables(int frame) {
    lua_Debug found;
    const bool exists = frame > 0 && lua_getstack(lua_, frame - 1, &found) != 0;
    const auto push_list = [&](const auto& push_next) {
        lua_newtable(lua_);
        lua_Integer count = 0;
        for (int index = 1; const char* name = exists ? push_next(index) : nullptr; ++index, count += 2) {
            lua_rawseti(lua_, -2, count + 2);
            lua_pushstring(lua_, name);
            lua_rawseti(lua_, -2, count + 1);
        }
    };
    push_list([&](int index) { return lua_getlocal(lua_, &found, index); });
    push_list([&](int index) {
        lua_getinfo(lua_, "f", &found);
        const char* name = lua_getupvalue(lua_, -1, index);
        lua_remove(lua_, name != nullptr ? -2 : -1);
        return name;
    });
}

/// On a thread of its own, since the halted one is inside a hook and so cannot have another.
Result<Value> HaltedLua::finish(int argument_count) {
    using Clock = std::chrono::steady_clock;
    static thread_local Clock::time_point deadline;
    deadline = Clock::now() + std::chrono::seconds(max_seconds);
    const auto stop_if_late = [](lua_State* lua, lua_Debug* /*event*/) {
        if (Clock::now() < deadline) return;
        lua_pushfstring(lua, "this has run for %d seconds without returning", max_seconds);
        lua_error(lua);
    };
    lua_State* thread = lua_newthread(lua_);
    lua_insert(lua_, -argument_count - 2);
    lua_xmove(lua_, thread, argument_count + 1);
    lua_sethook(thread, stop_if_late, LUA_MASKCOUNT, 1000);
    const bool is_done = lua_pcall(thread, argument_count, 1, 0) == LUA_OK;
    lua_xmove(thread, lua_, 1);
    Result<Value> result = is_done ? lua::value_at(lua_, -1) : fail(std::string(lua::text_at(lua_, -1)));
    lua_pop(lua_, 2);
    return result;
}

Result<Value> HaltedLua::scopes(int frame) {
    TRY(push_helper("scopes"));
    push_variables(frame);
    return finish(2);
}

Result<Value> HaltedLua::variables(std::int64_t reference) {
    TRY(push_helper("variables"));
    lua_pushinteger(lua_, reference);
    return finish(1);
}

Result<Value> HaltedLua::evaluate(int frame, const std::string& code) {
    TRY(push_helper("evaluate"));
    push_variables(frame);
    lua::push_text(lua_, code);
    return finish(3);
}

}  // namespace chamfer::script
