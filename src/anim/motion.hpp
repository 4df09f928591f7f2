#pragma once

#include <map>

#include "anim/rig.hpp"
#include "reflect/fields.hpp"

namespace chamfer::anim {

/// The named numbers that steer blends and transitions. One that was never set is 0.
using Signals = std::map<std::string, float, std::less<>>;
float signal_value(const Signals& signals, std::string_view name);

struct BlendPoint {
    std::string clip;
    float x = 0;
    float y = 0;

    static constexpr std::string_view doc = "A clip's place in a blend space.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"clip", &BlendPoint::clip, "The clip's name.", {.required = true}},
            Field{"x", &BlendPoint::x, "The value of the x signal at which it plays alone.", {.min = -1e6, .max = 1e6}},
            Field{"y", &BlendPoint::y, "The same for the y signal.", {.min = -1e6, .max = 1e6}}};
    }
};

struct MotionEvent {
    std::string name;
    float phase = 0;

    static constexpr std::string_view doc = "A moment in a motion that the game hears of.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"name", &MotionEvent::name, "What the game is told.", {.required = true}},
            Field{"phase", &MotionEvent::phase, "When, as a share of the clip's length.", {.min = 0, .max = 1}}};
    }
};

struct MotionSettings {
    std::string clip;
    std::vector<BlendPoint> blend;
    std::string x;
    std::string y;
    bool loop = true;
    float speed = 1;
    bool match_speed = false;
    std::vector<MotionEvent> events;

    static constexpr auto fields() {
        using M = MotionSettings;
        return std::tuple{
            Field{"clip", &M::clip, "The clip to play, unless there is a blend."},
            Field{"blend", &M::blend, "Clips to mix by the x and y signals. They share a phase."},
            Field{"x", &M::x, "The signal along the blend's first axis."},
            Field{"y", &M::y, "The signal along its second axis, if it has one."},
            Field{"loop", &M::loop, "Whether it starts again at its end, instead of holding its last pose."},
            Field{"speed", &M::speed, "How fast it plays.", {.min = 0, .max = 100}},
            Field{"match_speed", &M::match_speed,
                  "Beyond the blend's points, plays faster or slower in step with the signals."},
            Field{"events", &M::events, "Moments to report."}};
    }
};

/// Settings with their clips found.
struct Motion {
    MotionSettings settings;
    std::vector<const BakedClip*> clips;  ///< At least one.
    std::vector<Vec2> points;             ///< One for each clip.
};

Result<std::shared_ptr<const Motion>> bind_motion(const MotionSettings& settings, const Rig& rig);

/// Each point's share at `where`; they sum to 1. A point has all of it at its own place, and points on a line
/// are mixed linearly with their neighbours (gradient band interpolation).
void blend_space_weights(std::span<const Vec2> points, Vec2 where, std::span<float> weights);

/// A motion as it plays.
class Playback {
public:
    explicit Playback(std::shared_ptr<const Motion> motion);

    /// Adds the names of the events that were passed to `events`, if given: in order, and once for each lap.
    void advance(float seconds, const Signals& signals, std::vector<std::string>* events);
    /// How far the last `advance` moved a joint within its parent, whole loops included.
    [[nodiscard]] Vec3 travel(int joint) const;

    [[nodiscard]] const Motion& motion() const { return *motion_; }
    [[nodiscard]] std::span<const float> weights() const { return weights_; }
    [[nodiscard]] float phase() const { return phase_; }
    /// It is at its end or, if it loops, has been there.
    [[nodiscard]] bool ended() const { return ended_; }

private:
    std::shared_ptr<const Motion> motion_;
    std::vector<float> weights_;
    float phase_ = 0;
    float earlier_phase_ = 0;
    float laps_ = 0;
    bool ended_ = false;
};

}  // namespace chamfer::anim
