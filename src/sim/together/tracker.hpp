#pragma once

#include <deque>

#include "sim/together/gait.hpp"
#include "sim/together/movers.hpp"
#include "sim/together/sight.hpp"

namespace chamfer::sim::together {

/// How far back the server can look at what a player saw.
inline constexpr int remembered_steps = 60;
/// An entity counts as moving for this long after it has stopped.
inline constexpr int settling_steps = 24;

/// What the server knows of one entity for its players' sake. Times called `changed` are by the tracker's clock.
struct Tracked {
    struct Field {
        Value value;
        std::uint64_t changed = 0;
    };
    struct Part {
        std::uint64_t added = 0, removed = 0;
        std::vector<Field> fields;
    };
    struct MethodCall {
        std::string lasting;  ///< If not empty, players who come later need it too, until another of this key.
        Packer packed;
        std::uint64_t made = 0;
    };
    struct Pose {
        std::int64_t step = 0;
        physics::Placement placement;
    };

    EntityId entity;  ///< Pinned.
    std::uint64_t born = 0;

    std::string name;
    EntityId parent;
    Vec3 scale{1};
    std::uint64_t head_changed = 0;

    Motion motion;
    const Gait* gait = nullptr;
    std::int64_t moved_step = 0;
    bool is_moving = false;
    std::uint64_t pose_changed = 0;  ///< When its exact pose last had to be told.
    std::deque<Pose> past;           ///< In the world. The last is the present.

    bool needs_measuring = true;
    float extent_m = 0, range_m = 0;
    bool is_hidden = false, is_flat = false, places_itself = false, is_solid = false;
    std::optional<std::pair<int, int>> square;

    bool is_dirty = true, shares_fields = false;
    std::uint64_t described = 0, polled = 0, changed = 0;
    std::map<std::size_t, Part> parts;  ///< By the place of their pools.
    EntityId viewer;                    ///< Whose view its camera is.
    std::vector<MethodCall> calls;

    [[nodiscard]] const Point& position() const { return past.back().placement.position; }
    [[nodiscard]] physics::Placement placement_at(std::int64_t moment) const;
};

/// Follows where the server's entities are, and where they lately were.
class Tracker {
public:
    explicit Tracker(scene::Scene& scene);

    /// After each step.
    void look(std::int64_t step);
    [[nodiscard]] std::uint64_t clock() const { return clock_; }
    [[nodiscard]] std::int64_t step() const { return step_; }
    [[nodiscard]] std::size_t size() const { return tracked_.size(); }

    /// The entity must exist.
    Tracked& track(EntityId entity);
    /// Null if it was not there at the last look.
    [[nodiscard]] Tracked* find(EntityId entity);
    /// Whether it has a component that is measured in pixels.
    [[nodiscard]] bool is_flat(EntityId entity) const;
    /// One of its components has been added, changed or removed.
    void touch(EntityId entity, const scene::ComponentPool& pool);
    /// With their ancestors, in the order of their ids.
    [[nodiscard]] std::vector<Tracked*> seen_by(const Sight& sight, const std::function<bool(EntityId)>& is_known);

    /// The moving things that a character near a place could have touched at a moment, but for loose bodies.
    [[nodiscard]] std::vector<Posed> solids_near(const Point& place, double reach, EntityId except, std::int64_t moment,
                                                 std::int64_t moment_before) const;
    /// All that has moved since then, within sight.
    [[nodiscard]] std::vector<Posed> moved_since(const Sight& sight, std::int64_t moment) const;

private:
    struct Recent {
        const Tracked* tracked;
        Point position;
        double reach_m;
    };

    void measure(Tracked& tracked);
    void follow(Tracked& tracked, const scene::Transform& transform);
    void file(Tracked& tracked);
    void unfile(Tracked& tracked);

    scene::Scene& scene_;
    std::vector<Gait> gaits_;
    Extents extents_;
    std::vector<scene::ComponentPool*> flat_pools_;
    std::map<std::uint64_t, Tracked> tracked_;
    std::map<std::pair<int, int>, std::set<Tracked*>> squares_;
    std::vector<Recent> recent_;
    std::uint64_t clock_ = 0;
    std::int64_t step_ = 0;
};

}  // namespace chamfer::sim::together
