#include "voxel/preloader.hpp"

#include "voxel/chunk_table.hpp"
#include "voxel/raycast.hpp"

namespace chamfer::voxel {

void Preloader::step(World& world, std::span<const Surroundings> kept) {
    world.chunks().age();
    std::vector<std::pair<IVec3, int>> reaches;
    int furthest = 0;
    for (const auto& [centre, radius_m] : kept) {
        if (!is_addressable(centre)) continue;
        reaches.emplace_back(chunk_of(glm::floor(centre)), std::ceil(radius_m / chunk_size));
        furthest = std::max(furthest, reaches.back().second);
    }
    // Those that have moved are asked for at once, and the rest now and then, so that they stay.
    const bool renews = ++steps_ % steps_per_second == 0 || reaches.size() != reaches_.size();
    for (int ring = 0; ring <= furthest; ++ring)
        for (std::size_t i = 0; i < reaches.size(); ++i) {
            const auto& [centre, reach] = reaches[i];
            if (ring > reach || (!renews && reaches[i] == reaches_[i])) continue;
            const CellBox box{centre - ring, centre + ring};
            box.each([&](const IVec3& position) {
                if (!box.grown(-1).contains(position)) std::ignore = world.ready_chunk(position);
            });
        }
    reaches_ = std::move(reaches);
}

}  // namespace chamfer::voxel
