#include "physics/zones.hpp"

#include <algorithm>

namespace chamfer::physics {
namespace {

/// More than a body goes in a step, and than its ground reaches beyond it.
constexpr double zone_margin_m = 24;

IVec3 tile_at(const Point& point) {
    return glm::floor(glm::clamp(point, -2 * max_coordinate_m, 2 * max_coordinate_m) / Zones::tile_m + 0.5);
}

}  // namespace

voxel::CellBox Zones::tiles_round(const Box& box) {
    return {tile_at(box.min - zone_margin_m), tile_at(box.max + zone_margin_m)};
}

voxel::CellBox Zones::join(voxel::CellBox tiles) {
    const auto absorb = [&](const voxel::CellBox& other) {
        if (tiles.intersection(other).empty()) return false;
        tiles = tiles.joined(other);
        return true;
    };
    while (std::erase_if(joined_, absorb) > 0) continue;
    return joined_.emplace_back(tiles);
}

voxel::CellBox Zones::move(const voxel::CellBox& from, const voxel::CellBox& to) {
    if (from == to) return {};
    voxel::CellBox changed;
    if (to.volume() > 1 && ++bridges_.try_emplace(key_of(to), Bridge{to}).first->second.bodies == 1) changed = join(to);
    if (from.volume() <= 1 || --bridges_.at(key_of(from)).bodies > 0) return changed;

    bridges_.erase(key_of(from));
    const auto parted =
        std::ranges::find_if(joined_, [&](const voxel::CellBox& zone) { return zone.contains(from.min); });
    const voxel::CellBox zone = *parted;
    joined_.erase(parted);
    for (const auto& [key, bridge] : bridges_)
        if (zone.contains(bridge.tiles.min)) join(bridge.tiles);
    return changed.joined(zone);
}

IVec3 Zones::home_of(const IVec3& tile) const {
    for (const voxel::CellBox& zone : joined_)
        if (zone.contains(tile)) return glm::clamp(IVec3(0), zone.min, zone.max);
    return tile;
}

IVec3 Zones::home_at(const Point& point) const {
    return home_of(tile_at(point));
}

std::vector<IVec3> Zones::homes_along(const Box& box, const Point& move) const {
    std::vector<IVec3> homes;
    const int legs = 1 + static_cast<int>(glm::length(move) / tile_m);
    const Point leg = move / static_cast<double>(legs);
    for (int i = 0; i < legs; ++i) {
        const Box way = box.moved(leg * static_cast<double>(i)).swept(leg);
        voxel::CellBox{tile_at(way.min), tile_at(way.max)}.each([&](const IVec3& tile) {
            if (const IVec3 home = home_of(tile); !std::ranges::contains(homes, home)) homes.push_back(home);
        });
    }
    return homes;
}

}  // namespace chamfer::physics
