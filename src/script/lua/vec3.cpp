#include "script/lua/values.hpp"

// Nothing here has a destructor, so these functions raise errors directly.
namespace chamfer::script::lua {
namespace {

using Vector = glm::dvec3;

Vector vector_at(lua_State* lua, int index) {
    const auto* data = userdata_at<Vec3Data>(lua, index);
    if (data == nullptr) luaL_typeerror(lua, index, "vec3");
    return data != nullptr ? data->value : Vector();
}

Vector factor_at(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER ? Vector(lua_tonumber(lua, index)) : vector_at(lua, index);
}

int give(lua_State* lua, const Vector& result) {
    push_vec3(lua, result);
    return 1;
}

int give(lua_State* lua, double result) {
    lua_pushnumber(lua, result);
    return 1;
}

int construct(lua_State* lua) {
    if (lua_gettop(lua) <= 1) return give(lua, lua_gettop(lua) == 0 ? Vector(0) : factor_at(lua, 1));
    return give(lua, Vector(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_checknumber(lua, 3)));
}

int get(lua_State* lua) {
    const std::string_view key = text_at(lua, 2);
    if (key.size() == 1 && key[0] >= 'x' && key[0] <= 'z') return give(lua, vector_at(lua, 1)[key[0] - 'x']);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 1;
    return luaL_error(lua, "a vec3 has no '%s'; it has x, y and z", luaL_tolstring(lua, 2, nullptr));
}

int refuse_change(lua_State* lua) {
    const std::string_view key = text_at(lua, 2);
    return luaL_error(lua, "a vec3 cannot be changed; assign a new one instead: v = vec3(%s, %s, %s)",
                      key == "x" ? "new_x" : "v.x", key == "y" ? "new_y" : "v.y", key == "z" ? "new_z" : "v.z");
}

int equal(lua_State* lua) {
    const auto* a = userdata_at<Vec3Data>(lua, 1);
    const auto* b = userdata_at<Vec3Data>(lua, 2);
    lua_pushboolean(lua, a != nullptr && b != nullptr && a->value == b->value ? 1 : 0);
    return 1;
}

int to_text(lua_State* lua) {
    const Vector v = vector_at(lua, 1) + 0.0;
    // Far from the origin, seven digits would not tell one cell from the next.
    const auto shown = [](double part) { return fmt::format("{:.{}g}", part, std::abs(part) < 1e6 ? 7 : 12); };
    push_text(lua, fmt::format("vec3({}, {}, {})", shown(v.x), shown(v.y), shown(v.z)));
    return 1;
}

int normalized(lua_State* lua) {
    const Vector v = vector_at(lua, 1);
    return give(lua, glm::length(v) > 0 ? glm::normalize(v) : v);
}

int rotated(lua_State* lua) {
    const Vector angles = lua_type(lua, 2) == LUA_TNUMBER ? Vector(0, lua_tonumber(lua, 2), 0) : vector_at(lua, 2);
    const auto about = [&](int axis) { return glm::angleAxis(glm::radians(angles[axis]), glm::dmat3(1)[axis]); };
    return give(lua, about(1) * about(0) * about(2) * vector_at(lua, 1));
}

int unpack(lua_State* lua) {
    const Vector v = vector_at(lua, 1);
    return give(lua, v.x) + give(lua, v.y) + give(lua, v.z);
}

constexpr auto operators = std::to_array<luaL_Reg>({
    {"__add", [](lua_State* lua) { return give(lua, vector_at(lua, 1) + vector_at(lua, 2)); }},
    {"__sub", [](lua_State* lua) { return give(lua, vector_at(lua, 1) - vector_at(lua, 2)); }},
    {"__mul", [](lua_State* lua) { return give(lua, factor_at(lua, 1) * factor_at(lua, 2)); }},
    {"__div", [](lua_State* lua) { return give(lua, factor_at(lua, 1) / factor_at(lua, 2)); }},
    {"__unm", [](lua_State* lua) { return give(lua, -vector_at(lua, 1)); }},
    {"__eq", equal},
    {"__newindex", refuse_change},
    {"__tostring", to_text},
    {},
});

constexpr auto methods = std::to_array<luaL_Reg>({
    {"length", [](lua_State* lua) { return give(lua, glm::length(vector_at(lua, 1))); }},
    {"distance", [](lua_State* lua) { return give(lua, glm::distance(vector_at(lua, 1), vector_at(lua, 2))); }},
    {"dot", [](lua_State* lua) { return give(lua, glm::dot(vector_at(lua, 1), vector_at(lua, 2))); }},
    {"cross", [](lua_State* lua) { return give(lua, glm::cross(vector_at(lua, 1), vector_at(lua, 2))); }},
    {"floor", [](lua_State* lua) { return give(lua, glm::floor(vector_at(lua, 1))); }},
    {"lerp",
     [](lua_State* lua) {
         return give(lua, glm::mix(vector_at(lua, 1), vector_at(lua, 2), luaL_checknumber(lua, 3)));
     }},
    {"normalized", normalized},
    {"rotated", rotated},
    {"unpack", unpack},
    {},
});

}  // namespace

void open_vec3(lua_State* lua) {
    state_of(lua).vec3_metatable = make_metatable(lua, "vec3", operators.data());
    lua_rawgeti(lua, LUA_REGISTRYINDEX, state_of(lua).vec3_metatable);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods.data(), 0);
    lua_pushcclosure(lua, get, 1);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
    lua_register(lua, "vec3", construct);
}

void push_vec3(lua_State* lua, const glm::dvec3& value) {
    push_userdata<Vec3Data>(lua, state_of(lua).vec3_metatable).value = value;
}

}  // namespace chamfer::script::lua
