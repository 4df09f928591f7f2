// draw.image is called ten thousand times a frame, so its usual forms are read straight from Lua's stack.
#include "draw/sprite.hpp"
#include "reflect/type_of.hpp"
#include "script/lua/values.hpp"
#include "script/shortcuts.hpp"

namespace chamfer::script::lua {
namespace {

using draw::SpriteOptions;
constexpr int options_index = 4;
constexpr int key_index = 5;
constexpr int value_index = 6;

bool read_flag(lua_State* lua, bool& to) {
    to = lua_toboolean(lua, value_index) != 0;
    return lua_isboolean(lua, value_index);
}

bool read_option(lua_State* lua, std::string_view key, SpriteOptions& options) {
    if (key == "color") return read_floats(lua, value_index, 3, 4, &options.color.r);
    if (key == "origin") return read_floats(lua, value_index, 2, 2, &options.origin.x);
    if (key == "z") return read_float(lua, value_index, options.z);
    if (key == "centered") return read_flag(lua, options.centered);
    if (key == "flip_x") return read_flag(lua, options.flip_x);
    if (float number = 0; read_float(lua, value_index, number)) {
        if (key == "scale") {
            options.scale.factors = Vec2(number);
            return true;
        }
        if (key == "angle") {
            options.angle = degrees(lua_tonumber(lua, value_index));
            return true;
        }
        if (key == "frame" && std::abs(number) < 1e6f && number == std::floor(number)) {
            options.frame = static_cast<int>(number);
            return true;
        }
    }
    const FieldInfo* field = type_of<SpriteOptions>().field(key);
    return field != nullptr && read_field(lua, value_index, *field, &options);
}

bool read_options(lua_State* lua, SpriteOptions& options) {
    const int type = lua_type(lua, options_index);
    if (type != LUA_TTABLE) return type == LUA_TNONE || type == LUA_TNIL;
    lua_settop(lua, options_index);
    for (lua_pushnil(lua); lua_next(lua, options_index) != 0; lua_settop(lua, key_index)) {
        if (read_option(lua, text_at(lua, key_index), options)) continue;
        lua_settop(lua, options_index);
        return false;
    }
    return true;
}

}  // namespace

bool draw_image(void* state, void* painter) {
    static const TypeInfo* const image_type = &type_of<std::shared_ptr<Texture>>();
    static const TypeInfo* const sheet_type = &type_of<std::shared_ptr<Sheet>>();
    auto* lua = static_cast<lua_State*>(state);
    const auto* proxy = userdata_at<Proxy>(lua, 1);
    Vec2 at;
    SpriteOptions options;
    if (proxy == nullptr || !proxy->path.empty() || !read_float(lua, 2, at.x) || !read_float(lua, 3, at.y) ||
        !read_options(lua, options))
        return false;

    auto& to = *static_cast<draw::Painter*>(painter);
    // Counting references is a tenth of the cost of a sprite, so one that is at hand is used again.
    if (const draw::Paint* last = to.last_paint(); last && last->texture && last->texture == proxy->object.object)
        return draw::image(to, last->texture, at, options).has_value();
    if (proxy->object.type == image_type)
        return draw::image(to, std::static_pointer_cast<Texture>(proxy->object.object), at, options).has_value();
    if (proxy->object.type != sheet_type) return false;
    const auto& sheet = static_cast<const Sheet&>(*proxy->object.object);
    return draw::image(to, sheet.image, at, options, &sheet.layout).has_value();
}

}  // namespace chamfer::script::lua
