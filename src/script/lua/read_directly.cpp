// Some calls come ten thousand to a frame, so their arguments skip the detour through Value.
#include "draw/batch.hpp"
#include "reflect/type_of.hpp"
#include "script/lua/values.hpp"

namespace chamfer::script::lua {
namespace {

/// By way of a Value, but without the rest of the table that it is in.
bool read_generally(lua_State* lua, int index, const FieldInfo& field, void* record) {
    const Result<Value> value = value_at(lua, index);
    return value && Reader(read_options(state_of(lua), {})).read_field(field, *value, record);
}

bool read_record(lua_State* lua, int index, const TypeInfo& type, void* to) {
    if (!is_plain_table(lua, index) || lua_gettop(lua) > 64 || lua_checkstack(lua, 8) == 0) return false;
    auto missing = std::ranges::count_if(type.fields, [](const FieldInfo& field) { return field.options.required; });
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        const FieldInfo* field = type.field(text_at(lua, -2));
        if (field == nullptr && type.is_open) continue;
        if (field == nullptr || !read_field(lua, lua_gettop(lua), *field, to)) {
            lua_pop(lua, 2);
            return false;
        }
        if (field->options.required) --missing;
    }
    return missing == 0 && (type.check == nullptr || type.check(to));
}

bool read_column(lua_State* lua, int index, draw::Column& to) {
    if (lua_type(lua, index) == LUA_TNUMBER) return read_float(lua, index, to.emplace().emplace<float>());
    const std::size_t count = lua_istable(lua, index) ? lua_rawlen(lua, index) : 0;
    constexpr int at_once = 64;
    if (count == 0 || count > draw::Painter::max_quads || lua_checkstack(lua, at_once) == 0) return false;
    std::vector<float> list(count);
    const int top = lua_gettop(lua);
    bool is_sound = true;
    for (std::size_t i = 0; i < count; ++i) {
        is_sound &= lua_rawgeti(lua, index, static_cast<lua_Integer>(i) + 1) == LUA_TNUMBER;
        list[i] = static_cast<float>(lua_tonumber(lua, -1));
        is_sound &= std::isfinite(list[i]);
        if (i % at_once == at_once - 1) lua_settop(lua, top);
    }
    lua_settop(lua, top);
    to = std::move(list);
    return is_sound;
}

bool read_int(lua_State* lua, int index, int& to) {
    const lua_Integer whole = lua_isinteger(lua, index) != 0 ? lua_tointeger(lua, index) : LUA_MAXINTEGER;
    if (std::in_range<int>(whole)) to = static_cast<int>(whole);
    return std::in_range<int>(whole);
}

}  // namespace

bool read_field(lua_State* lua, int index, const FieldInfo& field, void* record) {
    const FieldOptions& options = field.options;
    bool is_free = std::isinf(options.min) && std::isinf(options.max);
    if (!is_free && lua_type(lua, index) == LUA_TNUMBER)
        is_free = lua_tonumber(lua, index) >= options.min && lua_tonumber(lua, index) <= options.max;
    return (is_free && !options.read_only && read_directly(lua, index, field.type(), field.in(record))) ||
           read_generally(lua, index, field, record);
}

bool read_directly(lua_State* lua, int index, const TypeInfo& type, void* to) {
    static const TypeInfo* const float_type = &type_of<float>();
    static const TypeInfo* const vec2_type = &type_of<Vec2>();
    static const TypeInfo* const int_type = &type_of<int>();
    static const TypeInfo* const angle_type = &type_of<Angle>();
    static const TypeInfo* const column_type = &type_of<draw::Column>();
    if (&type == float_type) return read_float(lua, index, *static_cast<float*>(to));
    if (&type == vec2_type) return read_floats(lua, index, 2, 2, &static_cast<Vec2*>(to)->x);
    if (&type == int_type) return read_int(lua, index, *static_cast<int*>(to));
    if (&type == column_type) return read_column(lua, index, *static_cast<draw::Column*>(to));
    if (type.kind == Kind::boolean && !type.is_converted && lua_isboolean(lua, index)) {
        *static_cast<bool*>(to) = lua_toboolean(lua, index) != 0;
        return true;
    }
    if (float amount = 0; &type == angle_type && read_float(lua, index, amount)) {
        *static_cast<Angle*>(to) = degrees(lua_tonumber(lua, index));
        return true;
    }
    if (type.is_converted) return false;
    if (type.kind == Kind::record) return read_record(lua, index, type, to);
    Vec4 channels(1);
    if (type.kind != Kind::color || !read_floats(lua, index, 3, 4, &channels.x)) return false;
    *static_cast<Color*>(to) = {channels.x, channels.y, channels.z, channels.w};
    return true;
}

}  // namespace chamfer::script::lua
