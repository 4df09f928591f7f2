#pragma once

#include "reflect/reader.hpp"
#include "script/lua/mirror.hpp"
#include "script/lua/state.hpp"

namespace chamfer::scene {
class ComponentPool;
}

// How C++ data appears in Lua.
namespace chamfer::script::lua {

struct Vec3Data {
    static constexpr Tag own_tag = Tag::vec3;
    Tag tag = own_tag;
    glm::dvec3 value;
};

struct EntityData {
    static constexpr Tag own_tag = Tag::entity;
    Tag tag = own_tag;
    EntityId id;
};

/// A view of an object, a component or a property, or of something in one, which Lua reads and writes in place.
struct Proxy {
    static constexpr Tag own_tag = Tag::proxy;
    Tag tag = own_tag;
    ObjectRef object;
    EntityId entity;
    scene::ComponentPool* pool = nullptr;
    const Property* property = nullptr;
    const FieldInfo* field = nullptr;  ///< Null for the whole.
    std::size_t offset = 0;            ///< Of the struct that has the field, from the start of the whole.
    /// For a list, map or variant, and what is in it.
    std::shared_ptr<Mirror> mirror;
    Piece::Ptr piece;
    const void* identity = nullptr;  ///< See `push_cached_proxy`.
    lua_Integer cache_key = 0;
    std::size_t counted_bytes = 0;  ///< See `weigh`.

    [[nodiscard]] bool is_whole() const { return field == nullptr; }
    /// For messages.
    [[nodiscard]] KeyPath field_names() const;
    [[nodiscard]] const TypeInfo& root_type() const;
    /// An error once its entity or component is gone.
    [[nodiscard]] Result<void*> root(const State& state) const;
};

void open_vec3(lua_State* lua);
void push_vec3(lua_State* lua, const glm::dvec3& value);

void open_proxies(lua_State* lua);
void push_proxy(lua_State* lua, Proxy proxy);
/// The same userdata for the same identity, for as long as Lua holds it.
void push_cached_proxy(lua_State* lua, const void* identity, Proxy proxy);
void push_object(lua_State* lua, const ObjectRef& object);
/// Counts the memory of the object that a proxy on the stack stands for, and collects garbage if that has piled up.
void weigh(lua_State* lua, Proxy& proxy);
/// A copy of what the proxy stands for.
Result<Value> read_proxy(const State& state, const Proxy& proxy);
/// Pushes the member that the key at this index names: a copy if it is plain, else a proxy.
Result<> push_member(lua_State* lua, const Proxy& proxy, int key_index);
Result<> write_member(lua_State* lua, const Proxy& proxy, int key_index, int value_index);

void open_entities(lua_State* lua);
void push_entity(lua_State* lua, EntityId entity);

/// The function must outlive the state. For a method from a field list, `owner` is the type of its `self`.
void push_function(lua_State* lua, const Function& function, std::string_view prefix, const TypeInfo* owner = nullptr);
void push_module(lua_State* lua, const Module& module);
void install_modules(lua_State* lua);

const TypeInfo& callback_type();
/// `call`, with the result taken off the stack.
Result<Value> finish_call(lua_State* lua, int argument_count);
/// Calls the function on top of the stack.
Result<Value> call_with(lua_State* lua, const Value::List& arguments);

void push_value(lua_State* lua, const Value& value);
void push_typed(lua_State* lua, const TypeInfo& type, const void* data);
Result<Value> value_at(lua_State* lua, int index);
/// A Value's key is text, so other keys are spelt "[5]" or "[true]", and text that starts with '[' gets another.
Result<std::string> key_at(lua_State* lua, int index);
void push_key(lua_State* lua, std::string_view key);

/// Reads the common, correct cases straight from the stack. False means: take the general way, by `value_at`.
bool read_directly(lua_State* lua, int index, const TypeInfo& type, void* to);
bool read_field(lua_State* lua, int index, const FieldInfo& field, void* record);

/// False of a view too: an empty table whose metatable's `__contents` gives the table that it stands for.
inline bool is_plain_table(lua_State* lua, int index) {
    if (!lua_istable(lua, index)) return false;
    if (luaL_getmetafield(lua, index, "__contents") == LUA_TNIL) return true;
    lua_pop(lua, 1);
    return false;
}

inline bool read_float(lua_State* lua, int index, float& to) {
    if (lua_type(lua, index) != LUA_TNUMBER) return false;
    to = static_cast<float>(lua_tonumber(lua, index));
    return std::isfinite(to);
}

inline bool read_floats(lua_State* lua, int index, std::size_t fewest, std::size_t most, float* to) {
    const std::size_t count = lua_istable(lua, index) ? lua_rawlen(lua, index) : 0;
    if (count < fewest || count > most) return false;
    bool is_sound = true;
    for (std::size_t i = 0; i < count; ++i) {
        is_sound &= lua_rawgeti(lua, index, static_cast<lua_Integer>(i) + 1) == LUA_TNUMBER;
        to[i] = static_cast<float>(lua_tonumber(lua, -1));
        is_sound &= std::isfinite(to[i]);
    }
    lua_pop(lua, static_cast<int>(count));
    return is_sound;
}

ReadOptions read_options(const State& state, std::string_view place);

}  // namespace chamfer::script::lua
