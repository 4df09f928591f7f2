#pragma once

#include "editor/ui/form.hpp"

// Controls that choose a name from a list, where a field would otherwise be typed.
namespace chamfer::editor {

/// The contents of an open popup, with a search if the list is long.
std::optional<std::string> pick_name(Desk& desk, std::span<const std::string> names, std::string_view chosen = {});
/// A drop-down list.
std::optional<std::string> name_choice(const char* id, Desk& desk, Names which, EntityId entity,
                                       std::string_view chosen, float width, bool may_be_empty = false);

/// An item that has a name, with that made to differ from those of the others.
Value with_own_name(Value item, const Value::List& others);

// These follow `form.naming`.
void draw_name(const Form& form, const Value& value, const KeyPath& path, float width);
/// What follows the + of a list or table. False if that has no names in it.
bool draw_adding_by_name(const Form& form, const TypeInfo& type, const Value& all, const KeyPath& path, bool pressed);

}  // namespace chamfer::editor
