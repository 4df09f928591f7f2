#pragma once

#include "runtime/game.hpp"

namespace chamfer::runtime {

/// The whole Lua API, with its types, for the Lua language server.
std::string lua_definitions(const Extension& extend);
/// The same as a page of Markdown.
std::string reference_page(const Extension& extend);

}  // namespace chamfer::runtime
