#pragma once

#include "core/files.hpp"
#include "reflect/value.hpp"

namespace chamfer {

inline constexpr int max_nesting = 128;

/// Comments are allowed. An error has its line, but no file.
Result<Value> parse_json(std::string_view text);
Result<Value> read_json(const Path& path);

enum class JsonLayout {
    readable,  ///< One entry a line, so that changes diff well; short lists of numbers stay on theirs.
    compact,
};

/// Equal values give equal bytes. A vector is written as a list, an object as its source, an entity as its id.
std::string to_json(const Value& value, JsonLayout layout = JsonLayout::readable);

}  // namespace chamfer
