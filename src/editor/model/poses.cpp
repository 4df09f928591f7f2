#include "editor/model/poses.hpp"

#include "scene/models/animator.hpp"
#include "scene/models/model.hpp"

namespace chamfer::editor {
namespace {

void pose_by(Workspace& workspace, EntityId entity, scene::ModelComponent& model, const anim::Mixer* mixer) {
    anim::Workspace room;
    if (mixer != nullptr)
        mixer->evaluate(room, model.pose);
    else
        model.pose = model.rig->rest;
    anim::to_model_space(model.pose, model.rig->parents, model.joints);
    model.joints_before.clear();
    scene::Scene& scene = workspace.scene();
    // A joint that is missing was reported when it was named.
    for (const EntityId child : scene.info(entity)->children)
        if (scene.get<scene::Attachment>(child) != nullptr)
            std::ignore = scene.announce_change(child, **scene.pool("attachment"), "joint");
    workspace.touch();
}

}  // namespace

float length_of(const anim::Motion& motion, const anim::Signals& signals) {
    std::vector<float> weights(motion.clips.size());
    const Vec2 where(anim::signal_value(signals, motion.settings.x), anim::signal_value(signals, motion.settings.y));
    anim::blend_space_weights(motion.points, where, weights);
    float seconds = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) seconds += motion.clips[i]->duration * weights[i];
    return seconds;
}

void hold_pose(Workspace& workspace, EntityId entity, anim::Motion motion, float phase, const anim::Signals& signals) {
    const auto model = workspace.scene().system<scene::ModelSystem>().rigged(entity);
    if (!model) return;
    motion.settings.speed = 1;
    motion.settings.loop = motion.settings.match_speed = false;
    const float seconds = phase * length_of(motion, signals);
    anim::Mixer mixer((*model)->rig);
    mixer.play(std::make_shared<const anim::Motion>(std::move(motion)), 0);
    mixer.advance(seconds, signals);
    pose_by(workspace, entity, **model, &mixer);
}

void release_pose(Workspace& workspace, EntityId entity) {
    const auto model = workspace.scene().system<scene::ModelSystem>().rigged(entity);
    if (!model) return;
    const auto* animator = workspace.scene().get<scene::Animator>(entity);
    const bool is_animated = animator != nullptr && animator->mixer && &animator->mixer->rig() == (*model)->rig.get();
    pose_by(workspace, entity, **model, is_animated ? &*animator->mixer : nullptr);
}

}  // namespace chamfer::editor
