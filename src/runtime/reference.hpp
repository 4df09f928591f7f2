#pragma once

#include "sim/simulation.hpp"

namespace chamfer::runtime {

/// The whole Lua API, with its types, for the Lua language server.
std::string lua_definitions(const sim::Extension& extend);
/// The same as a page of Markdown.
std::string reference_page(const sim::Extension& extend);

}  // namespace chamfer::runtime
