#pragma once

#include "reflect/value.hpp"

namespace chamfer::sim::together {

inline constexpr float least_sight_m = 64;

/// What the server tells one player of.
struct Sight {
    Point centre;
    float radius_m = least_sight_m;
    EntityId own;
    bool is_local = false;  ///< Bytes cost nothing.
    bool is_flat = false;   ///< The player is in a 2D game, where the radius means nothing.
};

}  // namespace chamfer::sim::together
