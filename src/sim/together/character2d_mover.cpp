// The 2D character, as a player moves it.
#include "scene/flat/character2d.hpp"
#include "sim/together/movers.hpp"

namespace chamfer::sim::together {
namespace {

using physics::Character2dState;
using physics::Character2dWish;
using physics::Point2;

constexpr std::array buttons_2d{&Character2dWish::jump, &Character2dWish::cut_jump, &Character2dWish::drop};
constexpr std::array remembered_2d{&Character2dState::grounded,       &Character2dState::climbing,
                                   &Character2dState::may_jump,       &Character2dState::may_cut,
                                   &Character2dState::cuts_next_jump, &Character2dState::is_launched,
                                   &Character2dState::placed,         &Character2dState::is_dropping};
constexpr std::array shown_2d{&Character2dState::ceiling, &Character2dState::jumped, &Character2dState::landed,
                              &Character2dState::crushed};

template <class Whole, std::size_t Count>
std::uint8_t bits_of_flags(const Whole& whole, const std::array<bool Whole::*, Count>& flags) {
    std::uint8_t bits = 0;
    for (std::size_t i = 0; i < Count; ++i) bits |= whole.*flags[i] ? 1U << i : 0;
    return bits;
}

template <class Whole, std::size_t Count>
void set_flags_to(Whole& whole, const std::array<bool Whole::*, Count>& flags, unsigned bits) {
    for (std::size_t i = 0; i < Count; ++i) whole.*flags[i] = (bits >> i & 1) != 0;
}

class Character2dMover final : public Mover {
public:
    explicit Character2dMover(scene::Scene& scene) : scene_(scene), system_(scene.system<scene::Character2dSystem>()) {}

    void drive_with(const Drive& drive) override { system_.drive = drive; }
    [[nodiscard]] bool has(EntityId entity) const override { return scene_.get<scene::Character2d>(entity) != nullptr; }

    Wish take_wish(EntityId entity) override {
        Character2dWish& wish = of(entity).state.wish;
        const Character2dWish taken = std::exchange(wish, {wish.velocity});
        return {Vec3(taken.velocity, 0), bits_of_flags(taken, buttons_2d)};
    }

    void give_wish(EntityId entity, const Wish& given) override {
        Character2dWish& wish = of(entity).state.wish;
        wish.velocity = given.velocity;
        set_flags_to(wish, buttons_2d, bits_of_flags(wish, buttons_2d) | given.buttons);
    }

    Result<> step(EntityId entity) override { return system_.step_one(entity); }

    [[nodiscard]] Point position(EntityId entity) const override {
        return {of(entity).state.feet(), scene_.get<scene::Transform>(entity)->position.z};
    }

    void show_at(EntityId entity, const Point& position) override {
        Point& own = scene_.get<scene::Transform>(entity)->position;
        own = {position.x, position.y, own.z};
        of(entity).synced = Point2(position);
    }

    [[nodiscard]] double reach(EntityId entity) const override {
        constexpr double margin_px = 40;
        const scene::Character2d& character = of(entity);
        return std::hypot(character.width, character.height) + margin_px +
               glm::length(character.state.velocity) / steps_per_second;
    }

    [[nodiscard]] std::optional<EntityId> ground(EntityId entity, std::span<const Posed> among) const override {
        const Character2dState& state = of(entity).state;
        if (!state.grounded) return state.climbing ? std::optional(EntityId()) : std::nullopt;
        for (const Posed& one : among)
            if (one.entity.value == physics::owner_of(state.ground)) return one.entity;
        return EntityId();
    }

    void pack_state(Packer& out, EntityId entity) const override {
        const Character2dState& state = of(entity).state;
        // Adding zero makes -0 and 0 alike.
        out.byte(bits_of_flags(state, remembered_2d));
        out.plain(state.base + 0.0).plain(state.drive + 0.0).plain(state.thrown + 0.0);
        for (const double amount : {state.sink, state.fall_speed, state.air_seconds, state.jump_wait_seconds})
            out.plain(amount + 0.0);
    }

    void pack_footing(Packer& out, EntityId entity) const override {
        const Character2dState& state = of(entity).state;
        out.number(std::to_underlying(state.ground)).byte(bits_of_flags(state, shown_2d)).integer(state.wall);
        out.plain(Vec2(state.velocity)).plain(Vec2(state.ground_normal));
    }

    void unpack_state(Unpacker& in, EntityId entity) override {
        constexpr double most_speed = 8 * physics::max_speed_px;
        Character2dState state;
        set_flags_to(state, remembered_2d, in.byte());
        state.base = in.bounded<Point2>(max_coordinate_m);
        state.drive = in.bounded<Point2>(most_speed);
        state.thrown = in.bounded<Point2>(most_speed);
        state.sink = in.bounded<double>(1e4);
        state.fall_speed = in.bounded<double>(most_speed);
        state.air_seconds = in.bounded<double>(1e9);
        state.jump_wait_seconds = in.bounded<double>(1e9);
        state.ground = physics::SolidId{in.number(2 * last_server_entity)};
        set_flags_to(state, shown_2d, in.byte());
        state.wall = static_cast<int>(in.integer(1));
        state.velocity = in.bounded<Vec2>(most_speed);
        state.ground_normal = in.bounded<Vec2>(1);
        if (!in.is_sound()) return;
        // A slope's speed is divided by this.
        if (state.ground_normal.y > -0.1) state.ground_normal = {0, -1};
        static_cast<Character2dState&>(of(entity).state) = state;
        system_.show(entity);
    }

private:
    [[nodiscard]] scene::Character2d& of(EntityId entity) const { return *scene_.get<scene::Character2d>(entity); }

    scene::Scene& scene_;
    scene::Character2dSystem& system_;
};

}  // namespace

std::unique_ptr<Mover> character2d_mover(scene::Scene& scene) {
    return std::make_unique<Character2dMover>(scene);
}

}  // namespace chamfer::sim::together
