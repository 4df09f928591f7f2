#pragma once

#include <span>
#include <vector>

#include "voxel/cell.hpp"

namespace chamfer::voxel {

class World;

struct Surroundings {
    Point centre;
    float radius_m = 0;
};

/// Keeps the chunks round some points in memory, so that steps seldom wait for one.
class Preloader {
public:
    /// Call it each step. Loads on workers, nearest first, and lets go of the chunks that nothing has asked for in ten
    /// seconds of steps.
    void step(World& world, std::span<const Surroundings> kept);

private:
    std::vector<std::pair<IVec3, int>> reaches_;  ///< A chunk, and how many more round it.
    int steps_ = 0;
};

}  // namespace chamfer::voxel
