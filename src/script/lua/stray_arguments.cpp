#include "script/lua/values.hpp"
#include "script/shortcuts.hpp"

namespace chamfer::script::lua {

bool drop_unless_table(void* state, void* index) {
    auto* lua = static_cast<lua_State*>(state);
    const int at = *static_cast<const int*>(index);
    if (lua_gettop(lua) >= at && !lua_istable(lua, at)) lua_settop(lua, at - 1);
    return false;
}

}  // namespace chamfer::script::lua
