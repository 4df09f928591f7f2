#pragma once

// The layer's private view of Jolt. Only its own .cpp files include this.

// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <map>

#include "physics/cells.hpp"
#include "physics/space.hpp"
#include "physics/zones.hpp"

namespace chamfer::physics {

inline JPH::Vec3 to_jolt(const Vec3& v) {
    return {v.x, v.y, v.z};
}
inline JPH::Quat to_jolt(const Quat& q) {
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}
inline JPH::BodyID to_jolt(BodyId body) {
    return JPH::BodyID(std::to_underlying(body));
}
inline Vec3 from_jolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}
inline Quat from_jolt(JPH::QuatArg q) {
    return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()};
}
inline BodyId from_jolt(const JPH::BodyID& body) {
    return BodyId{body.GetIndexAndSequenceNumber()};
}
inline Box from_jolt(const JPH::AABox& box) {
    return {from_jolt(box.mMin), from_jolt(box.mMax)};
}

inline JPH::AABox to_jolt(const Box& box) {
    return {to_jolt(Vec3(box.min)), to_jolt(Vec3(box.max))};
}

// A body's home, as `Zones` gives it, is kept in its collision group.
JPH::CollisionGroup group_of(const IVec3& home);
IVec3 home_of(const JPH::Body& body);
/// What the body's numbers in Jolt are measured from.
inline Point origin_of(const JPH::Body& body) {
    return Zones::origin_of(home_of(body));
}
inline Box world_bounds(const JPH::Body& body) {
    return from_jolt(body.GetWorldSpaceBounds()).moved(origin_of(body));
}
inline Point to_world(const Point& origin, JPH::Vec3Arg local) {
    return origin + shortest_decimal(from_jolt(local));
}
inline JPH::Vec3 to_local(const Point& origin, const Point& point) {
    return to_jolt(Vec3(glm::clamp(point, -max_coordinate_m, max_coordinate_m) - origin));
}

using JoltShape = JPH::RefConst<JPH::Shape>;

/// `moving` shapes are held to `max_moving_size_m`, and cannot be meshes.
Result<JoltShape> make_shape(const Shape& shape, bool moving);

/// The block world as meshes, one for each small cube of cells that something has asked about.
class BlockMeshes {
public:
    static constexpr int side = 8;

    static voxel::CellBox places_in(const Box& box);
    static voxel::CellBox cells_of(const voxel::CellBox& places);

    /// Drops the meshes that edits have changed, and gives their places.
    std::vector<IVec3> forget_edited(const voxel::World& world);
    void forget(const IVec3& place) { meshes_.erase(place); }
    void forget_all() { meshes_.clear(); }
    /// Null where nothing collides. Its origin is the place's lowest corner.
    const JoltShape& mesh(const voxel::World& world, const IVec3& place);
    /// Some as one shape, so that Jolt smooths over the seams between them. Null if there is nothing. Its origin is
    /// their lowest corner.
    JoltShape joined(const voxel::World& world, const voxel::CellBox& places);

private:
    std::map<IVec3, JoltShape, voxel::PositionOrder> meshes_;
    std::uint64_t revision_ = 0;
};

/// Jolt's object layers are indices into this, so that its broad phase applies our `Layers`.
struct LayerTable final : JPH::BroadPhaseLayerInterface,
                          JPH::ObjectVsBroadPhaseLayerFilter,
                          JPH::ObjectLayerPairFilter {
    struct Entry {
        Layers layers;
        bool moves = false;
        bool trigger = false;
        bool ground = false;    ///< It stands for some cells.
        std::uint8_t mark = 0;  ///< A ground meets only the bodies that have its own.

        bool operator==(const Entry&) const = default;
    };
    std::vector<Entry> entries;

    JPH::ObjectLayer intern(const Entry& entry);
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 3; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(entries[layer].ground ? 2 : entries[layer].moves ? 1 : 0);
    }
    using JPH::ObjectVsBroadPhaseLayerFilter::ShouldCollide;
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer one, JPH::ObjectLayer other) const override {
        const Entry &a = entries[one], &b = entries[other];
        return !a.trigger && !b.trigger && a.layers.collide(b.layers) && (a.mark == b.mark || !(a.ground || b.ground));
    }
};

/// The block world as dynamic bodies meet it. Each collides with one static body, its ground, which holds the cells
/// round it and is shared by all that need the same ones. So it feels no seam, and an edit remakes only what is near.
class Grounds {
public:
    Grounds(JPH::BodyInterface& bodies, LayerTable& layers, const Zones& zones)
        : bodies_(bodies), layers_(layers), zones_(zones) {}

