#pragma once

#include "reflect/type_info.hpp"

// The few types that the editor asks for by name, so that one file pays for reflect/type_of.hpp.
namespace chamfer::editor {

const TypeInfo& environment_type();
const TypeInfo& material_type();
/// For data with no declared type, such as a script's field.
const TypeInfo& any_type();

}  // namespace chamfer::editor
