#pragma once

#include "editor/ui/form.hpp"

namespace chamfer::editor {

/// The control for a value that fits on one line, as wide as `width`.
void draw_control(const Form& form, const TypeInfo& type, const FieldOptions& options, const Value& value,
                  const KeyPath& path, float width);
/// Opens a list of choices, to be ended with ImGui::EndCombo.
bool begin_choice(const char* id, std::string_view shown, float width);
bool choice(std::string_view text, bool is_chosen);

}  // namespace chamfer::editor
