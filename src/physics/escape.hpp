#pragma once

#include "physics/space.hpp"

// Getting a capsule out of what it is found in.
namespace chamfer::physics {

/// Where the facets push it to. Nothing if they cannot tell which way is out, or leave it no room.
std::optional<Point> pushed_clear(const Capsule& capsule, Point feet, std::span<const Facet> facets);

/// The nearest place where it fits, however deep it is buried; its own place if there is none.
Point way_out(const Space& space, const Capsule& capsule, const Point& feet, const Filter& filter);

/// Where it ends after sliding along whatever is in its way.
Point slide(const Capsule& capsule, Point feet, const Point& move, std::span<const Facet> facets);

}  // namespace chamfer::physics
