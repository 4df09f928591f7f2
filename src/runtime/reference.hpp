#pragma once

#include <string>

namespace chamfer::runtime {

/// The whole Lua API, with its types, for the Lua language server.
std::string lua_definitions();
/// The same as a page of Markdown.
std::string reference_page();

}  // namespace chamfer::runtime
