#pragma once

#include <string>
#include <vector>

// The stock modules in data/lua/chamfer, for the language server. Their own comments are the source.
namespace chamfer::script {

/// Their classes, and their functions without bodies.
std::string stock_definitions();
/// Such as "chamfer.items": those whose table is declared as a class of that name.
std::vector<std::string> stock_module_names();

}  // namespace chamfer::script
