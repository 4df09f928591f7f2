#include "voxel/preloader.hpp"

#include "voxel/chunk_table.hpp"
#include "voxel/raycast.hpp"

namespace chamfer::voxel {

void Preloader::step(World& world, std::span<const Vec3> points, float radius) {
    world.chunks().age();
    std::set<IVec3, PositionOrder> centres;
    for (const Vec3& point : points)
        if (is_addressable(point)) centres.insert(chunk_of(glm::floor(point)));
    if (centres == centres_ && ++steps_ % steps_per_second != 0) return;
    const int reach = static_cast<int>(std::ceil(std::clamp(radius, 0.0f, 256.0f) / chunk_size));
    for (int ring = 0; ring <= reach; ++ring)
        for (const IVec3& centre : centres)
            CellBox{centre - ring, centre + ring}.each([&](const IVec3& position) {
                if (!CellBox{centre - ring, centre + ring}.grown(-1).contains(position))
                    std::ignore = world.ready_chunk(position);
            });
    centres_ = std::move(centres);
}

}  // namespace chamfer::voxel
