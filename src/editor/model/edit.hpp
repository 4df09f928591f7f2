#pragma once

#include "reflect/path.hpp"

namespace chamfer::editor {

/// One change to a document. Without `before` it adds an entry or list item, and without `after` it removes one.
struct Edit {
    std::string file;
    KeyPath path;
    std::optional<Value> before, after;
    std::size_t position = 0;  ///< Among a table's entries, so that undoing a removal gives the same bytes.

    [[nodiscard]] bool replaces() const { return before && after; }
    void apply(Value& root) const;
    void revert(Value& root) const;
};

/// The edit that puts a value at a path, making tables on the way.
Edit setting(const Value& root, KeyPath path, Value value);
/// Nothing if the path leads nowhere.
std::optional<Edit> removal(const Value& root, KeyPath path);

/// Tells a part that is absent, for which it gives null, from one that is written as null.
const Value* find_at(const Value& root, std::span<const Key> path);
KeyPath operator+(KeyPath path, const KeyPath& more);

/// As it would come back from a file: vectors as lists, objects as their sources, entities as their ids.
Value as_written(const Value& value);
/// To a ten-thousandth, so that a drag leaves no noise in the file.
Value tidy(const Point& vector);

}  // namespace chamfer::editor
