// The 3D character, as a player moves it.
#include "scene/physics/body.hpp"
#include "scene/physics/character.hpp"
#include "sim/together/movers.hpp"
#include "voxel/world.hpp"

namespace chamfer::sim::together {
namespace {

using physics::CharacterState;
using scene::Character;

constexpr std::array character_flags{&CharacterState::grounded, &CharacterState::falling,     &CharacterState::swimming,
                                     &CharacterState::climbing, &CharacterState::may_jump,    &CharacterState::presses,
                                     &CharacterState::placed,   &CharacterState::jump_pressed};

Vec3 within_sprint(const Character& character) {
    const double most = character.sprint_speed;
    Point wanted = character.state.wanted;
    const bool flies = character.gravity <= 0;
    const double length = flies ? glm::length(wanted) : std::hypot(wanted.x, wanted.z);
    if (length > most) wanted *= Point(most / length, flies ? most / length : 1, most / length);
    return {wanted.x, std::clamp(wanted.y, -most, most), wanted.z};
}

class CharacterMover final : public Mover {
public:
    explicit CharacterMover(scene::Scene& scene)
        : scene_(scene), bodies_(scene.system<scene::BodySystem>()), system_(scene.system<scene::CharacterSystem>()) {}

    void drive_with(const Drive& drive) override { system_.drive = drive; }
    [[nodiscard]] bool has(EntityId entity) const override { return scene_.get<Character>(entity) != nullptr; }

    Wish take_wish(EntityId entity) override {
        CharacterState& state = of(entity).state;
        return {state.wanted, static_cast<std::uint8_t>(std::exchange(state.jump_pressed, false))};
    }

    void give_wish(EntityId entity, const Wish& wish) override {
        CharacterState& state = of(entity).state;
        state.wanted = wish.velocity;
        state.jump_pressed |= wish.buttons != 0;
    }

    Result<> step(EntityId entity) override {
        Character& character = of(entity);
        // Each player meets the others as they were a moment ago. Two who pushed out of each other would do so for
        // ever.
        const std::vector<std::pair<physics::BodyId, physics::Placement>> passed =
            TRY(characters_within(character.state));
        for (const auto& [body, at] : passed)
            bodies_.space.teleport(body, {at.position + Point(0, 2 * reach(entity) + 16, 0), at.rotation});
        const Vec3 asked = std::exchange(character.state.wanted, within_sprint(character));
        Result<> stepped = system_.step_one(entity, character);
        for (const auto& [body, at] : passed) bodies_.space.teleport(body, at);
        character.state.wanted = asked;
        return stepped;
    }

    [[nodiscard]] Point position(EntityId entity) const override { return of(entity).state.feet; }

    void show_at(EntityId entity, const Point& position) override {
        scene_.get<scene::Transform>(entity)->position = of(entity).synced = position;
    }

    [[nodiscard]] double reach(EntityId entity) const override { return of(entity).height_m + 1.2; }

    [[nodiscard]] std::optional<EntityId> ground(EntityId entity, std::span<const Posed> among) const override {
        const CharacterState& state = of(entity).state;
        if (!state.grounded) return state.swimming || state.climbing ? std::optional(EntityId()) : std::nullopt;
        for (const Posed& one : among)
            if (bodies_.body_of(one.entity) == state.ground) return one.entity;
        return EntityId();
    }

    void pack_state(Packer& out, EntityId entity) const override {
        const CharacterState& state = of(entity).state;
        unsigned flags = 0;
        for (std::size_t i = 0; i < character_flags.size(); ++i) flags |= state.*character_flags[i] ? 1U << i : 0;
        // Adding zero makes -0 and 0 alike.
        out.number(flags).plain(state.feet + 0.0).plain(state.drive + 0.0).plain(state.inherited + 0.0);
        out.plain(state.air_seconds).plain(std::max(state.jump_wait_seconds, 0.0f));
    }

    void pack_footing(Packer& out, EntityId entity) const override {
        const CharacterState& state = of(entity).state;
        const EntityId ground = state.grounded ? owner_of(state.ground) : EntityId();
        out.number(ground.value);
        if (ground) out.plain(state.ground_was.position).plain(state.ground_was.rotation);
    }

    void unpack_state(Unpacker& in, EntityId entity) override {
        CharacterState state = of(entity).state;
        const std::uint64_t flags = in.number();
        for (std::size_t i = 0; i < character_flags.size(); ++i) state.*character_flags[i] = (flags >> i & 1) != 0;
        state.feet = in.bounded<Point>(2 * max_coordinate_m);
        state.drive = in.bounded<Point>(4 * physics::max_speed);
        state.inherited = in.bounded<Point>(4 * physics::max_speed);
        state.air_seconds = in.bounded<float>(1e9);
        state.jump_wait_seconds = in.bounded<float>(1e9);
        const EntityId ground{in.number(last_server_entity)};
        state.ground = ground && ground != entity ? bodies_.body_of(ground) : physics::BodyId::blocks;
        if (ground) state.ground_was = {in.bounded<Point>(2 * max_coordinate_m), in.turn()};
        if (!in.is_sound()) return;
        state.feet = glm::clamp(state.feet, -max_coordinate_m, max_coordinate_m);
        const Point periods = scene_.world.shift_toward(state.feet, position(entity));
        physics::shift_character(of(entity).state = state, bodies_.space, periods);
    }

private:
    [[nodiscard]] Character& of(EntityId entity) const { return *scene_.get<Character>(entity); }

    /// Those that do more than touch it.
    Result<std::vector<std::pair<physics::BodyId, physics::Placement>>> characters_within(const CharacterState& state) {
        std::vector<std::pair<physics::BodyId, physics::Placement>> found;
        physics::Space& space = bodies_.space;
        if (!space.has(state.body)) return found;
        const Vec2 size = glm::max(state.body_size - 0.03f, state.body_size / 2.0f);
        const physics::Shape inner{physics::ShapeKind::capsule, {size, size.x}, {0, state.body_size.y / 2, 0}};
        const physics::Filter others{{state.layers.on, state.layers.meets & ~physics::Layers::blocks}, state.body};
        const std::vector<physics::Owner> owners = TRY(space.overlap(inner, {state.feet}, others));
        for (const physics::Owner owner : owners)
            if (const auto* other = scene_.get<Character>({owner}); other != nullptr && space.has(other->state.body))
                found.emplace_back(other->state.body, space.placement(other->state.body));
        return found;
    }

    [[nodiscard]] EntityId owner_of(physics::BodyId id) const {
        if (!bodies_.space.has(id)) return {};
        for (auto [entity, body] : scene_.all<scene::Body>())
            if (body.id == id) return entity;
        for (auto [entity, character] : scene_.all<Character>())
            if (character.state.body == id) return entity;
        return {};
    }

    scene::Scene& scene_;
    scene::BodySystem& bodies_;
    scene::CharacterSystem& system_;
};

}  // namespace

std::unique_ptr<Mover> character_mover(scene::Scene& scene) {
    return std::make_unique<CharacterMover>(scene);
}

}  // namespace chamfer::sim::together
