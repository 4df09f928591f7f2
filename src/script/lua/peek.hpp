#pragma once

#include <lua.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// Reads Lua's values where they lie. Through Lua's own functions, a table that holds one colour takes as long to read
// as the rest of a sprite's loop takes to run. Lua does not promise this layout, so ask `can_peek` first.
namespace chamfer::script::lua {

/// Whether the library in use lays its values out as this file says.
bool can_peek();

struct TableLayout;

/// A copy of a value. What it points to lasts only until Lua next runs or allocates.
struct Peeked {
    enum class Type : std::uint8_t {
        no = 1,
        yes = 17,
        integer = 3,
        real = 19,
        short_text = 68,
        table = 69,
        userdata = 71
    };
    union Payload {
        lua_Integer integer;
        lua_Number real;
        const char* block;  ///< Of text or userdata.
        const TableLayout* table;
    };

    Payload payload;
    Type type;

    [[nodiscard]] bool is_nil() const { return (static_cast<int>(type) & 15) == LUA_TNIL; }
    [[nodiscard]] const TableLayout* table() const { return type == Type::table ? payload.table : nullptr; }
    [[nodiscard]] std::optional<double> number() const {
        if (type == Type::real) return payload.real;
        if (type == Type::integer) return static_cast<double>(payload.integer);
        return std::nullopt;
    }
    /// Null unless it is userdata, which must have no user values.
    [[nodiscard]] const void* userdata() const {
        constexpr int data_at = 32;
        return type == Type::userdata ? payload.block + data_at : nullptr;
    }
    /// Empty unless it is text of at most 40 bytes.
    [[nodiscard]] std::string_view short_text() const {
        constexpr int length_at = 11, letters_at = 24;
        if (type != Type::short_text) return {};
        return {payload.block + letters_at, static_cast<std::size_t>(payload.block[length_at])};
    }
};

/// One place in a table's hash part. It is unused if its value is nil.
struct NodeLayout {
    Peeked::Payload value_payload;
    Peeked::Type value_type, key_type;
    int next;
    Peeked::Payload key_payload;

    [[nodiscard]] Peeked key() const { return {key_payload, key_type}; }
    [[nodiscard]] Peeked value() const { return {value_payload, value_type}; }
};

struct TableLayout {
    const void* next_object;
    std::uint8_t type, mark, flags, log_node_count;
    unsigned item_count;  ///< Places in its array part, some of which may be nil.
    const Peeked::Payload* items;
    const NodeLayout* nodes;

    [[nodiscard]] std::size_t node_count() const { return 1UZ << log_node_count; }
    /// From 0. Payloads run down from `items`, and types up from just after it.
    [[nodiscard]] Peeked item(std::size_t index) const {
        return {*(items - 1 - index), reinterpret_cast<const Peeked::Type*>(items)[sizeof(unsigned) + index]};
    }
};

/// The arguments of the running C function, and what it has pushed.
inline std::span<const Peeked> peek_stack(lua_State* lua) {
    constexpr int top_at = 2;
    const int count = lua_gettop(lua);
    return {reinterpret_cast<const Peeked* const*>(lua)[top_at] - count, static_cast<std::size_t>(count)};
}

}  // namespace chamfer::script::lua
