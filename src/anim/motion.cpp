#include "anim/motion.hpp"

namespace chamfer::anim {
namespace {

// Further than this from the pace that it was made for, a stride looks worse than feet that slip.
constexpr float slowest_pace = 0.4f;
constexpr float fastest_pace = 2.5f;
constexpr float most_reported_laps = 1000;

}  // namespace

float signal_value(const Signals& signals, std::string_view name) {
    const auto found = signals.find(name);
    return found == signals.end() ? 0 : found->second;
}

Result<std::shared_ptr<const Motion>> bind_motion(const MotionSettings& settings, const Rig& rig) {
    Motion motion{.settings = settings};
    for (const BlendPoint& point : settings.blend.empty() ? std::vector{BlendPoint{settings.clip}} : settings.blend) {
        motion.clips.push_back(TRY(rig.clip(point.clip)));
        motion.points.emplace_back(point.x, point.y);
    }
    return std::make_shared<const Motion>(std::move(motion));
}

void blend_space_weights(std::span<const Vec2> points, Vec2 where, std::span<float> weights) {
    float total = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        weights[i] = 1;
        for (const Vec2& other : points) {
            const Vec2 toward = other - points[i];
            if (const float reach = glm::dot(toward, toward); reach > 0)
                weights[i] = std::min(weights[i], std::max(0.0f, 1 - glm::dot(where - points[i], toward) / reach));
        }
        total += weights[i];
    }
    for (float& weight : weights) weight = total > 0 ? weight / total : 1.0f / weights.size();
}

Playback::Playback(std::shared_ptr<const Motion> motion) : motion_(std::move(motion)), weights_(motion_->clips.size()) {
    blend_space_weights(motion_->points, {}, weights_);
}

void Playback::advance(float seconds, const Signals& signals, std::vector<std::string>* events) {
    const MotionSettings& settings = motion_->settings;
    const Vec2 where =
        settings.blend.empty() ? Vec2() : Vec2(signal_value(signals, settings.x), signal_value(signals, settings.y));
    blend_space_weights(motion_->points, where, weights_);
    float duration = 0;
    Vec2 made_for;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
        duration += motion_->clips[i]->duration * weights_[i];
        made_for += motion_->points[i] * weights_[i];
    }
    float pace = settings.speed;
    if (settings.match_speed && glm::length(made_for) > 0)
        pace *= std::clamp(glm::length(where) / glm::length(made_for), slowest_pace, fastest_pace);

    const bool was_over = ended_ && !settings.loop;
    const float reached = phase_ + (duration > 1e-4f ? seconds * pace / duration : 1);
    earlier_phase_ = phase_;
    laps_ = settings.loop ? std::floor(reached) : 0;
    phase_ = std::min(reached - laps_, 1.0f);
    ended_ = ended_ || reached >= 1;
    if (!events || was_over) return;
    std::vector<std::pair<float, const MotionEvent*>> passed;
    for (int lap = 0; lap <= static_cast<int>(std::min(laps_, most_reported_laps)); ++lap)
        for (const MotionEvent& event : settings.events) {
            // One at the very end belongs to the lap that ends there, and one at the start to the lap that begins.
            const float at = event.phase + static_cast<float>(lap);
            if (at >= earlier_phase_ && (at < reached || (event.phase == 1 && at == reached)))
                passed.emplace_back(at, &event);
        }
    std::ranges::stable_sort(passed, {}, [](const auto& one) { return one.first; });
    for (const auto& [at, event] : passed) events->push_back(event->name);
}

Vec3 Playback::travel(int joint) const {
    Vec3 sum;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
        const BakedClip& clip = *motion_->clips[i];
        const auto at = [&](float phase) { return sample_joint(clip, phase * clip.duration, joint).position; };
        sum += (at(phase_) - at(earlier_phase_) + (at(1) - at(0)) * laps_) * weights_[i];
    }
    return sum;
}

}  // namespace chamfer::anim
