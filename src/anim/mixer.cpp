#include "anim/mixer.hpp"

namespace chamfer::anim {
namespace {

constexpr float least_visible = 1e-3f;
constexpr std::size_t most_fading = 16;
constexpr Vec3 level{1, 0, 1};

/// Samples the clips that have weight into the workspace.
void gather(const Playback& playback, float weight, std::optional<float> phase, Workspace& workspace) {
    for (std::size_t i = 0; i < playback.weights().size(); ++i) {
        const float share = playback.weights()[i] * weight;
        if (share <= 0) continue;
        const BakedClip& clip = *playback.motion().clips[i];
        if (workspace.poses.size() == workspace.inputs.size()) workspace.poses.emplace_back();
        sample_clip(clip, phase.value_or(playback.phase()) * clip.duration, workspace.poses[workspace.inputs.size()]);
        workspace.inputs.push_back({.weight = share});
    }
}

void blend_gathered(Workspace& workspace, const Pose& rest, Pose& out) {
    for (std::size_t i = 0; i < workspace.inputs.size(); ++i) workspace.inputs[i].pose = &workspace.poses[i];
    if (workspace.inputs.size() == 1)
        out = workspace.poses[0];
    else
        blend(workspace.inputs, rest, out);
    workspace.inputs.clear();
}

}  // namespace

float Mixer::weight_of(const Fading& fading) const {
    const float eased = glm::smoothstep(0.0f, 1.0f, fade_share_);
    return &fading == &fading_.back() ? eased : fading.share * (1 - eased);
}

void Mixer::play(std::shared_ptr<const Motion> motion, float fade_seconds) {
    if (current() && &current()->motion() == motion.get() && motion->settings.loop) return;
    for (Fading& fading : fading_) fading.share = weight_of(fading);
    std::erase_if(fading_, [&](const Fading& fading) { return fading.share < least_visible || fade_seconds <= 0; });
    if (fading_.size() == most_fading) fading_.erase(std::ranges::min_element(fading_, {}, &Fading::share));
    fade_seconds_ = fade_seconds;
    fade_share_ = fading_.empty() ? 1 : 0;
    fading_.push_back({Playback(std::move(motion))});
}

Result<> Mixer::set_layer(std::string_view name, const LayerSettings& settings) {
    Layer layer{std::string(name), settings, Playback(TRY(bind_motion(settings, *rig_))),
                TRY(rig_->mask(settings.mask))};
    auto place = layers_.end();
    for (auto old = layers_.begin(); old != layers_.end(); ++old) {
        if (old->name != name) continue;
        if (!old->leaving && old->playback.motion().clips == layer.playback.motion().clips) {
            old->settings = settings;
            old->mask = std::move(layer.mask);
            return {};
        }
        old->leaving = true;
        place = old + 1;
    }
    layers_.insert(place, std::move(layer));
    return {};
}

void Mixer::fade_out_layer(std::string_view name) {
    for (Layer& layer : layers_) layer.leaving = layer.leaving || layer.name == name;
}

void Mixer::set_root(std::optional<int> joint) {
    root_ = joint;
    const int parent = joint ? rig_->parents[*joint] : -1;
    root_to_model_ = parent < 0 ? Mat3(1) : Mat3(rig_->skeleton.rest_matrices()[parent]);
    if (glm::determinant(root_to_model_) == 0) root_.reset();
}

void Mixer::advance(float seconds, const Signals& signals) {
    events_.clear();
    if (fade_share_ < 1) fade_share_ = std::min(1.0f, fade_share_ + seconds / fade_seconds_);
    if (fade_share_ == 1 && fading_.size() > 1) fading_.erase(fading_.begin(), fading_.end() - 1);
    root_travel_ = {};
    for (Fading& fading : fading_) {
        fading.playback.advance(seconds, signals, &fading == &fading_.back() ? &events_ : nullptr);
        if (root_) root_travel_ += root_to_model_ * fading.playback.travel(*root_) * level * weight_of(fading);
    }
    advance_layers(seconds, signals);
}

void Mixer::advance_layers(float seconds, const Signals& signals) {
    for (Layer& layer : layers_) {
        layer.playback.advance(seconds, signals, layer.leaving ? nullptr : &events_);
        layer.leaving = layer.leaving || (!layer.settings.loop && layer.playback.ended());
        const float most = layer.settings.fade > 0 ? seconds / layer.settings.fade : 1;
        layer.weight = std::clamp(layer.leaving ? 0 : layer.settings.weight, layer.weight - most, layer.weight + most);
    }
    std::erase_if(layers_, [](const Layer& layer) { return layer.leaving && layer.weight <= 0; });
}

void Mixer::evaluate(Workspace& workspace, Pose& out) const {
    for (const Fading& fading : fading_) gather(fading.playback, weight_of(fading), {}, workspace);
    blend_gathered(workspace, rig_->rest, out);
    for (const Layer& layer : layers_) apply_layer(layer, workspace, out);
    if (root_) hold_root(out);
}

void Mixer::apply_layer(const Layer& layer, Workspace& workspace, Pose& out) const {
    gather(layer.playback, 1, {}, workspace);
    blend_gathered(workspace, rig_->rest, workspace.layer);
    const WeightedPose weighted{&workspace.layer, layer.weight, layer.mask};
    if (!layer.settings.additive) return overlay(out, weighted);
    Pose reference;
    gather(layer.playback, 1, 0.0f, workspace);
    blend_gathered(workspace, rig_->rest, reference);
    add_difference(out, weighted, reference);
}

void Mixer::hold_root(Pose& pose) const {
    JointPose root = pose.joint(*root_);
    const Vec3 strayed = root_to_model_ * (root.position - rig_->skeleton.joints[*root_].rest.position);
    root.position -= glm::inverse(root_to_model_) * (strayed * level);
    pose.set_joint(*root_, root);
}

}  // namespace chamfer::anim
