#include <bitset>

#include "physics/jolt.hpp"

// clang-format off
#include <Jolt/Physics/Body/BodyCreationSettings.h>
// clang-format on

namespace chamfer::physics {
namespace {

constexpr float block_friction = 0.5f;

}  // namespace

std::vector<IVec3> Grounds::forget_edited(const voxel::World& world) {
    std::vector<IVec3> edited = meshes_.forget_edited(world);
    for (const IVec3& place : edited)
        for (const Key& key : by_place_.at(place)) {
            grounds_.at(key).stale = true;
            to_visit_.insert(key);
        }
    return edited;
}

/// If more grounds overlap than there are marks, some bodies meet the same cells twice, which does no harm.
std::uint8_t Grounds::free_mark(const voxel::CellBox& places) const {
    std::bitset<256> taken;
    places.each([&](const IVec3& place) {
        if (const auto holders = by_place_.find(place); holders != by_place_.end())
            for (const Key& key : holders->second) taken.set(grounds_.at(key).mark);
    });
    std::uint8_t mark = 0;
    while (mark < 255 && taken[mark]) ++mark;
    return mark;
}

void Grounds::move(const JPH::BodyID& body, const voxel::CellBox& from, const voxel::CellBox& to) {
    if (!from.empty() && --grounds_.at(key_of(from)).users == 0) to_visit_.insert(key_of(from));
    if (to.empty()) return;
    const auto [entry, is_new] = grounds_.try_emplace(key_of(to), Ground{to});
    if (is_new) {
        entry->second.mark = free_mark(to);
        to.each([&](const IVec3& place) { by_place_[place].insert(key_of(to)); });
        to_visit_.insert(key_of(to));
    }
    ++entry->second.users;
    LayerTable::Entry layer = layers_.entries[bodies_.GetObjectLayer(body)];
    layer.mark = entry->second.mark;
    bodies_.SetObjectLayer(body, layers_.intern(layer));
}

void Grounds::drop_body(Ground& ground) {
    if (ground.body.IsInvalid()) return;
    bodies_.RemoveBody(ground.body);
    bodies_.DestroyBody(std::exchange(ground.body, {}));
}

void Grounds::build(const voxel::World& world) {
    // The unused go first, so that there are never more grounds than bodies on them.
    std::erase_if(to_visit_, [&](const Key& key) {
        Ground& ground = grounds_.at(key);
        if (ground.users > 0) return !ground.stale;
        drop_body(ground);
        ground.places.each([&](const IVec3& place) {
            const auto holders = by_place_.find(place);
            holders->second.erase(key);
            if (!holders->second.empty()) return;
            by_place_.erase(holders);
            meshes_.forget(place);
        });
        grounds_.erase(key);
        return true;
    });
    std::vector<JPH::BodyID> added;
    for (const Key& key : std::exchange(to_visit_, {})) {
        Ground& ground = grounds_.at(key);
        ground.stale = false;
        ++builds_;
        const JoltShape shape = meshes_.joined(world, ground.places);
        if (shape == nullptr) {
            drop_body(ground);
        } else if (!ground.body.IsInvalid()) {
            bodies_.SetShape(ground.body, shape, false, JPH::EActivation::DontActivate);
        } else {
            const Point corner = ground.places.min * BlockMeshes::side;
            const IVec3 home = zones_.home_at(corner);
            JPH::BodyCreationSettings settings(
                shape, to_local(Zones::origin_of(home), corner), JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                layers_.intern({.layers = {.on = Layers::blocks}, .ground = true, .mark = ground.mark}));
            settings.mFriction = block_friction;
            settings.mCollisionGroup = group_of(home);
            ground.body = added.emplace_back(bodies_.CreateBody(settings)->GetID());
        }
    }
    const int count = static_cast<int>(added.size());
    if (count > 0)
        bodies_.AddBodiesFinalize(added.data(), count, bodies_.AddBodiesPrepare(added.data(), count),
                                  JPH::EActivation::DontActivate);
}

}  // namespace chamfer::physics
