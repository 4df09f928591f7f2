// draw.image is called a hundred thousand times a frame, so its usual forms are read straight from Lua's memory.
#include "draw/sprite.hpp"
#include "reflect/type_of.hpp"
#include "script/lua/peek.hpp"
#include "script/lua/values.hpp"
#include "script/shortcuts.hpp"

namespace chamfer::script::lua {
namespace {

using draw::SpriteOptions;
constexpr int options_index = 4;

bool peek_flag(const Peeked& value, bool& to) {
    to = value.type == Peeked::Type::yes;
    return to || value.type == Peeked::Type::no;
}

bool peek_float(const Peeked& value, float& to) {
    const std::optional<double> number = value.number();
    to = static_cast<float>(number.value_or(0));
    return number && std::isfinite(to);
}

/// Those that are left out are 1.
template <unsigned fewest, unsigned most>
bool peek_floats(const Peeked& value, float* to) {
    const TableLayout* list = value.table();
    if (list == nullptr || list->item_count < fewest || list->item_count > most || list->node_count() > 1 ||
        !list->nodes->value().is_nil())
        return false;
    // Written at once, since they are soon read at once.
    using Four [[clang::ext_vector_type(4)]] = float;
    Four numbers = 1;
#pragma unroll
    for (unsigned i = 0; i < most; ++i) {
        const std::optional<double> number = i < fewest || i < list->item_count ? list->item(i).number() : 1;
        if (!number) return false;
        numbers[i] = static_cast<float>(*number);
    }
    std::memcpy(to, &numbers, most * sizeof(float));
    return __builtin_reduce_and(__builtin_elementwise_abs(numbers) <= std::numeric_limits<float>::max()) != 0;
}

bool peek_option(std::string_view key, const Peeked& value, SpriteOptions& options) {
    if (key == "color") return peek_floats<3, 4>(value, &options.color.r);
    if (key == "origin") return peek_floats<2, 2>(value, &options.origin.x);
    if (key == "region") return peek_floats<4, 4>(value, &options.region.emplace().x);
    if (key == "centered") return peek_flag(value, options.centered);
    if (key == "flip_x") return peek_flag(value, options.flip_x);
    if (key == "flip_y") return peek_flag(value, options.flip_y);
    float number = 0;
    if (!peek_float(value, number)) return key == "scale" && peek_floats<2, 2>(value, &options.scale.factors.x);
    if (key == "z")
        options.z = number;
    else if (key == "scale")
        options.scale.factors = Vec2(number);
    else if (key == "angle")
        options.angle = degrees(*value.number());
    else if (key == "frame" && std::abs(number) < 1e6f && number == std::floor(number))
        options.frame = static_cast<int>(number);
    else
        return false;
    return true;
}

[[gnu::noinline]] bool read_rarer_option(lua_State* lua, std::string_view key, SpriteOptions& options) {
    const FieldInfo* field = type_of<SpriteOptions>().field(key);
    if (field == nullptr) return false;
    push_text(lua, field->name);
    lua_rawget(lua, options_index);
    const bool is_read = read_field(lua, lua_gettop(lua), *field, &options);
    lua_pop(lua, 1);
    return is_read;
}

bool peek_options(lua_State* lua, const Peeked& argument, SpriteOptions& options) {
    const TableLayout* table = argument.table();
    if (table == nullptr) return argument.is_nil();
    if (table->item_count > 0) return false;
    for (std::size_t i = 0; i < table->node_count(); ++i) {
        const Peeked value = table->nodes[i].value();
        if (value.is_nil()) continue;
        const std::string_view key = table->nodes[i].key().short_text();
        if (!peek_option(key, value, options) && !read_rarer_option(lua, key, options)) return false;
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
    const std::span<const Peeked> arguments = peek_stack(lua);
    const void* first = arguments.size() >= 3 ? arguments[0].userdata() : nullptr;
    if (first == nullptr || *static_cast<const Tag*>(first) != Proxy::own_tag) return false;
    const auto* proxy = static_cast<const Proxy*>(first);
    Vec2 at;
    SpriteOptions options;
    if (!proxy->path.empty() || !peek_float(arguments[1], at.x) || !peek_float(arguments[2], at.y)) return false;
    if (arguments.size() >= options_index && !peek_options(lua, arguments[options_index - 1], options)) return false;

    auto& to = *static_cast<draw::Painter*>(painter);
    // Counting references is a tenth of the cost of a sprite, so one that is at hand is used again.
    if (const draw::Paint* last = to.last_paint(); last && last->texture && last->texture == proxy->object.object)
        return draw::image(to, last->texture, at, options).has_value();
    return draw_another(to, proxy->object, at, options);
}

}  // namespace chamfer::script::lua
