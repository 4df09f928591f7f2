#pragma once

#include <map>
#include <memory>
#include <span>
#include <unordered_map>

#include "voxel/chunk.hpp"
#include "voxel/preloader.hpp"

namespace chamfer::voxel {

/// The chunks in which things happen: those that reach within an anchor's radius of it along every axis. It depends
/// only on where the anchors are now, never on where they were or on what is in memory. Nothing is worked out until
/// something asks. Where the world wraps, it names the copy of a chunk from 0 to the period.
class LivingArea {
public:
    /// Each in `PositionOrder`. A chunk that has come and gone again is in neither.
    struct Changes {
        std::vector<IVec3> woken, slept;
    };

    class Watcher {
    private:
        friend class LivingArea;
        std::map<IVec3, bool, PositionOrder> lives_now_;
    };

    /// `period` is `World::wrap`.
    void move_to(std::span<const Surroundings> anchors, const IVec3& period);
    /// The box of chunks that one anchor keeps alive, in the copy of the world that it is in.
    [[nodiscard]] static CellBox chunks_round(const Surroundings& anchor, const IVec3& period);

    /// The chunk may be in any copy of a wrapped world.
    [[nodiscard]] bool lives(const IVec3& chunk) const;
    [[nodiscard]] bool lives_at(const Point& point) const;
    /// In `PositionOrder`.
    [[nodiscard]] std::vector<IVec3> chunks() const;

    /// For `take`, until it is dropped. To a new watcher, all that lives has just woken.
    [[nodiscard]] std::shared_ptr<Watcher> watch() const;
    /// What has changed since this watcher last asked.
    Changes take(Watcher& watcher) const;

private:
    [[nodiscard]] IVec3 first_copy(IVec3 chunk) const;
    void count(const CellBox& box, const CellBox& except, int by) const;
    void catch_up() const;

    std::vector<CellBox> boxes_;  ///< One for each anchor.
    IVec3 period_{0};
    mutable std::vector<CellBox> counted_;
    mutable bool is_counted_ = true;
    mutable std::unordered_map<IVec3, int, PositionHash> anchors_near_;
    mutable std::vector<std::weak_ptr<Watcher>> watchers_;
};

}  // namespace chamfer::voxel
