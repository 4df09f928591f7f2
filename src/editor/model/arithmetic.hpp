#pragma once

#include "core/error.hpp"

namespace chamfer::editor {

/// What is typed into a number's field: numbers with a decimal point or comma, + - * / ^ and brackets.
Result<double> work_out(std::string_view text);

}  // namespace chamfer::editor
