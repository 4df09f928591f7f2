#pragma once

#include "physics/body.hpp"
#include "physics/plane/convex.hpp"

namespace chamfer::physics {

/// Jolt's tolerances are made for metres.
inline constexpr double pixels_per_metre = 32;
inline constexpr double max_speed_px = max_speed * pixels_per_metre;

enum class Matter {
    solid,
    one_way,  ///< Stops only what comes down on it.
    ladder,
    passable,  ///< Stops no character, as most other characters do not.
};

/// Names an owner's body or its character, and so means the same in every copy of a scene.
enum class SolidId : std::uint64_t { none };
constexpr SolidId solid_id(Owner owner, bool is_character) {
    return SolidId{owner * 2 + (is_character ? 1 : 0)};
}
constexpr Owner owner_of(SolidId solid) {
    return std::to_underlying(solid) / 2;
}

/// A convex part of a solid.
struct Piece {
    Convex shape;
    Matter matter = Matter::solid;
    SolidId solid = SolidId::none;
    bool moves = false;   ///< It is of a kind that moves, or has just been moved.
    bool yields = false;  ///< It belongs to a dynamic body.
};

struct Filter2d {
    Layers layers{.on = Layers::all};
    Owner except = 0;
};

/// All that a 2D character asks of the world.
class Surroundings {
public:
    virtual ~Surroundings() = default;

    /// Adds the pieces in an area, and those that crossed it in the last step, and perhaps some near it.
    virtual void gather(const Area& area, const Filter2d& filter, std::vector<Piece>& pieces) const = 0;
    /// How far the point of a solid that was here before the last step went in it.
    [[nodiscard]] virtual Point2 travel(SolidId solid, Point2 point) const = 0;
    /// How far it took what stood there, which is further if it is a belt.
    [[nodiscard]] virtual Point2 carry(SolidId solid, Point2 point) const { return travel(solid, point); }
};

/// The move to the nearest place, along an axis or a diagonal, where a shape overlaps nothing solid. Going up wins if
/// it is no further than `up_first`. Nothing if there is no such place within 512 pixels.
std::optional<Point2> way_out_of_solids(const Surroundings& around, const Filter2d& filter, const Convex& shape,
                                        Point2 at, double up_first);

inline constexpr double half_root = std::numbers::sqrt2 / 2;
inline const std::array<Point2, 8> eight_ways{{{0, -1},
                                               {-1, 0},
                                               {1, 0},
                                               {0, 1},
                                               {-half_root, -half_root},
                                               {half_root, -half_root},
                                               {-half_root, half_root},
                                               {half_root, half_root}}};

}  // namespace chamfer::physics
