#include "scene/flat/character2d.hpp"

#include "scene/flat/body2d.hpp"
#include "scene/physics/layered.hpp"

namespace chamfer::scene {
namespace {

physics::SolidId solid_of_character(EntityId entity) {
    return physics::solid_id(entity.value, true);
}

physics::Character2dSettings as_it_fits(const Character2d& character) {
    physics::Character2dSettings settings = character;
    if (character.size) settings.width = character.size->x, settings.height = character.size->y;
    return settings;
}

}  // namespace

Vec2 both_axes(const Character2d::Across& x, std::optional<float> y) {
    return x.index() == 0 ? Vec2(std::get<float>(x), y.value_or(0)) : Vec2(std::get<Vec3>(x));
}

void Character2d::move(const Across& x, std::optional<float> y) {
    state.wish.velocity = both_axes(x, y);
}

void Character2d::jump(std::optional<bool> anywhere) {
    state.wish.jump = true;
    state.wish.cut_jump = false;
    if (!anywhere.value_or(false)) return;
    state.may_jump = true;
    state.is_dropping = false;
    state.air_seconds = 0;
}

void Character2d::launch(const Across& x, std::optional<float> y) {
    physics::launch_character2d(state, *this, both_axes(x, y));
}

void Character2dSystem::follow_transform(EntityId entity, Character2d& character) {
    const physics::Point2 position = scene_.world_position(entity);
    const std::optional<physics::Point2> was = std::exchange(character.synced, position);
    if (was == position) return;
    if (was && (position.y == was->y || glm::distance(position, *was) < character.height))
        physics::nudge_character2d(character.state, position - character.state.feet());
    else
        physics::teleport_character2d(character.state, position);
    if (plane_.has(solid_of_character(entity))) plane_.move(solid_of_character(entity), {character.state.base}, true);
}

bool Character2dSystem::fit(EntityId entity, Character2d& character) const {
    const Vec2 wanted(character.width, character.height);
    const Vec2 sure = glm::min(character.size.value_or(wanted), wanted);
    // One that has only just been put here gets free as anything buried does.
    character.cramped =
        sure != wanted && !(character.state.placed && !character.cramped && !character.state.grounded) &&
        !physics::grow_character2d(character.state, sure, character, plane_, {character.layers, entity.value});
    const Vec2 size = character.cramped ? sure : wanted;
    return std::exchange(character.size, size) != size;
}

void Character2dSystem::show(EntityId entity) {
    Character2d& character = *scene_.get<Character2d>(entity);
    const Character2d::State& state = character.state;
    set_flat_position(scene_, entity, state.feet());
    character.synced = scene_.world_position(entity);
    character.velocity = Point(state.velocity, 0);
    character.ground_normal = Point(state.ground_normal + 0.0, 0);
    character.ground = scene_.pin({physics::owner_of(state.ground)});
    character.wall = state.wall;
    character.grounded = state.grounded;
    character.ceiling = state.ceiling;
    character.jumped = state.jumped;
    character.landed = state.landed;
    character.climbing = state.climbing;
    character.crushed = state.crushed;
}

Result<> Character2dSystem::step_one(EntityId entity) {
    auto* character = scene_.get<Character2d>(entity);
    if (character == nullptr || !plane_.has(solid_of_character(entity))) return fail("the entity has no character2d");
    follow_transform(entity, *character);
    if (character->cramped && fit(entity, *character)) TRY(build(entity, *character));
    Character2d::State& state = character->state;
    const physics::Character2dWish wish = std::exchange(state.wish, {state.wish.velocity});
    const std::vector<physics::Touch2d> touches = physics::step_character2d(
        state, wish, as_it_fits(*character), plane_, {character->layers, entity.value}, 1.0 / steps_per_second);
    plane_.follow_character(solid_of_character(entity), state, *character, touches, step_seconds);
    show(entity);
    return {};
}

Result<> Character2dSystem::step() {
    for (auto [entity, character] : scene_.all<Character2d>())
        if (!drive || !TRY(drive(entity))) TRY(step_one(entity));
    report_contacts(scene_, plane_.take_contacts());
    return {};
}

Result<> Character2dSystem::added(EntityId entity, const ComponentPool& pool) {
    return changed(entity, pool, {});
}

Result<> Character2dSystem::changed(EntityId entity, const ComponentPool& pool, std::string_view field) {
    if (!pool.holds<Character2d>() && !pool.holds<Transform>()) return {};
    auto* character = scene_.get<Character2d>(entity);
    if (character == nullptr) return {};
    follow_transform(entity, *character);
    constexpr std::array<std::string_view, 6> shaping{"", "width", "height", "solid", "layer", "ignores"};
    if (!pool.holds<Character2d>() || !std::ranges::contains(shaping, field)) return {};
    if (const auto* body = scene_.get<Body2d>(entity); body != nullptr && !body->trigger)
        return fail("a character2d is solid already", "remove the body2d, or make it a trigger");
    character->layers = TRY(layers_of(plane_.space, character->layer, character->ignores));
    fit(entity, *character);
    return build(entity, *character);
}

Result<> Character2dSystem::build(EntityId entity, Character2d& character) {
    return plane_.put(solid_of_character(entity),
                      {.parts = {physics::box_of(as_it_fits(character))},
                       .matter = character.solid ? physics::Matter::solid : physics::Matter::passable,
                       .pose = {character.state.base},
                       .body = {.motion = physics::Motion::kinematic,
                                .layers = character.layers,
                                .owner = entity.value,
                                .life = scene_.pin(entity).life,
                                .friction = 0}});
}

void Character2dSystem::removing(EntityId entity, const ComponentPool& pool) {
    if (pool.holds<Character2d>()) plane_.remove(solid_of_character(entity));
}

}  // namespace chamfer::scene
