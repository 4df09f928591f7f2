#include "voxel/view_plan.hpp"

#include "voxel/chunk_table.hpp"

namespace chamfer::voxel {
namespace {

/// Limits the number of meshes where a short wrap rules out the coarser levels.
constexpr float max_view_in_chunks = 24;

Vec3 gap_to(const MeshKey& key, const Point& eye) {
    const CellBox cells = cells_of(key);
    return glm::max(glm::max(Point(cells.min) - eye, eye - Point(cells.max + 1)), 0.0);
}

struct Planner {
    const World& world;
    Point eye;
    float view, detail;
    std::vector<MeshKey> keys;

    void add(const MeshKey& key) {
        const Vec3 gap = gap_to(key, eye);
        const IVec2 extent = world.column_extent({key.chunk.x, key.chunk.z}, key.level);
        if (glm::length(gap) > view || key.chunk.y < extent.x || key.chunk.y > extent.y) return;
        if (key.level == 0 || std::max({gap.x, gap.y, gap.z}) >= detail * static_cast<float>(key.scale()) / 2)
            return keys.push_back(key);
        CellBox{key.chunk * 2, key.chunk * 2 + 1}.each([&](const IVec3& child) { add({child, key.level - 1}); });
    }
};

}  // namespace

CellBox cells_of(const MeshKey& key) {
    return {key.origin(), key.origin() + (chunk_size * key.scale() - 1)};
}

float distance_to(const MeshKey& key, const Point& eye) {
    return glm::length(gap_to(key, eye));
}

std::vector<MeshKey> plan_view(const World& world, const Point& eye, const StreamSettings& settings) {
    Planner planner{world, eye, settings.view_distance, std::clamp(settings.detail_distance, 16.0f, 512.0f)};
    const IVec3 period = world.wrap();
    int top = 0;
    while (top < max_level && planner.detail * static_cast<float>(1 << top) < planner.view &&
           period % (chunk_size << (top + 1)) == IVec3(0))
        ++top;
    const auto size = static_cast<float>(chunk_size << top);
    planner.view = std::min(planner.view, max_view_in_chunks * size);
    const Point reach(planner.view);
    CellBox{glm::floor((eye - reach) / double{size}), glm::floor((eye + reach) / double{size})}.each(
        [&](const IVec3& chunk) { planner.add({chunk, top}); });
    return std::move(planner.keys);
}

}  // namespace chamfer::voxel
