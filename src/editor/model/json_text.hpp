#pragma once

#include "reflect/value.hpp"

namespace chamfer::editor {

/// JSON for `wanted` that differs from the `old` text only where the data does: what stays keeps its comments, its
/// layout and its spelling, also when it has moved within its list. A comment goes with the item after it, or with
/// the one whose line it ends.
std::string rewritten_json(std::string_view old, const Value& wanted);

/// The changes that `mine` and `theirs` have each made to `base`, together. Where they clash, theirs count, and
/// `has_clashed` is set.
Value merged_changes(const Value& base, const Value& mine, const Value& theirs, bool& has_clashed);

}  // namespace chamfer::editor
