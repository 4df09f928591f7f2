#pragma once

#include "reflect/json.hpp"

namespace chamfer {

/// Refuses a table whose "version" is later than `newest`. One without a version is of the first.
Result<> check_version(const Value& contents, int newest);
/// A JSON file that holds such a table.
Result<Value> read_versioned(const Path& path, int newest);
/// Replaces a file, unless that is of a later version than `contents`.
Result<> write_versioned(const Path& path, const Value& contents, JsonLayout layout = JsonLayout::readable);

/// Rewrites a game's own data so that JSON holds it exactly: a vector, an entity, an infinity or text that is not
/// UTF-8 becomes a table with one key that starts with '$'. Objects are refused.
Result<Value> to_stored(const Value& data);
Value from_stored(const Value& stored);

}  // namespace chamfer
