#include "physics/jolt.hpp"

// clang-format off
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
// clang-format on
#include <benchmark/benchmark.h>

#include "physics/character.hpp"
#include "voxel/shape.hpp"

namespace chamfer::physics {
namespace {

enum class Ground { flat, ramps, corner, rubble, rubble_mesh };

constexpr voxel::CellBox course{{-16, -1, -16}, {15, 3, 15}};
constexpr Vec3 start{0.5f, 2, 0.5f};

std::shared_ptr<voxel::World> build(Jobs& jobs, Ground ground) {
    auto world = std::make_shared<voxel::World>(jobs);
    const voxel::MaterialId stone = world->define_material({.name = "stone"}).value();
    course.each([&](const IVec3& at) {
        voxel::Cell cell;
        if (at.y < 0 || (ground == Ground::corner && (at.x == 2 || at.z == 2)))
            cell = voxel::Cell::cube(stone);
        else if (at.y == 0 && ground == Ground::ramps)
            cell = {stone, voxel::air, voxel::rotation_toward({at.x % 2 == 0 ? 1 : -1, -1, 0})};
        else if (at.y == 0 && ground >= Ground::rubble)
            cell = {stone, voxel::air, floor_mod(at.x * 7 + at.z * 11 + at.x * at.z, voxel::rotation_count)};
        world->set(at, cell).value();
    });
    return world;
}

Shape mesh_of(const voxel::World& world) {
    std::vector<Facet> facets;
    add_cell_facets(world, course, facets);
    Shape mesh{.kind = ShapeKind::mesh};
    for (const Facet& facet : facets)
        for (int i = 2; i < facet.count; ++i)
            mesh.points.insert(mesh.points.end(), {facet.corners[0], facet.corners[i - 1], facet.corners[i]});
    return mesh;
}

/// Round and round; or for ever into the corner.
Vec3 wanted_at(int step, Ground ground) {
    const float angle = ground == Ground::corner ? 0.7f : step % 600 * 2 * pi / 600;
    return Vec3(std::cos(angle), 0, std::sin(angle)) * 4.0f;
}

void chamfer_steps(benchmark::State& state, Ground ground) {
    Jobs jobs(1);
    const auto world = build(jobs, ground);
    Space space(ground == Ground::rubble_mesh ? nullptr : world);
    if (ground == Ground::rubble_mesh) space.add({.shape = mesh_of(*world), .motion = Motion::fixed}).value();
    CharacterState character;
    int step = 0;
    for ([[maybe_unused]] auto each : state) {
        if (step % 600 == 0) teleport_character(character, space, start);
        character.wanted = wanted_at(step++, ground);
        step_character(character, {}, space, step_seconds).value();
    }
}

/// The peer: Jolt's own controller, on the same faces as one mesh.
void jolt_steps(benchmark::State& state, Ground ground) {
    Jobs jobs(1);
    const JoltRegistration registration;
    LayerTable layers;
    JPH::PhysicsSystem system;
    system.Init(16, 0, 16, 16, layers, layers, layers);
    const JoltShape mesh = make_shape(mesh_of(*build(jobs, ground)), false).value();
    system.GetBodyInterface().CreateAndAddBody(
        {mesh, JPH::Vec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, layers.intern({})},
        JPH::EActivation::DontActivate);
    JPH::CharacterVirtualSettings settings;
    settings.mShape = make_shape({ShapeKind::capsule, {0.6f, 1.8f, 0.6f}, {0, 0.9f, 0}}, true).value();
    settings.mEnhancedInternalEdgeRemoval = true;
    JPH::CharacterVirtual character(&settings, to_jolt(start), JPH::Quat::sIdentity(), &system);
    JPH::TempAllocatorImpl scratch(1 << 20);
    const JPH::Vec3 gravity = system.GetGravity();
    int step = 0;
    for ([[maybe_unused]] auto each : state) {
        if (step % 600 == 0) character.SetPosition(to_jolt(start));
        const float falling = character.IsSupported() ? 0 : character.GetLinearVelocity().GetY();
        character.SetLinearVelocity(to_jolt(wanted_at(step++, ground) + Vec3(0, falling, 0)) + gravity * step_seconds);
        character.ExtendedUpdate(step_seconds, gravity, {}, {}, {}, {}, {}, scratch);
    }
}

BENCHMARK_CAPTURE(chamfer_steps, flat, Ground::flat)->Name("character/flat");
BENCHMARK_CAPTURE(jolt_steps, flat, Ground::flat)->Name("character/flat/jolt");
BENCHMARK_CAPTURE(chamfer_steps, ramps, Ground::ramps)->Name("character/ramps");
BENCHMARK_CAPTURE(jolt_steps, ramps, Ground::ramps)->Name("character/ramps/jolt");
BENCHMARK_CAPTURE(chamfer_steps, corner, Ground::corner)->Name("character/corner");
BENCHMARK_CAPTURE(jolt_steps, corner, Ground::corner)->Name("character/corner/jolt");
BENCHMARK_CAPTURE(chamfer_steps, rubble, Ground::rubble)->Name("character/rubble");
BENCHMARK_CAPTURE(chamfer_steps, mesh, Ground::rubble_mesh)->Name("character/rubble_mesh");
BENCHMARK_CAPTURE(jolt_steps, rubble, Ground::rubble)->Name("character/rubble/jolt");

}  // namespace
}  // namespace chamfer::physics
