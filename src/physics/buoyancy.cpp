#include "physics/jolt.hpp"
#include "voxel/light_cache.hpp"
#include "voxel/liquid/liquid_surface.hpp"

namespace chamfer::physics {
namespace {

/// A body that displaces its own mass loses this share of its speed through the liquid in a second.
constexpr float wading_drag = 3;
/// Nothing floats higher than this far in, since a step is too long to follow it.
constexpr float least_draught_m = 0.01f;
constexpr float bobbing_speed = 0.02f;

/// The liquid under the middle of a box, and the height of its surface.
std::optional<std::pair<voxel::Immersion, double>> liquid_under(const voxel::World& world, const Box& box) {
    for (Point at(box.centre().x, box.min.y + 1e-3, box.centre().z); at.y < box.max.y; at.y = std::floor(at.y) + 1.001)
        if (const auto found = voxel::immersion_at(world, at, box.max.y - at.y + 1))
            return std::pair(*found, at.y + found->depth);
    return std::nullopt;
}

void buoy(JPH::Body& body, const voxel::Immersion& liquid, double surface, float density, const Vec3& gravity,
          float seconds) {
    float volume = 0, sunk = 0;
    JPH::Vec3 arm;
    const JPH::Vec3 centre = body.GetCenterOfMassPosition();
    body.GetSubmergedVolume({centre.GetX(), static_cast<float>(surface - origin_of(body).y), centre.GetZ()},
                            JPH::Vec3::sAxisY(), volume, sunk, arm);
    if (!(sunk > 0 && volume > 0)) return;
    JPH::MotionProperties& motion = *body.GetMotionProperties();
    // Or it would fall asleep at the top of a slow bob.
    if (std::abs(motion.GetLinearVelocity().GetY()) > bobbing_speed) body.ResetSleepTimer();
    // Jolt takes the volume of some shapes from a box round them, so only the share is used.
    const float lightness = std::min(density * body.GetShape()->GetVolume() * motion.GetInverseMass(),
                                     std::max(body.GetWorldSpaceBounds().GetSize().GetY() / least_draught_m, 2.0f));
    const float displaced = lightness * sunk / volume;
    const JPH::Vec3 fall = to_jolt(gravity) * (motion.GetGravityFactor() * seconds), current = to_jolt(liquid.current);
    // What falls freely bears nothing.
    const JPH::Vec3 lift = liquid.is_falling ? JPH::Vec3::sZero() : -fall * displaced;
    // Solved for the end of the step, with the gravity that Jolt will add, so that it is steady however light the body.
    const float kept = 1 / (1 + wading_drag * displaced * seconds);
    motion.SetLinearVelocityClamped(current + (motion.GetLinearVelocity() - current + lift + fall) * kept - fall);
    const JPH::Vec3 turn =
        motion.MultiplyWorldSpaceInverseInertiaByVector(body.GetRotation(), arm.Cross(lift / motion.GetInverseMass()));
    motion.SetAngularVelocityClamped((motion.GetAngularVelocity() + turn) * kept);
}

}  // namespace

void Space::Simulation::float_bodies(const voxel::World& world, const Vec3& gravity, float seconds) {
    const std::uint64_t since = std::exchange(liquid_revision, world.journal().revision());
    const std::shared_ptr<const voxel::Materials> materials = world.materials();
    if (loose.empty() || !materials->has_buoyancy()) return;
    const std::vector<voxel::CellBox> changed = world.journal().changes_since(since).boxes;
    const IVec3 period = world.wrap();
    for (const auto& [id, places] : loose) {
        JPH::Body& found = *system.GetBodyLockInterfaceNoLock().TryGetBody(to_jolt(id));
        if (!(layers.entries[found.GetObjectLayer()].layers.meets & Layers::blocks)) continue;
        if (!found.IsActive() && changed.empty()) continue;
        const Box box = world_bounds(found);
        const auto is_near = [&](const voxel::CellBox& edit) {
            return voxel::meets_any_copy(edit, cells_in(box).grown(1), period);
        };
        if (!found.IsActive() && std::ranges::none_of(changed, is_near)) continue;
        if (!found.IsActive()) bodies.ActivateBody(to_jolt(id));
        if (const auto under = liquid_under(world, box))
            if (const float density = (*materials)[under->first.liquid].bears(); density > 0)
                buoy(found, under->first, under->second, density, gravity, seconds);
    }
}

}  // namespace chamfer::physics
