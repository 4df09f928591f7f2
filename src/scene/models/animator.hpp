#pragma once

#include "anim/feet.hpp"
#include "anim/machine_run.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

struct ModelComponent;

/// The signals that a character sets.
inline constexpr std::array character_signals{"speed",    "forward_speed", "side_speed", "vertical_speed", "moving",
                                              "grounded", "jumped",        "falling",    "swimming"};

struct Animator {
    std::shared_ptr<anim::Machine> machine;
    anim::ClipNames clips;
    std::optional<std::string> clip;
    float speed = 1;
    std::string root_motion;
    std::vector<std::string> feet;
    std::string state;

    anim::Signals signals;
    std::vector<std::string> triggers;
    std::optional<anim::Mixer> mixer;     ///< Nothing until there is a model.
    std::optional<anim::MachineRun> run;  ///< Nothing without a machine.
    std::uint32_t machine_revision = 0;
    bool interrupted = false;  ///< A script's motion plays instead of the machine's.
    bool told_of_end = false;
    float return_fade = 0;
    std::vector<anim::Footing> footings;

    void set(const std::string& signal, const std::variant<bool, float>& value);
    [[nodiscard]] float get(const std::string& signal) const { return anim::signal_value(signals, signal); }
    void trigger(const std::string& signal);

    static constexpr std::string_view doc = "Animates its entity's model: one clip, or a state machine.";
    static constexpr auto fields() {
        using A = Animator;
        return std::tuple{
            Field{"machine", &A::machine,
                  "A .machine.json file. A character without one, or a clip, gets the stock locomotion."},
            Field{"clips", &A::clips, "The model's names for the machine's clips, where they differ."},
            Field{"clip", &A::clip, "A clip to play round and round, instead of a machine."},
            Field{"speed", &A::speed, "How fast its time runs.", {.min = 0, .max = 100}},
            Field{"root_motion", &A::root_motion, "A joint whose level travel moves the entity instead of the pose."},
            Field{"feet", &A::feet, "Ankle joints to keep on the ground, on slopes and steps."},
            Field{"state", &A::state, "The state that its machine is in.", {.read_only = true}},
            Method{"set", &A::set, "signal, value", "Sets a signal, until changed."},
            Method{"get", &A::get, "signal", "A signal's value; true is 1."},
            Method{"trigger", &A::trigger, "signal", "Sets a signal for the next step only."}};
    }
};

class AnimatorSystem final : public System {
public:
    explicit AnimatorSystem(Scene& scene) : scene_(scene) {}

    /// The entity's animator, with a mixer for its present model.
    Result<Animator*> bound(EntityId entity);
    /// Plays this instead of the machine, which takes over again when a motion that does not loop ends.
    Result<> play(EntityId entity, const anim::MotionSettings& motion, float fade_seconds);
    Result<> enter(EntityId entity, std::string_view state, float fade_seconds);

    /// Advances every animator and poses its model. The model system calls it, before it moves attachments.
    Result<> animate();
    Result<> added(EntityId entity, const ComponentPool& pool) override;
    Result<> changed(EntityId entity, const ComponentPool& pool, std::string_view field) override;

private:
    struct Actor {
        EntityId entity;
        Animator* animator;
        ModelComponent* model;
    };
    struct CachedMachine {
        std::shared_ptr<const anim::Machine> machine;
        std::uint32_t revision = 0;
        std::shared_ptr<const anim::Rig> rig;
        anim::ClipNames names;
        std::shared_ptr<const anim::BoundMachine> bound;
    };

    Result<> bind(const Actor& actor);
    Result<> keep_bound(const Actor& actor);
    Result<std::shared_ptr<const anim::BoundMachine>> machine_for(const Actor& actor);
    void read_character(const Actor& actor) const;
    void apply_results(const Actor& actor) const;
    void find_footings(const Actor& actor) const;
    void in_parallel(std::span<const Actor> actors, void (*work)(const Actor&, anim::Workspace&)) const;

    Scene& scene_;
    std::shared_ptr<const anim::Machine> stock_;
    std::vector<CachedMachine> machines_;
};

}  // namespace chamfer::scene
