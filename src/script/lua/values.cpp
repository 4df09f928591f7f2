// Between Lua's values and Value.
#include "script/lua/values.hpp"

#include "reflect/json.hpp"
#include "reflect/type_of.hpp"
#include "scene/asset_library.hpp"
#include "scene/scene.hpp"

namespace chamfer::script::lua {
namespace {

// Tables can share parts, so a shallow one can still unfold into more than memory holds.
constexpr std::size_t max_items = 1UZ << 24;

class LuaCallback final : public Callback {
public:
    LuaCallback(lua_State* lua, int index) : state_(state_of(lua).weak_from_this()) {
        lua_pushvalue(lua, index);
        reference_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    }

    ~LuaCallback() override {
        if (const auto state = state_.lock(); state && lua_checkstack(state->running, 2) != 0)
            luaL_unref(state->running, LUA_REGISTRYINDEX, reference_);
    }

    void push(lua_State* lua) const {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, state_.lock().get() == &state_of(lua) ? reference_ : LUA_REFNIL);
    }

    Result<Value> call(const Value::List& arguments) override {
        const auto state = state_.lock();
        if (!state) return fail("this function's script has ended");
        if (lua_checkstack(state->running, 4) == 0) return fail("stack overflow");
        push(state->running);
        return call_with(state->running, arguments);
    }

private:
    std::weak_ptr<State> state_;
    int reference_;
};

class Converter {
public:
    explicit Converter(lua_State* lua) : lua_(lua) {}

    Result<Value> convert(int index, int depth) {
        switch (lua_type(lua_, index)) {
        case LUA_TBOOLEAN: return lua_toboolean(lua_, index) != 0;
        case LUA_TNUMBER:
            return lua_isinteger(lua_, index) != 0 ? Value(lua_tointeger(lua_, index))
                                                   : Value(lua_tonumber(lua_, index));
        case LUA_TSTRING: return std::string(text_at(lua_, index));
        case LUA_TTABLE: return convert_table(lua_absindex(lua_, index), depth + 1);
        case LUA_TFUNCTION: return ObjectRef{std::make_shared<LuaCallback>(lua_, index), &callback_type()};
        case LUA_TTHREAD: return fail("a coroutine cannot be handed to the engine", "wrap it in a function");
        default: break;
        }
        if (const auto* vector = userdata_at<Vec3Data>(lua_, index)) return vector->value;
        if (const auto* entity = userdata_at<EntityData>(lua_, index)) return entity->id;
        if (const auto* proxy = userdata_at<Proxy>(lua_, index)) return read_proxy(state_of(lua_), *proxy);
        return Value();
    }

private:
    Result<Value> convert_table(int index, int depth) {
        if (depth > max_nesting / 2 || lua_checkstack(lua_, 4) == 0)
            return fail(fmt::format("tables are nested more than {} deep", max_nesting / 2),
                        "look for one that contains itself");
        if (luaL_getmetafield(lua_, index, "__contents") != LUA_TNIL) {
            lua_pushvalue(lua_, index);
            TRY(call(lua_, 1));
            Result<Value> contents = convert(-1, depth);
            lua_pop(lua_, 1);
            return contents;
        }
        std::size_t count = 0;
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) ++count;
        items_ += count;
        if (items_ > max_items) return fail(fmt::format("a table holds more than {} values", max_items), "split it");

        Value::List list;
        if (count == lua_rawlen(lua_, index)) {
            list.reserve(count);
            for (; lua_rawgeti(lua_, index, std::ssize(list) + 1) != LUA_TNIL; lua_pop(lua_, 1))
                list.push_back(TRY(convert(-1, depth)));
            lua_pop(lua_, 1);
        }
        if (count > 0 && list.size() == count) return list;

        std::map<std::string, Value> sorted;
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1))
            sorted.emplace(TRY(key_at(lua_, -2)), TRY(convert(-1, depth)));
        return Value::Table(std::move_iterator(sorted.begin()), std::move_iterator(sorted.end()));
    }

    lua_State* lua_;
    std::size_t items_ = 0;
};

}  // namespace

