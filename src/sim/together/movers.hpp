#pragma once

#include "physics/plane/plane.hpp"
#include "scene/scene.hpp"
#include "sim/together/protocol.hpp"

// What a server and a client share of moving a player's character: both run the same steps on the same commands.
namespace chamfer::sim::together {

/// Where an entity was in the world, and where a step before.
struct Posed {
    EntityId entity;
    physics::Placement placement, before;
};

/// A kind of character that can be predicted.
class Mover {
public:
    using Drive = std::function<Result<bool>(EntityId)>;

    virtual ~Mover() = default;

    /// Its system asks `drive` about each character, and steps those for which that gives false.
    virtual void drive_with(const Drive& drive) = 0;
    [[nodiscard]] virtual bool has(EntityId entity) const = 0;
    /// What is asked only once is forgotten.
    virtual Wish take_wish(EntityId entity) = 0;
    virtual void give_wish(EntityId entity, const Wish& wish) = 0;
    /// No faster than a player may go. It writes the transform.
    virtual Result<> step(EntityId entity) = 0;

    /// Where it is, which is not always where it is shown.
    [[nodiscard]] virtual Point position(EntityId entity) const = 0;
    /// Writes the transform without moving it.
    virtual void show_at(EntityId entity, const Point& position) = 0;
    /// From its feet, all that one step can touch. It is the scale of its corrections too.
    [[nodiscard]] virtual double reach(EntityId entity) const = 0;
    /// Nothing in the air. Otherwise what it stands on, or no entity if that is not among these.
    [[nodiscard]] virtual std::optional<EntityId> ground(EntityId entity, std::span<const Posed> among) const = 0;

    /// All that its next step depends on.
    virtual void pack_state(Packer& out, EntityId entity) const = 0;
    /// What it stands on, which the two sides may measure a hair differently, so it is no part of the hash.
    virtual void pack_footing(Packer& out, EntityId entity) const = 0;
    /// Both of those. It changes nothing if they are not sound.
    virtual void unpack_state(Unpacker& in, EntityId entity) = 0;
};

std::unique_ptr<Mover> character_mover(scene::Scene& scene);
std::unique_ptr<Mover> character2d_mover(scene::Scene& scene);

class Movers {
public:
    Movers(scene::Scene& scene, const Mover::Drive& drive);

    /// Null if it is no character.
    [[nodiscard]] Mover* of(EntityId entity) const;
    /// Null too if it has a parent, which carries it in ways that no command tells of.
    [[nodiscard]] Mover* predicting(EntityId entity) const;

private:
    scene::Scene& scene_;
    std::vector<std::unique_ptr<Mover>> kinds_;
};

physics::Placement world_placement(const scene::Scene& scene, EntityId entity, float blend = 1);

/// Measures how far from its origin an entity's body and looks reach.
class Extents {
public:
    float of(scene::Scene& scene, EntityId entity);

private:
    struct AtRest {
        std::weak_ptr<const Object> model;
        std::uint32_t revision = 0;
        Vec3 min, max;
    };
    std::map<const Object*, AtRest> models_;  ///< Since each takes a pass over its vertices.
};

/// Whether a character meets it where the player saw it. A loose body is met where it is, so that it can be pushed.
bool is_rewound_for_walking(const scene::Scene& scene, EntityId entity);

/// While it lives, these entities' bodies are where they once were. Their transforms stay.
class Rewound {
public:
    Rewound(scene::Scene& scene, std::span<const Posed> poses);
    ~Rewound();
    Rewound(const Rewound&) = delete;
    Rewound& operator=(const Rewound&) = delete;

private:
    struct Moved {
        physics::BodyId body;
        physics::Placement was, put;
    };
    physics::Space& space_;
    physics::Plane& plane_;
    std::vector<Moved> moved_;
};

/// Steps a character among the moving things as its player saw them.
Result<> obey(scene::Scene& scene, Mover& mover, EntityId entity, const Command& command, std::span<const Posed> seen);
std::uint16_t outcome_of(const scene::Scene& scene, const Mover& mover, EntityId entity);

}  // namespace chamfer::sim::together
