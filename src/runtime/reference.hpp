#pragma once

#include "sim/simulation.hpp"

namespace chamfer::runtime {

/// The whole Lua API, with its types, for the Lua language server.
std::string lua_definitions(const sim::Extension& extend);
/// The same as a page of Markdown.
std::string reference_page(const sim::Extension& extend);
/// The former, and a file for each stock module, into the game's `.chamfer` folder.
Result<> write_lua_definitions(const Path& game_folder, const sim::Extension& extend);

}  // namespace chamfer::runtime
