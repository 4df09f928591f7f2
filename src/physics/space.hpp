#pragma once

#include <string>

#include "core/error.hpp"
#include "physics/joint.hpp"

namespace chamfer::voxel {
class World;
}

namespace chamfer::physics {

/// Bodies and the block world, together. It costs nothing until the first body is added. Equal calls give equal
/// results, whichever chunks happen to be in memory: a call waits for those that it needs.
class Space {
public:
    static constexpr int max_bodies = 32768;

    /// `world` may be null.
    explicit Space(std::shared_ptr<const voxel::World> world = {});
    ~Space();

    Vec3 gravity{0, -9.81f, 0};
    bool planar = false;  ///< Bodies move along x and y and turn about z alone. Set it before the first is added.

    [[nodiscard]] const voxel::World* world() const { return world_.get(); }
    /// The bit of a layer, which is made if it is new. "default" and "blocks" are there from the start.
    Result<std::uint32_t> layer(const std::string& name);

    Result<BodyId> add(const BodyDescription& description);
    /// Makes it as described, and still the same body. Its owner stays.
    Result<> change(BodyId body, const BodyDescription& description);
    /// The same for all but its shape and placement. Its motion, and whether it is a trigger, must be as they were.
    void tune(BodyId body, const BodyDescription& description);
    void remove(BodyId body);
    [[nodiscard]] bool has(BodyId body) const;

    [[nodiscard]] Placement placement(BodyId body) const;
    /// Puts it there at once, at the speed that it had.
    void teleport(BodyId body, const Placement& placement);
    /// Gives a kinematic body the velocity that takes it there in the next step.
    void move_to(BodyId body, const Placement& placement, float seconds);
    [[nodiscard]] Vec3 velocity(BodyId body) const;
    [[nodiscard]] Vec3 spin(BodyId body) const;  ///< In radians a second.
    void set_velocity(BodyId body, const Vec3& velocity, const Vec3& spin);
    /// At a point of the world, or else at its centre of mass.
    void add_impulse(BodyId body, const Vec3& impulse, const std::optional<Point>& at = {});
    /// Brings a dynamic body up to `speed` along a direction, with no more than `most_impulse`.
    void push(BodyId body, const Vec3& direction, float speed, float most_impulse);
    [[nodiscard]] bool asleep(BodyId body) const;

    /// Makes the joint of this name, or changes it. It holds for as long as both of its bodies are there.
    void join(Owner name, const JointDescription& description);
    void part(Owner name);
    /// After a step of this length.
    [[nodiscard]] JointReading read_joint(Owner name, float seconds) const;

    /// Never waits: whether the chunks that `step` needs are in memory. Those that are not start to load.
    [[nodiscard]] bool ready() const;
    void step(float seconds);
    /// How many pieces of the block world have been made for dynamic bodies to collide with.
    [[nodiscard]] std::size_t ground_builds() const;
    /// Records how far a character has come in this step, so that it is not missed by a trigger that it went through.
    void note_travel(BodyId character, const Vec3& by);
    /// Records that a character touches something now.
    void note_touch(BodyId character, const Touch& touch, float speed);
    /// The same for any two owners, whether they have bodies or not.
    void note_contact(Contact contact);
    /// What has begun and ceased since the last call, in an order that depends on the owners alone.
    std::vector<Contact> take_contacts();

    // Directions are of length 1.
    [[nodiscard]] std::optional<Hit> raycast(const Point& origin, const Vec3& direction, float reach,
                                             const Filter& filter = {}) const;
    Result<std::optional<Hit>> shapecast(const Shape& shape, const Placement& from, const Vec3& direction, float reach,
                                         const Filter& filter = {});
    /// Sorted, each owner once.
    Result<std::vector<Owner>> overlap(const Shape& shape, const Placement& placement, const Filter& filter = {});
    /// How far a ball can go, up to `reach`.
    [[nodiscard]] float free_distance(const Point& centre, float radius, const Vec3& direction, float reach,
                                      const Filter& filter = {}) const;

    /// Those whose bounds touch a box, triggers too.
    [[nodiscard]] std::vector<BodyId> bodies_near(const Box& box, const Filter& filter) const;
    /// Adds the surfaces in a box, and perhaps some near it.
    void gather(const Box& box, const Filter& filter, std::vector<Facet>& facets) const;
    /// Whether a point is inside a solid cell, a convex body or a closed mesh.
    [[nodiscard]] bool solid_at(const Point& point, const Filter& filter = {}) const;
    /// The edges of every body, and of the cells that are near dynamic ones.
    [[nodiscard]] std::vector<OutlineEdge> outlines() const;

private:
    struct Simulation;
    Simulation& started();

    std::shared_ptr<const voxel::World> world_;
    std::vector<std::string> layer_names_{"default", "blocks"};
    std::unique_ptr<Simulation> simulation_;
};

}  // namespace chamfer::physics
