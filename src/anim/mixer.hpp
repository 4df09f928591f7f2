#pragma once

#include "anim/motion.hpp"

namespace chamfer::anim {

struct LayerSettings : MotionSettings {
    float weight = 1;
    std::vector<std::string> mask;
    bool additive = false;
    float fade = 0.2f;

    static constexpr std::string_view doc = "A motion played over the others.";
    static constexpr auto fields() {
        using L = LayerSettings;
        return std::tuple_cat(
            MotionSettings::fields(),
            std::tuple{
                Field{"weight", &L::weight, "How much of it shows.", {.min = 0, .max = 1}},
                Field{"mask", &L::mask, "It moves only these joints and those below them; with none, all."},
                Field{"additive", &L::additive, "Adds how it differs from its first pose, instead of replacing."},
                Field{"fade", &L::fade, "How long it takes to come and to go.", {.min = 0, .max = 60, .unit = "s"}}});
    }
};

/// Room to sample in, which one thread can use for many mixers.
struct Workspace {
    std::vector<Pose> poses;
    std::vector<WeightedPose> inputs;
    Pose layer;
};

/// Plays motions on one rig: cross-fades between them, and lays others over the result.
class Mixer {
public:
    explicit Mixer(std::shared_ptr<const Rig> rig) : rig_(std::move(rig)) {}

    /// Fades from whatever shows now, unfinished fades included. A loop that is already playing carries on.
    void play(std::shared_ptr<const Motion> motion, float fade_seconds);
    /// Starts a layer or, if it plays those clips already, changes its weight. One that does not loop leaves at its
    /// end.
    Result<> set_layer(std::string_view name, const LayerSettings& settings);
    void fade_out_layer(std::string_view name);
    /// This joint's level travel is taken out of the pose and given as `root_travel`.
    void set_root(std::optional<int> joint);

    void advance(float seconds, const Signals& signals);
    void evaluate(Workspace& workspace, Pose& out) const;

    [[nodiscard]] const Rig& rig() const { return *rig_; }
    /// The motion last asked for; null before the first.
    [[nodiscard]] const Playback* current() const { return fading_.empty() ? nullptr : &fading_.back().playback; }
    /// How far the cross-fade to it has come, 0 to 1.
    [[nodiscard]] float fade_share() const { return fade_share_; }
    /// What the last `advance` passed, and how far it carried the root in model space.
    [[nodiscard]] std::span<const std::string> events() const { return events_; }
    [[nodiscard]] Vec3 root_travel() const { return root_travel_; }

private:
    struct Fading {
        Playback playback;
        float share = 1;  ///< Of the pose when the newest one began.
    };
    struct Layer {
        std::string name;
        LayerSettings settings;
        Playback playback;
        Mask mask;
        float weight = 0;
        bool leaving = false;
    };

    [[nodiscard]] float weight_of(const Fading& fading) const;
    void advance_layers(float seconds, const Signals& signals);
    void apply_layer(const Layer& layer, Workspace& workspace, Pose& out) const;
    void hold_root(Pose& pose) const;

    std::shared_ptr<const Rig> rig_;
    std::vector<Fading> fading_;  ///< The newest is last.
    float fade_seconds_ = 0;
    float fade_share_ = 1;
    std::vector<Layer> layers_;
    std::vector<std::string> events_;
    std::optional<int> root_;
    Mat3 root_to_model_{1};
    Vec3 root_travel_;
};

}  // namespace chamfer::anim
