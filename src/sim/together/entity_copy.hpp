#pragma once

#include <deque>

#include "sim/simulation.hpp"
#include "sim/together/gait.hpp"
#include "sim/together/movers.hpp"

namespace chamfer::sim::together {

/// A client's copies of the server's entities. They have the server's ids, and are shown between snapshots.
class EntityCopy {
public:
    EntityCopy(Simulation& game, Complaints& complaints);

    int steps_between_snapshots = snapshot_steps;

    Result<> take_entity(Unpacker& in);
    Result<> take_method(Unpacker& in);
    void take_gone(Unpacker& in);
    void take_motion(std::int64_t step, const Motion& motion);

    /// Puts all but `predicted` where they were at this moment.
    void show(std::int64_t moment, EntityId predicted);
    /// Those of them that move, where they are shown.
    [[nodiscard]] std::vector<Posed> solids_near(const Point& place, double reach, EntityId except) const;

private:
    struct Sample {
        std::int64_t moment = 0;
        Point position;
        Rotation rotation;
        std::uint8_t stance = 0;
        bool cut = false;
        bool is_at_rest = false;
    };
    struct Copy {
        EntityId entity;  ///< Pinned.
        std::deque<Sample> samples;
        Sample shown;
        float extent_m = 0;
        bool is_solid = false;
    };

    /// Null if there is none, or the game has destroyed it.
    Copy* find(EntityId entity);
    void add_sample(Copy& copy, Sample sample);
    Result<> change_part(EntityId entity, scene::ComponentPool& pool, PartChange change, const Value& fields);
    [[nodiscard]] static std::pair<Sample, Vec3> sample_at(Copy& copy, std::int64_t moment);
    void place(Copy& copy, const Sample& sample, const Vec3& velocity);

    Simulation& game_;
    scene::Scene& scene_;
    std::vector<Gait> gaits_;
    Extents extents_;
    Complaints& complaints_;
    std::map<std::uint64_t, Copy> copies_;
    std::set<std::uint64_t> moving_;
    std::int64_t moment_ = 0;
    EntityId predicted_;
};

}  // namespace chamfer::sim::together
