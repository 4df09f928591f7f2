#pragma once

#include "reflect/reader.hpp"

namespace chamfer {

/// The part of a value that a path leads to; null if there is none.
const Value& value_at_path(const Value& root, std::span<const Key> path);

/// Sets the part that a path leads to, making tables on the way. Null removes a table's entry or a list's last
/// item; the index just past a list's end adds to it. False if the path leads nowhere.
bool set_at_path(Value& root, std::span<const Key> path, Value value);

}  // namespace chamfer
