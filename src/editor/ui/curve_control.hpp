#pragma once

#include "editor/ui/form.hpp"

namespace chamfer::editor {

/// A draw::Curve or a draw::Gradient.
bool is_keyed(const TypeInfo& type);
/// A small picture of it, which opens a large one whose keys can be dragged.
void draw_keyed(const Form& form, const TypeInfo& type, const Value& value, const KeyPath& path, float width);

}  // namespace chamfer::editor
