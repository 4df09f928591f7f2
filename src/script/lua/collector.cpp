// Lua's collector sees an image or a region as a few bytes, so what they hold outside Lua is counted here.
// When Lua collects can show in the order of `pairs`, so an object's size must be the same in every run.
#include "script/lua/values.hpp"

namespace chamfer::script::lua {
namespace {

/// A collection takes time in step with Lua's own memory, so that much more may gather between two.
std::size_t next_collection(const State& state) {
    constexpr std::size_t least_between = 32UZ << 20;
    return state.outside_bytes + std::max({least_between, state.outside_bytes / 4, state.bytes});
}

}  // namespace

void weigh(lua_State* lua, Proxy& proxy) {
    if (!proxy.is_whole() || !proxy.object.object) return;
    const std::size_t bytes = proxy.object.object->memory_bytes();
    if (bytes == proxy.counted_bytes) return;
    State& state = state_of(lua);
    state.collect_at = std::min(state.collect_at, next_collection(state));
    state.outside_bytes += bytes - std::exchange(proxy.counted_bytes, bytes);
    if (state.outside_bytes < state.collect_at) return;
    lua_gc(lua, LUA_GCCOLLECT);
    state.collect_at = next_collection(state);
}

}  // namespace chamfer::script::lua
