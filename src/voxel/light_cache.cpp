#include "voxel/light_cache.hpp"

namespace chamfer::voxel {

CellBox lit_by(const CellBox& edit) {
    CellBox box = edit.grown(light_reach);
    box.min.y = std::min(box.min.y, world_cells.min.y - 2 * chunk_size);
    return box;
}

bool meets_any_copy(const CellBox& box, const CellBox& cells, const IVec3& period) {
    for (int axis = 0; axis < 3; ++axis) {
        const int slack = box.size()[axis] + cells.size()[axis] - 2, past = box.max[axis] - cells.min[axis];
        if (period[axis] > 0 ? floor_mod(past, period[axis]) > slack : past < 0 || past > slack) return false;
    }
    return true;
}

void LightCache::clear() {
    chunks_.clear();
}

void LightCache::forget_edited(const World& world) {
    const std::uint64_t since = std::exchange(revision_, world.journal().revision());
    if (since == revision_ || chunks_.empty()) return;
    const WorldChanges changes = world.journal().solid_changes_since(since);
    if (changes.everything) return clear();
    if (changes.boxes.empty()) return;
    const IVec3 period = world.wrap();
    CellBox all;
    for (const CellBox& edit : changes.boxes) all = all.joined(edit);
    std::erase_if(chunks_, [&](const auto& entry) {
        const auto affects = [&](const CellBox& edit) {
            return meets_any_copy(lit_by(edit), cells_of(entry.first), period);
        };
        return affects(all) && std::ranges::any_of(changes.boxes, affects);
    });
}

const LightVolume& LightCache::of_chunk(const World& world, const IVec3& chunk) {
    forget_edited(world);
    auto found = chunks_.find(chunk);
    if (found == chunks_.end()) {
        if (chunks_.size() >= most_chunks_)
            chunks_.erase(std::ranges::min_element(chunks_, {}, [](const auto& entry) { return entry.second.used; }));
        if (!lighter_) lighter_ = std::make_unique<Lighter>();
        found = chunks_.try_emplace(chunk, lighter_->light(world, chunk, world.neighbourhood(chunk))).first;
        ++lightings_;
    }
    found->second.used = ++uses_;
    return found->second.volume;
}

PackedLight LightCache::at(const World& world, const IVec3& cell) {
    // Further out than a chunk from the world, nothing differs any more.
    const CellBox bounds = world_cells.grown(chunk_size);
    const IVec3 near = glm::clamp(world.canonical(cell), bounds.min, glm::max(bounds.max, world.wrap()));
    return of_chunk(world, chunk_of(near))[LightVolume::index(within_chunk(near))];
}

}  // namespace chamfer::voxel
