// Some calls come ten thousand to a frame, so their arguments skip the detour through Value.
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
    if (!lua_istable(lua, index) || lua_gettop(lua) > 64 || lua_checkstack(lua, 8) == 0) return false;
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
    if (&type == float_type) return read_float(lua, index, *static_cast<float*>(to));
    if (&type == vec2_type) return read_floats(lua, index, 2, 2, &static_cast<Vec2*>(to)->x);
    if (type.is_converted) return false;
    if (type.kind == Kind::record) return read_record(lua, index, type, to);
    Vec4 channels(1);
    if (type.kind != Kind::color || !read_floats(lua, index, 3, 4, &channels.x)) return false;
    *static_cast<Color*>(to) = {channels.x, channels.y, channels.z, channels.w};
    return true;
}

}  // namespace chamfer::script::lua
