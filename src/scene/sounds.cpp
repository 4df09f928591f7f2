#include "scene/sounds.hpp"

#include "draw/painter.hpp"
#include "scene/camera.hpp"
#include "scene/flat/camera2d.hpp"

namespace chamfer::scene {

using audio::Voice;

std::shared_ptr<Voice> SoundSystem::play_music(const std::shared_ptr<Sound>& sound, const audio::PlayOptions& options) {
    if (music_ && music_->sound == sound && music_->state == Voice::State::playing) return music_;
    if (music_) music_->stop(options.fade);
    return music_ = sound ? mixer.play(sound, options) : nullptr;
}

Result<> SoundSystem::begin_step() {
    mixer.step();
    return {};
}

Result<> SoundSystem::paint() {
    follow_components();
    mixer.listener = listener ? *listener : camera_ears();
    mixer.flat_reach.reset();
    if (listener || mixer.voices().empty() || active_camera(scene_) || !active_camera2d(scene_)) return {};
    const Vec2 screen = scene_.seat.painter.surface_size();
    const draw::Affine to_world = flat_view(scene_, screen).inverse();
    mixer.listener = {Point(to_world(screen / 2.0f), 0)};
    mixer.flat_reach = to_world.direction({screen.x / 2, 0});
    return {};
}

audio::Listener SoundSystem::camera_ears() const {
    const EntityId camera = mixer.voices().empty() ? EntityId{} : active_camera(scene_);
    const WorldMatrix matrix = scene_.world_matrix(camera);
    return {matrix[3], -matrix[2], matrix[1]};
}

void SoundSystem::follow_components() {
    std::map<EntityId, std::shared_ptr<Voice>> before = std::exchange(by_entity_, {});
    for (auto [entity, emitter] : scene_.all<SoundEmitter>()) {
        if (!emitter.playing || !emitter.source || !emitter.source->file) continue;
        std::shared_ptr<Voice>& old = before[entity];
        const bool goes_on = old && old->sound == emitter.source;
        const std::shared_ptr<Voice> voice = goes_on ? std::move(old) : mixer.play(emitter.source, {emitter});
        emitter.playing = voice->state == Voice::State::playing;
        if (!emitter.playing) continue;
        static_cast<Playback&>(*voice) = emitter;
        voice->position = emitter.positional ? std::optional(scene_.world_position(entity)) : std::nullopt;
        by_entity_[entity] = voice;
    }
    for (const auto& [entity, voice] : before)
        if (voice) voice->stop();
}

}  // namespace chamfer::scene
