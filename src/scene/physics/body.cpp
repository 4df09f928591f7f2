#include "scene/physics/body.hpp"

#include "scene/mesh_component.hpp"
#include "scene/models/model.hpp"
#include "scene/physics/character.hpp"
#include "scene/physics/layered.hpp"
#include "voxel/world.hpp"

namespace chamfer::scene {
namespace {

using physics::Motion;
using physics::ShapeKind;

bool is_made_of_points(ShapeKind kind) {
    return kind == ShapeKind::hull || kind == ShapeKind::mesh;
}

std::vector<Vec3> corners_of(const Mesh& mesh) {
    std::vector<Vec3> corners;
    corners.reserve(mesh.indices.size());
    for (const std::uint32_t index : mesh.indices) corners.push_back(mesh.vertices[index].position);
    return corners;
}

}  // namespace

physics::Shape ShapeSettings::to_shape(const Vec3& fitted, const Vec3& scale) const {
    physics::Shape made{.kind = shape, .size = size.value_or(fitted)};
    if (shape == ShapeKind::sphere) made.size = Vec3(std::max({made.size.x, made.size.y, made.size.z}));
    if (shape == ShapeKind::sphere || shape == ShapeKind::capsule) {
        made.size.x = made.size.z = radius_m ? 2 * *radius_m : std::max(made.size.x, made.size.z);
        made.size.y = height_m.value_or(made.size.y);
    }
    made.size *= glm::abs(scale);
    for (const Vec3& point : points) made.points.push_back(point * scale);
    if (scale.x * scale.y * scale.z < 0) std::ranges::reverse(made.points);
    return made;
}

Motion Body::moves_as() const {
    const Motion own = motion.value_or(trigger || shape == ShapeKind::mesh ? Motion::fixed : Motion::dynamic);
    return is_copy && own == Motion::dynamic ? Motion::kinematic : own;
}

BodySystem::BodySystem(Scene& scene) : space(scene.shared_world), scene_(scene) {}

physics::BodyId BodySystem::body_of(EntityId entity) const {
    if (const auto* character = scene_.get<Character>(entity)) return character->state.body;
    const auto* body = scene_.get<Body>(entity);
    return body != nullptr ? body->id : physics::BodyId::none;
}

Result<> BodySystem::add_impulse(EntityId entity, const Vec3& impulse, const std::optional<Point>& at) {
    auto* body = scene_.get<Body>(entity);
    if (body == nullptr || body->moves_as() != Motion::dynamic || !space.has(body->id))
        return fail("only a dynamic body can be pushed");
    space.add_impulse(body->id, impulse, at);
    body->velocity = space.velocity(body->id);
    body->spin_degrees = glm::degrees(space.spin(body->id));
    return {};
}

std::uint32_t BodySystem::revision_of_looks(EntityId entity) const {
    if (const auto* model = scene_.get<ModelComponent>(entity); model && model->source) return model->source->revision;
    const auto* mesh = scene_.get<MeshComponent>(entity);
    return mesh && mesh->source ? mesh->source->revision : 0;
}

/// Of the entity's model at rest, or else of its mesh, in its own space.
std::vector<Vec3> BodySystem::triangles_of(EntityId entity) const {
    if (const auto* model = scene_.get<ModelComponent>(entity); model && model->source) {
        std::vector<Vec3> corners = model->source->rest_triangles();
        const Mat4 matrix = scene_.system<ModelSystem>().local_matrix(entity, *model);
        for (Vec3& corner : corners) corner = matrix * Vec4(corner, 1);
        return corners;
    }
    const auto* mesh = scene_.get<MeshComponent>(entity);
    if (mesh == nullptr) return {};
    if (mesh->source) return corners_of(*mesh->source);
    return corners_of(mesh->shape == MeshShape::quad   ? make_quad()
                      : mesh->shape == MeshShape::cube ? make_cube()
                                                       : make_sphere(8));
}

Result<physics::Shape> BodySystem::shape_of(EntityId entity, const Body& body, const Vec3& scale) const {
    ShapeSettings settings = body;
    Bounds fitted{Vec3(-0.5f), Vec3(0.5f)};
    if (is_made_of_points(body.shape)) {
        if (settings.points.empty()) settings.points = triangles_of(entity);
        if (settings.points.empty())
            return fail("a hull or mesh has nothing to take its shape from",
                        "give the entity a model or mesh, or the body points");
    } else if (!body.size) {
        if (const Bounds looks = bounds_of(triangles_of(entity)); !looks.empty()) fitted = looks;
    }
    physics::Shape shape = settings.to_shape(fitted.size(), scale);
    shape.offset = body.offset.value_or(fitted.centre()) * scale;
    return shape;
}

/// All but its shape and placement.
Result<physics::BodyDescription> BodySystem::describe(EntityId entity, const Body& body) {
    return physics::BodyDescription{.motion = body.moves_as(),
                                    .layers = TRY(layers_of(space, body.layer, body.ignores)),
                                    .owner = entity.value,
                                    .life = scene_.pin(entity).life,
                                    .trigger = body.trigger,
                                    .mass_kg = body.mass_kg,
                                    .friction = body.friction,
                                    .bounce = body.bounce,
                                    .gravity_scale = body.gravity_scale,
                                    .damping = body.damping,
                                    .upright = body.upright};
}

Result<> BodySystem::build(EntityId entity, Body& body) {
    if (scene_.get<Character>(entity) != nullptr && !body.trigger)
        return fail("a character is solid already", "remove the body, or make it a trigger");
    const WorldMatrix matrix = scene_.world_matrix(entity);
    const JointPose place = JointPose::from_matrix(matrix);
    physics::BodyDescription description = TRY(describe(entity, body));
    description.shape = TRY(shape_of(entity, body, place.scale));
    description.placement = {matrix[3], place.rotation};
    if (space.has(body.id))
        TRY(space.change(body.id, description));
    else
        body.id = TRY(space.add(description));
    if (body.moves_as() == Motion::dynamic) space.set_velocity(body.id, body.velocity, glm::radians(body.spin_degrees));
    body.synced = matrix;
    body.built_scale = place.scale;
    body.built_revision = revision_of_looks(entity);
    return {};
}

/// With `glides`, a kinematic body is given the velocity that takes it there in this step.
Result<> BodySystem::follow_transform(EntityId entity, Body& body, bool glides) {
    const WorldMatrix matrix = scene_.world_matrix(entity);
    if (body.moves_as() == Motion::kinematic) space.set_velocity(body.id, {}, {});
    if (matrix == body.synced) return {};
    const JointPose place = JointPose::from_matrix(matrix);
    if (glm::distance(place.scale, body.built_scale) > glm::length(place.scale) * 1e-4f) return build(entity, body);
    const bool near = glm::distance(matrix[3], body.synced[3]) < physics::max_speed * step_seconds;
    if (body.moves_as() != Motion::kinematic || !near || !scene_.get<Transform>(entity)->before)
        space.teleport(body.id, {matrix[3], place.rotation});
    else if (glides)
        space.move_to(body.id, {matrix[3], place.rotation}, step_seconds);
    else
        return {};
    body.synced = matrix;
    return {};
}

void BodySystem::read_back(EntityId entity, Body& body) {
    const bool asleep = space.asleep(body.id);
    if (std::exchange(body.asleep, asleep) && asleep) return;
    const physics::Placement placement = space.placement(body.id);
    set_world_position(scene_, entity, placement.position);
    set_world_rotation(scene_, entity, placement.rotation);
    body.synced = scene_.world_matrix(entity);
    body.velocity = space.velocity(body.id);
    body.spin_degrees = glm::degrees(space.spin(body.id));
}

Result<> BodySystem::step() {
    const auto bodies = scene_.all<Body>();
    for (auto [entity, body] : bodies) {
        if (body.moves_as() == Motion::kinematic && !body.is_copy &&
            (body.velocity != Vec3() || body.spin_degrees != Vec3())) {
            const JointPose place = JointPose::from_matrix(scene_.world_matrix(entity));
            set_world_position(scene_, entity, scene_.world_position(entity) + Point(body.velocity * step_seconds));
            if (const Vec3 turn = glm::radians(body.spin_degrees) * step_seconds; glm::length(turn) > 0)
                set_world_rotation(scene_, entity,
                                   glm::angleAxis(glm::length(turn), glm::normalize(turn)) * place.rotation);
        }
        const bool stale = !space.has(body.id) || body.built_revision != revision_of_looks(entity);
        TRY(about(scene_, entity, "body", stale ? build(entity, body) : follow_transform(entity, body, true)));
    }
    space.step(step_seconds);
    for (auto [entity, body] : bodies)
        if (body.moves_as() == Motion::dynamic) read_back(entity, body);
    return {};
}

Result<> BodySystem::added(EntityId entity, const ComponentPool& pool) {
    const auto* body = scene_.get<Body>(entity);
    return body != nullptr && (pool.holds<Body>() || space.has(body->id)) ? changed(entity, pool, {}) : Result<>();
}

Result<> BodySystem::changed(EntityId entity, const ComponentPool& pool, std::string_view field) {
    auto* body = scene_.get<Body>(entity);
    if (body == nullptr) return {};
    if (pool.holds<Transform>()) return space.has(body->id) ? follow_transform(entity, *body, false) : Result<>();
    if (pool.holds<Body>() && (field == "velocity" || field == "spin")) {
        if (body->moves_as() == Motion::dynamic)
            space.set_velocity(body->id, body->velocity, glm::radians(body->spin_degrees));
        return {};
    }
    constexpr std::array<std::string_view, 8> tuning{"mass",    "friction", "bounce", "gravity_scale",
                                                     "damping", "upright",  "layer",  "ignores"};
    if (pool.holds<Body>() && space.has(body->id) && std::ranges::contains(tuning, field)) {
        space.tune(body->id, TRY(describe(entity, *body)));
        return {};
    }
    constexpr std::array<std::string_view, 6> shaping{"", "source", "shape", "scale", "offset", "turn"};
    const bool looks_changed =
        (pool.holds<ModelComponent>() || pool.holds<MeshComponent>()) && std::ranges::contains(shaping, field);
    return pool.holds<Body>() || looks_changed ? build(entity, *body) : Result<>();
}

void BodySystem::removing(EntityId entity, const ComponentPool& pool) {
    if (pool.holds<Body>()) space.remove(scene_.get<Body>(entity)->id);
}

void BodySystem::shift(const Vec3& offset) {
    for (auto [entity, body] : scene_.all<Body>()) {
        if (!space.has(body.id)) continue;
        const physics::Placement placement = space.placement(body.id);
        space.teleport(body.id, {placement.position + Point(offset), placement.rotation});
        body.synced[3] += Vec4(offset, 0);
    }
}

}  // namespace chamfer::scene