const TypeInfo& callback_type() {
    return type_of<std::shared_ptr<Callback>>();
}

Result<Value> value_at(lua_State* lua, int index) {
    const int top = lua_gettop(lua);
    Result<Value> value = Converter(lua).convert(index, 0);
    lua_settop(lua, top);
    return value;
}

Result<std::string> key_at(lua_State* lua, int index) {
    const std::string_view text = text_at(lua, index);
    switch (lua_type(lua, index)) {
    case LUA_TSTRING: return text.starts_with('[') ? fmt::format("[{}", text) : std::string(text);
    case LUA_TBOOLEAN: return fmt::format("[{}]", lua_toboolean(lua, index) != 0);
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index) != 0) return fmt::format("[{}]", lua_tointeger(lua, index));
        if (std::isfinite(lua_tonumber(lua, index))) return fmt::format("[{}]", lua_tonumber(lua, index));
        [[fallthrough]];
    default:
        return fail(fmt::format("this {} cannot be a key here", luaL_typename(lua, index)), "use text or a number");
    }
}

void push_key(lua_State* lua, std::string_view key) {
    if (key.starts_with("[[")) return push_text(lua, key.substr(1));
    if (key == "[true]" || key == "[false]") return lua_pushboolean(lua, key == "[true]" ? 1 : 0);
    const bool is_bracketed = key.starts_with('[') && key.ends_with(']');
    if (!is_bracketed || lua_stringtonumber(lua, std::string(key.substr(1, key.size() - 2)).c_str()) == 0)
        push_text(lua, key);
}

void push_value(lua_State* lua, const Value& value) {
    lua_checkstack(lua, 8);
    if (const auto* flag = value.get<bool>()) return lua_pushboolean(lua, *flag ? 1 : 0);
    if (const auto* integer = value.get<std::int64_t>()) return lua_pushinteger(lua, *integer);
    if (const auto* real = value.get<double>()) return lua_pushnumber(lua, *real);
    if (const auto* text = value.get<std::string>()) return push_text(lua, *text);
    if (const auto* vector = value.get<glm::dvec3>()) return push_vec3(lua, *vector);
    if (const auto* entity = value.get<EntityId>()) return push_entity(lua, *entity);
    if (const auto* object = value.get<ObjectRef>()) {
        const auto* callback = dynamic_cast<const LuaCallback*>(object->object.get());
        return callback != nullptr ? callback->push(lua) : push_object(lua, *object);
    }
    if (value.is_null()) return lua_pushnil(lua);
    lua_createtable(lua, static_cast<int>(value.list().size()), static_cast<int>(value.table().size()));
    for (lua_Integer index = 1; const Value& item : value.list()) {
        push_value(lua, item);
        lua_rawseti(lua, -2, index++);
    }
    for (const auto& [key, item] : value.table()) {
        push_key(lua, key);
        push_value(lua, item);
        lua_rawset(lua, -3);
    }
}

void push_typed(lua_State* lua, const TypeInfo& type, const void* data) {
    if (type.kind != Kind::record || type.is_converted) return push_value(lua, type.write(data));
    lua_createtable(lua, 0, static_cast<int>(type.fields.size()));
    for (const FieldInfo& field : type.fields) {
        lua_checkstack(lua, 4);
        push_text(lua, field.name);
        push_typed(lua, field.type(), field.in(data));
        lua_rawset(lua, -3);
    }
}

Result<Value> finish_call(lua_State* lua, int argument_count) {
    TRY(call(lua, argument_count));
    Result<Value> result = value_at(lua, -1);
    lua_pop(lua, 1);
    return result;
}

Result<Value> call_with(lua_State* lua, const Value::List& arguments) {
    for (const Value& argument : arguments) push_value(lua, argument);
    return finish_call(lua, static_cast<int>(arguments.size()));
}

ReadOptions read_options(const State& state, std::string_view place) {
    const scene::Scene* scene = state.options.scene;
    return {.place = place, .load = scene != nullptr ? scene->assets.loader() : nullptr};
}

}  // namespace chamfer::script::lua
