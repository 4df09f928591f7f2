#include "scene/physics/character.hpp"

#include "scene/models/animator.hpp"
#include "scene/physics/layered.hpp"
#include "voxel/world.hpp"

namespace chamfer::scene {

void Character::walk(const Vec3& direction, std::optional<bool> sprinting) {
    move(direction / std::max(glm::length(direction), 1.0f) * (sprinting.value_or(false) ? sprint_speed : walk_speed));
}

void CharacterSystem::follow_transform(EntityId entity, Character& character) {
    const Point position = scene_.world_position(entity);
    if (position == character.synced) return;
    const Point periods = scene_.world.shift_toward(character.synced, position);
    if (periods != Point() && glm::distance(character.synced + periods, position) < 0.01f)
        physics::shift_character(character.state, space_, periods);
    else
        physics::teleport_character(character.state, space_, position);
    character.synced = position;
}

void CharacterSystem::turn(EntityId entity, const Character& character) {
    Transform& transform = *scene_.get<Transform>(entity);
    float angle = character.state.turned;
    const Vec3& wanted = character.state.wanted;
    if (character.faces_motion.value_or(scene_.get<Animator>(entity) != nullptr) &&
        std::hypot(wanted.x, wanted.z) > 0.01f) {
        const Vec3 back = scene_.world_matrix(entity)[2];
        const float away = std::remainder(std::atan2(-wanted.x, -wanted.z) - std::atan2(back.x, back.z), 2 * pi);
        const float most = character.turn_speed.radians * step_seconds;
        angle = std::clamp(away, -most, most);
    }
    if (std::abs(angle) > 1e-6f)
        transform.rotation = glm::normalize(glm::angleAxis(angle, Vec3(0, 1, 0)) * transform.rotation.quat());
}

bool CharacterSystem::ready() {
    bool ready = true;
    for (auto [entity, character] : scene_.all<Character>())
        ready = physics::character_ready(character.state, character, space_) && ready;
    return ready;
}

Result<> CharacterSystem::step_one(EntityId entity, Character& character) {
    physics::CharacterState& state = character.state;
    TRY(about(scene_, entity, "character", physics::step_character(state, character, space_, step_seconds)));
    set_world_position(scene_, entity, state.feet);
    turn(entity, character);
    character.synced = scene_.world_position(entity);
    character.velocity = state.velocity;
    character.ground_normal = state.ground_normal;
    character.grounded = state.grounded;
    character.jumped = state.jumped;
    character.falling = state.falling;
    character.swimming = state.swimming;
    character.climbing = state.climbing;
    return {};
}

Result<> CharacterSystem::step() {
    for (auto [entity, character] : scene_.all<Character>()) {
        follow_transform(entity, character);
        if (!drive || !TRY(drive(entity))) TRY(step_one(entity, character));
    }
    report_contacts(scene_, space_.take_contacts());
    return {};
}

Result<> CharacterSystem::added(EntityId entity, const ComponentPool& pool) {
    return changed(entity, pool, {});
}

Result<> CharacterSystem::changed(EntityId entity, const ComponentPool& pool, std::string_view /*field*/) {
    if (!pool.holds<Character>() && !pool.holds<Transform>()) return {};
    auto* character = scene_.get<Character>(entity);
    if (character == nullptr) return {};
    character->state.owner = entity.value;
    character->state.life = scene_.pin(entity).life;
    character->state.layers = TRY(layers_of(space_, character->layer, character->ignores));
    follow_transform(entity, *character);
    return physics::fit_character_body(character->state, *character, space_);
}

void CharacterSystem::removing(EntityId entity, const ComponentPool& pool) {
    if (pool.holds<Character>()) space_.remove(scene_.get<Character>(entity)->state.body);
}

void CharacterSystem::shift(const Vec3& /*offset*/) {
    for (auto [entity, character] : scene_.all<Character>()) follow_transform(entity, character);
}

}  // namespace chamfer::scene
