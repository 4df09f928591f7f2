// Keeps each body measured from the home that `Zones` gives it.
#include "physics/jolt.hpp"
#include "physics/same_home.hpp"

namespace chamfer::physics {
namespace {

constexpr int home_bits = 21;
constexpr int home_bias = 1 << (home_bits - 1);

}  // namespace

JPH::CollisionGroup group_of(const IVec3& home) {
    std::uint64_t bits = 0;
    for (int axis = 0; axis < 3; ++axis)
        bits |= static_cast<std::uint64_t>(home[axis] + home_bias) << (axis * home_bits);
    return {&same_home_filter(), static_cast<std::uint32_t>(bits >> 32), static_cast<std::uint32_t>(bits)};
}

IVec3 home_of(const JPH::Body& body) {
    const JPH::CollisionGroup& group = body.GetCollisionGroup();
    const std::uint64_t bits = std::uint64_t{group.GetGroupID()} << 32 | group.GetSubGroupID();
    IVec3 home;
    for (int axis = 0; axis < 3; ++axis)
        home[axis] = static_cast<int>(bits >> (axis * home_bits) & ((1 << home_bits) - 1)) - home_bias;
    return home;
}

void Space::Simulation::rehome(const JPH::Body& moved) {
    const IVec3 home = zones.home_at(world_bounds(moved).centre());
    if (home == home_of(moved)) return;
    const Point position = origin_of(moved) + Point(from_jolt(moved.GetPosition()));
    bodies.SetCollisionGroup(moved.GetID(), group_of(home));
    bodies.SetPosition(moved.GetID(), to_local(Zones::origin_of(home), position), JPH::EActivation::DontActivate);
}

void Space::Simulation::occupy(voxel::CellBox& tiles, const voxel::CellBox& now) {
    const voxel::CellBox changed = zones.move(std::exchange(tiles, now), now);
    if (changed.empty()) return;
    JPH::BodyIDVector all;
    system.GetBodies(all);
    for (const JPH::BodyID& id : all)
        if (changed.contains(home_of(body(id)))) rehome(body(id));
}

IVec3 Space::Simulation::settle(voxel::CellBox& tiles, const JPH::Shape& shape, const Placement& placement) {
    const JPH::Mat44 turned = JPH::Mat44::sRotation(to_jolt(placement.rotation)).PreTranslated(shape.GetCenterOfMass());
    const Box box = from_jolt(shape.GetWorldSpaceBounds(turned, JPH::Vec3::sOne()))
                        .moved(glm::clamp(placement.position, -max_coordinate_m, max_coordinate_m));
    occupy(tiles, Zones::tiles_round(box));
    return zones.home_at(box.centre());
}

void Space::Simulation::place(BodyId id, const Placement& placement) {
    const JPH::Body& found = body(to_jolt(id));
    const IVec3 home = settle(residents.at(id).tiles, *found.GetShape(), placement);
    if (home != home_of(found)) bodies.SetCollisionGroup(found.GetID(), group_of(home));
    bodies.SetPositionAndRotation(found.GetID(), to_local(Zones::origin_of(home), placement.position),
                                  to_jolt(placement.rotation), JPH::EActivation::DontActivate);
}

}  // namespace chamfer::physics
