#include "scene/models/ik.hpp"

#include "anim/limbs.hpp"
#include "scene/models/model.hpp"

namespace chamfer::scene {

Result<> apply_ik(const Scene& scene, EntityId entity, const Ik& ik, ModelComponent& model) {
    const anim::Rig& rig = *model.rig;
    anim::Pose pose = model.pose;
    anim::to_model_space(pose, rig.parents, model.joints);
    const anim::Limbs limbs{rig, pose, model.joints};

    const WorldMatrix matrix =
        scene.world_matrix(entity) * WorldMatrix(scene.system<ModelSystem>().local_matrix(entity, model));
    const auto in_model = [&](const IkGoal& goal) -> std::optional<Vec3> {
        if (!goal.target || goal.weight == 0 || std::abs(glm::determinant(matrix)) < 1e-30) return std::nullopt;
        const auto* other = std::get_if<EntityId>(&*goal.target);
        if (other != nullptr && !scene.exists(*other)) return std::nullopt;
        const Point target = other != nullptr ? scene.world_position(*other) : std::get<Point>(*goal.target);
        return glm::clamp(glm::inverse(glm::dmat3(matrix)) * (target - Point(matrix[3])), -1e9, 1e9);
    };
    // Looking goes first, since a spine that turns takes the arms with it.
    for (const auto& [name, goal] : ik.look) {
        const int joint = TRY(rig.joint(name));
        if (const auto target = in_model(goal))
            limbs.look(joint, *target, goal.forward, goal.limit, goal.chain, goal.weight);
    }
    for (const auto& [name, goal] : ik.reach) {
        const int joint = TRY(rig.joint(name));
        if (rig.parents[joint] < 0 || rig.parents[rig.parents[joint]] < 0)
            return fail(fmt::format("'{}' has no elbow and shoulder above it", name), "name a wrist or an ankle");
        const std::optional<Vec3> target = in_model(goal);
        if (!target) continue;
        limbs.reach(joint, glm::mix(limbs.at(joint), *target, goal.weight), goal.bend, goal.weight);
        anim::to_model_space(pose, rig.parents, model.joints);
    }
    return {};
}

}  // namespace chamfer::scene
