#pragma once

#include "sim/simulation.hpp"

namespace chamfer::runtime {

struct GameTemplate {
    const char* name;  ///< Of its folder among the samples.
    const char* about;
};
/// The first is the default.
std::span<const GameTemplate> game_templates();

/// Starts a game in a folder that is new or empty.
Result<> make_game(const Path& folder, const std::string& template_name, const sim::Extension& extend);

}  // namespace chamfer::runtime
