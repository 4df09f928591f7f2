#pragma once

#include "reflect/reader.hpp"

namespace chamfer::script::lua {

/// A field's value, or a piece of it, with an identity of its own as a Lua table has. A view that holds one goes on
/// meaning the same piece when a list is reordered, and after the piece has been taken out.
struct Piece {
    using Ptr = std::shared_ptr<Piece>;
    enum class Form { plain, list, table };

    Form form = Form::plain;
    Value plain;  ///< What Lua gets a copy of: a number, a colour, a list of names.
    std::vector<std::pair<std::string, Ptr>> members;  ///< In a list, their names are empty.

    /// A piece with this value, which is `old` and has its members as far as the forms agree.
    static Ptr of(const Value& value, Ptr old = nullptr);

    [[nodiscard]] Value value() const;
    /// Null if there is none.
    [[nodiscard]] Ptr member(const Key& key) const;
    /// Null removes a table's entry or a list's last item; the index just past a list's end adds to it. False if
    /// there is no such place.
    bool set(const Key& key, Ptr piece);
    [[nodiscard]] bool contains(const Piece& other) const;
};

/// Whether Lua gets a view of it instead of a copy.
bool has_pieces(const Value& value);

/// The pieces of one field, for as long as there is a view of any.
struct Mirror {
    Piece::Ptr root;
    Value seen;  ///< The field as it was when the pieces last agreed with it.

    void follow(Value now);
};

}  // namespace chamfer::script::lua
