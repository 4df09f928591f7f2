#pragma once

#include "ui/context.hpp"
#include "ui/text_editor.hpp"

namespace chamfer::ui {

enum class KeyboardOutcome { open, dismissed, done };

/// Keys on the screen, for typing into a text field with a gamepad.
Result<KeyboardOutcome> keyboard(Context& ui, const Widget& field, TextEditor& editor);

}  // namespace chamfer::ui
