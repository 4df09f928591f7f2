#pragma once

#include <set>
#include <span>

#include "voxel/cell.hpp"

namespace chamfer::voxel {

class World;

/// Keeps the chunks round some points in memory, so that steps seldom wait for one.
class Preloader {
public:
    /// Call it each step. Loads on workers, nearest first, and lets go of the chunks that nothing has asked for in ten
    /// seconds of steps.
    void step(World& world, std::span<const Vec3> points, float radius = 48);

private:
    std::set<IVec3, PositionOrder> centres_;
    int steps_ = 0;
};

}  // namespace chamfer::voxel
