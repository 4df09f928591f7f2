#pragma once

#include "assets/tile_map.hpp"
#include "draw/affine.hpp"

namespace chamfer::draw {

/// A box grown by a radius, which makes it a box, a circle or a point as needed.
struct Hitbox {
    Rect box;
    float radius = 0;
};

/// Shapes that only touch do not overlap. A box holds the points on its top and left edges.
bool overlap(const Hitbox& a, const Hitbox& b);

struct BoxMove {
    Vec2 corner{0};
    IVec2 blocked{0};  ///< On each axis, the direction in which it was stopped, or 0.
};

/// Slides a box over an orthogonal map, along x and then y, until solid tiles stop it; it cannot jump over any.
/// With a `layer`, all of that layer's tiles are solid. Otherwise a tile is if it or its layer has the property
/// `solid` or `one_way`, or if it has collision shapes, which then count by their upright boxes.
Result<BoxMove> move_box(const TileMap& map, const Rect& box, Vec2 step, std::string_view layer = {});
/// By the same rules, leaving out one-way tiles.
Result<bool> touches_solid(const TileMap& map, const Rect& area, std::string_view layer = {});

}  // namespace chamfer::draw
