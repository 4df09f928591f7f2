#include "sim/together/movers.hpp"

#include "core/hash.hpp"
#include "scene/flat/body2d.hpp"
#include "scene/flat/character2d.hpp"
#include "scene/mesh_component.hpp"
#include "scene/models/model.hpp"
#include "scene/physics/body.hpp"
#include "scene/physics/character.hpp"

namespace chamfer::sim::together {
namespace {

/// Where a 2D body is when its entity is here, which is `now` by its own measure.
physics::Pose2d flat_pose_at(const physics::Placement& placement, const physics::Placement& now, double angle_now) {
    const Quat turn = placement.rotation * glm::conjugate(now.rotation);
    return {placement.position, placement.rotation == now.rotation
                                    ? angle_now
                                    : angle_now + 2 * std::atan2(double{turn.z}, double{turn.w})};
}

void recall_flat(scene::Scene& scene, physics::Plane& plane, const Posed& posed) {
    if (scene.get<scene::Character2d>(posed.entity) != nullptr)
        plane.recall(physics::solid_id(posed.entity.value, true), {posed.before.position}, {posed.placement.position});
    if (scene.get<scene::Body2d>(posed.entity) == nullptr) return;
    const physics::Placement now = world_placement(scene, posed.entity);
    const double angle = scene::Place2d::of(scene, posed.entity).pose.angle;
    plane.recall(physics::solid_id(posed.entity.value, false), flat_pose_at(posed.before, now, angle),
                 flat_pose_at(posed.placement, now, angle));
}

}  // namespace

Movers::Movers(scene::Scene& scene, const Mover::Drive& drive) : scene_(scene) {
    kinds_.push_back(character_mover(scene));
    kinds_.push_back(character2d_mover(scene));
    for (const auto& kind : kinds_) kind->drive_with(drive);
}

Mover* Movers::of(EntityId entity) const {
    for (const auto& kind : kinds_)
        if (kind->has(entity)) return kind.get();
    return nullptr;
}

Mover* Movers::predicting(EntityId entity) const {
    const scene::EntityInfo* info = scene_.info(entity);
    return info != nullptr && !info->parent ? of(entity) : nullptr;
}

physics::Placement world_placement(const scene::Scene& scene, EntityId entity, float blend) {
    const scene::Transform& transform = *scene.get<scene::Transform>(entity);
    if (!scene.info(entity)->parent && blend == 1) return {transform.position, transform.rotation.quat()};
    const WorldMatrix matrix = scene.world_matrix(entity, blend);
    return {matrix[3], JointPose::from_matrix(matrix).rotation};
}

float Extents::of(scene::Scene& scene, EntityId entity) {
    float own = 0;
    if (const auto* mesh = scene.get<scene::MeshComponent>(entity)) {
        const Bounds bounds = mesh->source ? mesh->source->bounds : Bounds{Vec3(-0.5f), Vec3(0.5f)};
        if (!bounds.empty()) own = glm::length(glm::max(glm::abs(bounds.min), glm::abs(bounds.max)));
    }
    if (const auto* body = scene.get<scene::Body>(entity)) {
        own = std::max({own, glm::length(body->size.value_or(Vec3(1))) / 2,
                        body->radius_m.value_or(0) + body->height_m.value_or(0) / 2});
        for (const Vec3& point : body->points) own = std::max(own, glm::length(point));
        own += glm::length(body->offset.value_or(Vec3()));
    }
    const Mat3 axes = Mat4(scene.world_matrix(entity));
    float extent = own * std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    if (const auto* character = scene.get<scene::Character>(entity))
        extent = std::max(extent, character->height_m + character->radius_m);
    for (const bool is_character : {false, true})
        extent = std::max(extent, static_cast<float>(scene.system<scene::Body2dSystem>().plane.extent(
                                      physics::solid_id(entity.value, is_character))));
    const auto* model = scene.get<scene::ModelComponent>(entity);
    if (model == nullptr || !model->source) return extent;
    AtRest& rest = models_[model->source.get()];
    if (rest.model.expired() || rest.revision != model->source->revision) {
        const Bounds box = model->source->rest_bounds();
        rest = {model->source, model->source->revision, box.empty() ? Vec3() : box.min, box.empty() ? Vec3() : box.max};
    }
    // Half as much again, for its poses.
    const Mat4 matrix = Mat4(axes) * scene.system<scene::ModelSystem>().local_matrix(entity, *model);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 is_high((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
        extent = std::max(extent, 1.5f * glm::length(Vec3(matrix * Vec4(glm::mix(rest.min, rest.max, is_high), 1))));
    }
    return extent;
}

bool is_rewound_for_walking(const scene::Scene& scene, EntityId entity) {
    if (scene.get<scene::Character>(entity) != nullptr || scene.get<scene::Character2d>(entity) != nullptr) return true;
    // A loose one-way floor, such as a swing, is only ever stood on.
    if (const auto* flat = scene.get<scene::Body2d>(entity))
        return !flat->trigger && (!flat->is_loose || flat->one_way);
    const auto* body = scene.get<scene::Body>(entity);
    return body != nullptr && !body->trigger &&
           body->motion.value_or(body->shape == physics::ShapeKind::mesh
                                     ? physics::Motion::fixed
                                     : physics::Motion::dynamic) != physics::Motion::dynamic;
}

Rewound::Rewound(scene::Scene& scene, std::span<const Posed> poses)
    : space_(scene.system<scene::BodySystem>().space), plane_(scene.system<scene::Body2dSystem>().plane) {
    plane_.begin_recalling();
    for (const Posed& posed : poses) recall_flat(scene, plane_, posed);
    for (auto [entity, placement, before] : poses) {
        const physics::BodyId body = scene.system<scene::BodySystem>().body_of(entity);
        if (!space_.has(body)) continue;
        const physics::Placement was = space_.placement(body);
        if (scene.get<scene::Character>(entity) != nullptr) placement.rotation = was.rotation;
        if (placement == was) continue;
        space_.teleport(body, placement);
        moved_.push_back({body, was, space_.placement(body)});
    }
}

Rewound::~Rewound() {
    plane_.end_recalling();
    // One that the game has moved meanwhile stays where it was put.
    for (const auto& [body, was, put] : moved_)
        if (space_.has(body) && space_.placement(body) == put) space_.teleport(body, was);
}

Result<> obey(scene::Scene& scene, Mover& mover, EntityId entity, const Command& command, std::span<const Posed> seen) {
    Rotation& rotation = scene.get<scene::Transform>(entity)->rotation;
    if (command.rotation && *command.rotation != rotation.quat()) rotation = *command.rotation;
    mover.give_wish(entity, command.wish);
    const Rewound rewound(scene, seen);
    return mover.step(entity);
}

std::uint16_t outcome_of(const scene::Scene& scene, const Mover& mover, EntityId entity) {
    Packer state;
    mover.pack_state(state.plain(scene.get<scene::Transform>(entity)->rotation.quat()), entity);
    return static_cast<std::uint16_t>(
        mix(hash_text({reinterpret_cast<const char*>(state.bytes.data()), state.bytes.size()})));
}

}  // namespace chamfer::sim::together