    /// Gives the places that edits have changed since the last call.
    std::vector<IVec3> forget_edited(const voxel::World& world);
    /// Moves a body from the ground of some places to that of others. An empty box is none.
    void move(const JPH::BodyID& body, const voxel::CellBox& from, const voxel::CellBox& to);
    /// Makes the grounds that are new or edited, and drops those that no body is on.
    void build(const voxel::World& world);
    [[nodiscard]] std::size_t builds() const { return builds_; }

private:
    using Key = BoxKey;
    struct Ground {
        voxel::CellBox places;
        std::uint8_t mark = 0;  ///< Differs from those of the grounds that it overlaps.
        int users = 0;
        JPH::BodyID body;
        bool stale = true;
    };

    [[nodiscard]] std::uint8_t free_mark(const voxel::CellBox& places) const;
    void drop_body(Ground& ground);

    JPH::BodyInterface& bodies_;
    LayerTable& layers_;
    const Zones& zones_;
    BlockMeshes meshes_;
    std::map<Key, Ground> grounds_;
    std::map<IVec3, std::set<Key>, voxel::PositionOrder> by_place_;
    std::set<Key> to_visit_;
    std::size_t builds_ = 0;
};

/// Jolt keeps its allocator and its table of shapes for the whole process.
struct JoltRegistration {
    JoltRegistration();
};

struct Space::Simulation final : JoltRegistration, JPH::ContactListener {
    struct Pair {
        Contact contact;
        std::array<BodyId, 2> bodies{};
        bool lasts_asleep = false;  ///< Jolt found it, and says no more about it while its bodies sleep.
    };
    using Pairs = std::map<std::array<std::uint64_t, 4>, Pair>;  ///< By the owners, and then their lives.

    struct Resident {
        std::uint64_t life = 0;
        voxel::CellBox tiles;
        Stops stops = Stops::all;
        float belt_speed = 0;
        std::set<Owner> joints;
    };
    struct Joint {
        JointDescription description;
        JPH::Ref<JPH::TwoBodyConstraint> constraint;  ///< Null until the next step, after anything has changed.
        voxel::CellBox tiles;
        IVec3 home;
    };
    using BodyPair = std::pair<BodyId, BodyId>;  ///< The lesser first.

    explicit Simulation(bool planar);

    LayerTable layers;
    JPH::TempAllocatorImplWithMallocFallback scratch{16 << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;
    JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();

    std::map<BodyId, voxel::CellBox> loose;  ///< Each dynamic body, and the places whose meshes it needs.
    std::set<BodyId> triggers;
    std::map<BodyId, Resident> residents;
    std::map<BodyId, Vec3> travels;  ///< How far those have moved in this step that could have jumped over something.
    std::size_t additions = 0;       ///< To the broad phase.
    std::uint64_t liquid_revision = 0;
    bool warned_of_crowding = false;
    Zones zones;
    Grounds grounds{bodies, layers, zones};
    BlockMeshes query_meshes;
    Pairs touching, touched;
    std::map<Owner, Joint> joints;
    std::multiset<BodyPair> apart;  ///< Joined, and so passing through each other.
    const bool planar;
    std::set<BodyPair> resting, rested;  ///< On a one-way body, in this step and in the last.

    [[nodiscard]] const JPH::Body& body(const JPH::BodyID& id) const {
        return *system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    }
    [[nodiscard]] voxel::CellBox places_near(BodyId id) const;
    /// Notes the tiles that a body is on, and gives all bodies their new homes if that joins or parts zones.
    void occupy(voxel::CellBox& tiles, const voxel::CellBox& now);
    void rehome(const JPH::Body& moved);
    /// Makes room for a shape there, and gives its home.
    IVec3 settle(voxel::CellBox& tiles, const JPH::Shape& shape, const Placement& placement);
    void place(BodyId id, const Placement& placement);
    void wake_near(const Box& box);
    void update_grounds(const voxel::World& world);
    /// Lifts and carries the dynamic bodies that are in liquids, and wakes those round which one has moved.
    void float_bodies(const voxel::World& world, const Vec3& gravity, float seconds);
    void enlist(BodyId id, bool dynamic, bool trigger);
    void note_travel(const JPH::Body& moved, const Vec3& by);
    void note(BodyId first, BodyId second, Contact contact, bool lasts_asleep);
    void wake_ends(const JointDescription& joint);
    void release(Joint& joint);
    void release_joints_of(BodyId id);
    void update_joints();
    [[nodiscard]] Stops stops_of(const JPH::Body& one) const;
    void note_triggers();
    void note_trigger(BodyId trigger, BodyId other);
    [[nodiscard]] Pairs::key_type key_of(BodyId first, BodyId second) const;

    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& hit) override;
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(first, second, manifold, settings);
    }
};

}  // namespace chamfer::physics
