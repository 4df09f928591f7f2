#pragma once

// The layer's private view of Jolt. Only its own .cpp files include this.

// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <map>

#include "physics/cells.hpp"
#include "physics/space.hpp"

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

using JoltShape = JPH::RefConst<JPH::Shape>;

/// `moving` shapes are held to `max_moving_size_m`, and cannot be meshes.
Result<JoltShape> make_shape(const Shape& shape, bool moving);

/// The block world as meshes, one for each small cube of cells that something has asked about.
class BlockMeshes {
public:
    static constexpr int side = 8;
    using Places = std::set<IVec3, voxel::PositionOrder>;

    static voxel::CellBox places_in(const Box& box);
    static voxel::CellBox cells_of(const voxel::CellBox& places);

    /// Drops the meshes that edits have changed, and gives their places.
    std::vector<IVec3> forget_edited(const voxel::World& world);
    void keep_only(const Places& places);
    /// Null where nothing collides. Its origin is the place's lowest corner.
    const JoltShape& mesh(const voxel::World& world, const IVec3& place);
    /// All of them as one shape, so that Jolt smooths over the seams between them. Null if there is nothing.
    JoltShape joined(const voxel::World& world, const Places& places);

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

        bool operator==(const Entry&) const = default;
    };
    std::vector<Entry> entries;

    JPH::ObjectLayer intern(const Entry& entry);
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(entries[layer].moves ? 1 : 0);
    }
    using JPH::ObjectVsBroadPhaseLayerFilter::ShouldCollide;
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer one, JPH::ObjectLayer other) const override {
        return !entries[one].trigger && !entries[other].trigger && entries[one].layers.collide(entries[other].layers);
    }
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
    using Pairs = std::map<std::pair<Owner, Owner>, Pair>;

    Simulation();

    LayerTable layers;
    JPH::TempAllocatorImplWithMallocFallback scratch{16 << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;
    JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();

    std::map<BodyId, voxel::CellBox> loose;  ///< Each dynamic body, and the places whose meshes it needs.
    std::set<BodyId> triggers;
    bool places_changed = false;
    bool warned_of_crowding = false;
    BlockMeshes meshes, query_meshes;
    JPH::BodyID blocks;
    Pairs touching, touched;

    [[nodiscard]] const JPH::Body& body(const JPH::BodyID& id) const {
        return *system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    }
    [[nodiscard]] voxel::CellBox places_near(BodyId id) const;
    void wake_near(const JPH::AABox& box);
    void update_blocks(const voxel::World& world);
    void note(BodyId first, BodyId second, Contact contact, bool lasts_asleep);
    void note_triggers();

    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(first, second, manifold, settings);
    }
};

}  // namespace chamfer::physics
