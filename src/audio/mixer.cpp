#include "audio/mixer.hpp"

#include <algorithm>

namespace chamfer::audio {
namespace {

void advance(Voice& voice) {
    if (!voice.is_playing()) return;
    voice.level = std::clamp(voice.level + voice.level_change, 0.0f, 1.0f);
    if (voice.level == 0 && voice.level_change < 0) voice.state = Voice::State::stopped;
    voice.time += double{voice.pitch} / steps_per_second;
    const double length = voice.sound->seconds;
    if (voice.time < length - 1e-9) return;
    if (voice.loop) {
        voice.time = voice.loop_point() + std::fmod(std::max(voice.time - length, 0.0), length - voice.loop_point());
    } else {
        voice.time = length;
        voice.state = Voice::State::finished;
    }
}

}  // namespace

void Voice::stop(std::optional<float> fade_seconds) {
    if (is_playing() && level > 0 && fade_seconds.value_or(0) > step_seconds)
        level_change = -level * step_seconds / *fade_seconds;
    else
        state = State::stopped;
}

std::shared_ptr<Voice> Mixer::play(std::shared_ptr<const Sound> sound, const PlayOptions& options) {
    if (voices_.size() == max_voices) {
        auto oldest = std::ranges::find_if(voices_, [](const auto& voice) { return !voice->loop; });
        if (oldest == voices_.end()) oldest = voices_.begin();
        (*oldest)->stop();
        voices_.erase(oldest);
    }
    auto voice = std::make_shared<Voice>();
    static_cast<PlayOptions&>(*voice) = options;
    voice->sound = std::move(sound);
    voice->time = voice->start = std::min(options.start, voice->sound->seconds);
    if (options.fade > step_seconds) {
        voice->level = 0;
        voice->level_change = step_seconds / options.fade;
    }
    return voices_.emplace_back(std::move(voice));
}

void Mixer::stop(std::string_view group, float fade_seconds) {
    for (const auto& voice : voices_)
        if (group.empty() || group == "master" || voice->group == group) voice->stop(fade_seconds);
}

float Mixer::volume(const std::string& group) const {
    const auto found = volumes_.find(group);
    return found == volumes_.end() ? 1 : found->second;
}

void Mixer::step() {
    for (const auto& voice : voices_) advance(*voice);
    std::erase_if(voices_, [](const auto& voice) { return voice->state != Voice::State::playing; });
}

Vec3 Mixer::way_to(const Voice& voice) const {
    const Vec3 way = *voice.position - listener.position;
    if (!flat_reach) return way;
    // What is at the edge of the view is heard from 45 degrees to that side.
    return {glm::dot(Vec2(way), *flat_reach) / glm::dot(*flat_reach, *flat_reach), 0, -1};
}

float Mixer::gain_of(const Voice& voice) const {
    float gain = voice.volume * voice.level * volume("master") * (voice.group == "master" ? 1 : volume(voice.group));
    if (voice.position && flat_reach) {
        const float distance = glm::length(Vec2(*voice.position - listener.position)) / pixels_per_metre;
        gain *= std::clamp((voice.far - distance) / std::max(voice.far - voice.near, 1e-3f), 0.0f, 1.0f);
    } else if (voice.position) {
        // The inverse of the distance, as in open air, eased to nothing over the last quarter of the range.
        const float distance = glm::length(Vec3(*voice.position - listener.position));
        gain *= voice.near / std::max(distance, voice.near) * std::clamp(4 * (1 - distance / voice.far), 0.0f, 1.0f);
    }
    return gain;
}

}  // namespace chamfer::audio
