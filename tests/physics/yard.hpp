#pragma once

#include "physics/character.hpp"
#include "support/expect.hpp"
#include "voxel/shape.hpp"
#include "voxel/world.hpp"

namespace chamfer::test {

using namespace physics;
using voxel::Cell;

/// A world, a space and one character. Positions are from `origin`.
struct Yard {
    explicit Yard(const IVec3& origin = {}) : origin(origin) { character.owner = 1; }

    IVec3 origin;
    Jobs jobs{2};
    std::shared_ptr<voxel::World> world = std::make_shared<voxel::World>(jobs);
    voxel::MaterialId stone = must(world->define_material({.name = "stone"}));
    Space space{world};
    CharacterSettings settings;
    CharacterState character;
    float tick = step_seconds;
    Owner next_owner = 2;
    std::vector<Contact> contacts;

    void fill(const IVec3& from, const IVec3& to, Cell cell) const {
        must(world->fill(voxel::CellBox::between(from, to).moved(origin), cell));
    }
    void fill(const IVec3& from, const IVec3& to) const { fill(from, to, Cell::cube(stone)); }
    /// Its top is at height 0.
    void floor(int reach = 24) const { fill({-reach, -2, -reach}, {reach, -1, reach}); }
    [[nodiscard]] Cell prism(const IVec3& solid_toward) const {
        return {stone, voxel::air, voxel::rotation_toward(solid_toward)};
    }

    BodyId add(BodyDescription description) {
        description.placement.position += origin;
        description.owner = next_owner++;
        return must(space.add(description));
    }
    BodyId box(const Vec3& low, const Vec3& high, Motion motion = Motion::fixed, float mass = 10) {
        return add(
            {.shape = {.size = high - low}, .placement = {(low + high) / 2.0f}, .motion = motion, .mass_kg = mass});
    }
    [[nodiscard]] Vec3 at(BodyId body) const { return space.placement(body).position - Point(origin); }

    void put(const Point& feet) {
        teleport_character(character, space, feet + Point(origin));
        character.drive = {};
    }
    [[nodiscard]] Point feet() const { return character.feet - Point(origin); }
    /// Gives how far the character moved.
    Point step() {
        const Point before = feet();
        space.step(tick);
        must(step_character(character, settings, space, tick));
        std::ranges::copy(space.take_contacts(), std::back_inserter(contacts));
        return feet() - before;
    }
    void run(float seconds, const Vec3& wanted = {}) {
        character.wanted = wanted;
        for (long i = std::lround(seconds / tick); i > 0; --i) step();
    }
    /// Gives the number of steps that did not end on the ground.
    int run_counting_air(float seconds, const Vec3& wanted) {
        character.wanted = wanted;
        int air = 0;
        for (long i = std::lround(seconds / tick); i > 0; --i) air += (step(), !character.grounded);
        return air;
    }

    /// How far the capsule is from the nearest solid part, negative if in one. It asks the cells'
    /// triangles at points along the axis, and shares no code with the controller.
    [[nodiscard]] double clearance() const;
};

}  // namespace chamfer::test
