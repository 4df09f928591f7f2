#pragma once

#include "voxel/liquid/basins.hpp"

// The shape of a liquid that runs, for drawing, swimming and floating alike. Its cells are cubes whose upright edges
// are stretched: all the cells that are joined round an edge give it one height, so the surface has no gaps. Over a
// slope that makes a sheet, which reaches from a cell into the one below.
namespace chamfer::voxel {

class World;

/// Where the surface meets an upright edge of a cell.
struct LiquidCorner {
    float height = 1;  ///< From the cell's floor, and from -1 to a little over 1.
    bool is_at_source = false;
    bool is_churned = false;  ///< Something pours down on it.
};
/// The cell must hold a liquid. Edges are numbered x + 2 z.
LiquidCorner liquid_top(Basins& basins, const IVec3& at, int edge);
/// 0, unless the cell stands on a sheet.
float liquid_bottom(Basins& basins, const IVec3& at, int edge);
/// Whether more of its liquid lies on it.
bool is_under_liquid(Basins& basins, const IVec3& at);
/// Whether its liquid drops, other than along a slope.
bool is_falling_liquid(Basins& basins, const IVec3& at);

/// The heights of a cell's four corners.
struct LiquidTop : std::array<float, 4> {
    [[nodiscard]] float at(float x, float z) const {
        return glm::mix(glm::mix((*this)[0], (*this)[1], x), glm::mix((*this)[2], (*this)[3], x), z);
    }
    /// How much it falls over a metre along X and along Z.
    [[nodiscard]] Vec2 descent() const {
        const auto& [a, b, c, d] = static_cast<const std::array<float, 4>&>(*this);
        return Vec2(a - b + c - d, a - c + b - d) / 2.0f;
    }
};

struct Immersion {
    MaterialId liquid = air;
    double depth = 0;  ///< Under the surface.
    Vec3 current{0};
    bool is_falling = false;
};
/// The liquid that a point is in, if any, however its cell is cut. It looks about `most` up for the surface.
std::optional<Immersion> immersion_at(const World& world, const Point& point, double most);
/// The same, but nothing in the solid part of a cell.
std::optional<Immersion> liquid_around(const World& world, const Point& point, double most);

}  // namespace chamfer::voxel
