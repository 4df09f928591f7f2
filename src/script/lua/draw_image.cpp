// draw.image is called thousands of times a frame, so its usual forms go straight from Lua's stack to the painter.
#include "draw/sprite.hpp"
#include "reflect/type_of.hpp"
#include "script/lua/values.hpp"
#include "script/shortcuts.hpp"

namespace chamfer::script::lua {
namespace {

using draw::SpriteOptions;
constexpr int options_index = 4;

/// The value is on top of the stack.
bool read_option(lua_State* lua, std::string_view key, SpriteOptions& options) {
    const int top = lua_gettop(lua);
    if (key == "color" && read_floats(lua, top, 3, 4, &options.color.r)) return true;
    if (key == "scale" && read_float(lua, top, options.scale.factors.x)) {
        options.scale.factors.y = options.scale.factors.x;
        return true;
    }
    if (key == "scale") return read_floats(lua, top, 2, 2, &options.scale.factors.x);
    if (key == "region") return read_floats(lua, top, 4, 4, &options.region.emplace().x);
    const FieldInfo* field = type_of<SpriteOptions>().field(key);
    return field != nullptr && key != "color" && read_field(lua, top, *field, &options);
}

bool read_sprite_options(lua_State* lua, SpriteOptions& options) {
    if (!is_plain_table(lua, options_index)) return lua_isnoneornil(lua, options_index);
    for (lua_pushnil(lua); lua_next(lua, options_index) != 0; lua_pop(lua, 1)) {
        if (read_option(lua, text_at(lua, -2), options)) continue;
        lua_pop(lua, 2);
        return false;
    }
    return true;
}

[[gnu::noinline]] bool draw_another(draw::Painter& to, const ObjectRef& picture, Vec2 at,
                                    const SpriteOptions& options) {
    if (picture.type == &type_of<std::shared_ptr<Texture>>())
        return draw::image(to, std::static_pointer_cast<Texture>(picture.object), at, options).has_value();
    if (picture.type != &type_of<std::shared_ptr<Sheet>>()) return false;
    const auto& sheet = static_cast<const Sheet&>(*picture.object);
    return draw::image(to, sheet.image, at, options, &sheet.layout).has_value();
}

}  // namespace

bool draw_image(void* state, void* painter) {
    auto* lua = static_cast<lua_State*>(state);
    const auto* proxy = userdata_at<Proxy>(lua, 1);
    Vec2 at;
    SpriteOptions options;
    if (proxy == nullptr || !proxy->is_whole() || !read_float(lua, 2, at.x) || !read_float(lua, 3, at.y) ||
        !read_sprite_options(lua, options))
        return false;

    auto& to = *static_cast<draw::Painter*>(painter);
    // Counting references is a tenth of the cost of a sprite, so one that is at hand is used again.
    if (const draw::Paint* last = to.last_paint(); last && last->texture && last->texture == proxy->object.object)
        return draw::image(to, last->texture, at, options).has_value();
    return draw_another(to, proxy->object, at, options);
}

}  // namespace chamfer::script::lua
