#include "voxel/living_area.hpp"

#include "voxel/raycast.hpp"

namespace chamfer::voxel {

CellBox LivingArea::chunks_round(const Surroundings& anchor, const IVec3& period) {
    if (!is_addressable(anchor.centre)) return {};
    const double radius = anchor.radius_m;
    CellBox box = chunks_of({glm::floor(anchor.centre - radius), glm::floor(anchor.centre + radius)});
    const CellBox world = chunks_of(world_cells);
    for (int axis = 0; axis < 3; ++axis) {
        if (period[axis] > 0) continue;
        box.min[axis] = std::max(box.min[axis], world.min[axis]);
        box.max[axis] = std::min(box.max[axis], world.max[axis]);
    }
    return box;
}

void LivingArea::move_to(std::span<const Surroundings> anchors, const IVec3& period) {
    if (period != period_) {
        for (const CellBox& box : std::exchange(counted_, {})) count(box, {}, -1);
        period_ = period;
        is_counted_ = false;
    }
    is_counted_ &= anchors.size() == boxes_.size();
    boxes_.resize(anchors.size());
    for (std::size_t i = 0; i < anchors.size(); ++i) {
        const CellBox box = chunks_round(anchors[i], period);
        is_counted_ &= std::exchange(boxes_[i], box) == box;
    }
}

IVec3 LivingArea::first_copy(IVec3 chunk) const {
    for (int axis = 0; axis < 3; ++axis)
        if (period_[axis] > 0) chunk[axis] = floor_mod(chunk[axis], period_[axis] / chunk_size);
    return chunk;
}

void LivingArea::count(const CellBox& box, const CellBox& except, int by) const {
    if (box == except) return;
    box.each([&](const IVec3& position) {
        if (except.contains(position)) return;
        const IVec3 chunk = first_copy(position);
        const int anchors = anchors_near_[chunk] += by;
        if (anchors == 0) anchors_near_.erase(chunk);
        if (anchors != 0 && anchors != by) return;
        for (const std::weak_ptr<Watcher>& held : watchers_)
            if (const std::shared_ptr<Watcher> watcher = held.lock(); watcher && !watcher->lives_now_.erase(chunk))
                watcher->lives_now_[chunk] = by > 0;
    });
}

void LivingArea::catch_up() const {
    if (std::exchange(is_counted_, true)) return;
    const auto box_in = [](const std::vector<CellBox>& boxes, std::size_t i) {
        return i < boxes.size() ? boxes[i] : CellBox();
    };
    for (std::size_t i = 0; i < boxes_.size(); ++i) count(boxes_[i], box_in(counted_, i), 1);
    for (std::size_t i = 0; i < counted_.size(); ++i) count(counted_[i], box_in(boxes_, i), -1);
    counted_ = boxes_;
}

bool LivingArea::lives(const IVec3& chunk) const {
    catch_up();
    return anchors_near_.contains(first_copy(chunk));
}

bool LivingArea::lives_at(const Point& point) const {
    return is_addressable(point) && lives(chunk_of(glm::floor(point)));
}

std::vector<IVec3> LivingArea::chunks() const {
    catch_up();
    auto all = anchors_near_ | std::views::keys | std::ranges::to<std::vector>();
    std::ranges::sort(all, PositionOrder());
    return all;
}

std::shared_ptr<LivingArea::Watcher> LivingArea::watch() const {
    auto watcher = std::make_shared<Watcher>();
    for (const IVec3& chunk : chunks()) watcher->lives_now_[chunk] = true;
    std::erase_if(watchers_, [](const std::weak_ptr<Watcher>& held) { return held.expired(); });
    watchers_.push_back(watcher);
    return watcher;
}

LivingArea::Changes LivingArea::take(Watcher& watcher) const {
    catch_up();
    Changes changes;
    for (const auto& [chunk, lives_now] : watcher.lives_now_)
        (lives_now ? changes.woken : changes.slept).push_back(chunk);
    watcher.lives_now_.clear();
    return changes;
}

}  // namespace chamfer::voxel
