#include "script/lua/peek.hpp"

#include <memory>

namespace chamfer::script::lua {
namespace {

static_assert(LUA_VERSION_NUM == 505, "another version of Lua needs its own layouts");

/// Follows no pointer until the plain numbers beside it have been found in their places.
bool looks_as_expected(lua_State* lua) {
    const auto* before = reinterpret_cast<const char*>(std::to_address(peek_stack(lua).end()));
    if (luaL_dostring(lua, "return 7, 0.5, true, false, nil, { 1, 2.5, 3, key = 4 }, 'key'")) return false;
    const void* data = lua_newuserdatauv(lua, 1, 0);
    const std::span<const Peeked> stack = peek_stack(lua);
    if (reinterpret_cast<const char*>(stack.data()) != before || stack.size() != 8 || stack[7].userdata() != data)
        return false;
    const TableLayout* table = stack[5].table();
    if (stack[0].number() != 7 || stack[1].number() != 0.5 || stack[2].type != Peeked::Type::yes ||
        stack[3].type != Peeked::Type::no || !stack[4].is_nil() || table != lua_topointer(lua, 6) ||
        stack[6].short_text().data() != lua_tostring(lua, 7) || table->item_count != 3 || table->node_count() != 1)
        return false;
    return table->item(1).number() == 2.5 && table->item(2).number() == 3 && table->nodes->value().number() == 4 &&
           table->nodes->key().short_text() == "key";
}

}  // namespace

bool can_peek() {
    static const bool can = [] {
        const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
        return lua && looks_as_expected(lua.get());
    }();
    return can;
}

}  // namespace chamfer::script::lua
