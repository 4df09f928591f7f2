// `sound`, and the voices of the sound component.
#include "audio/output.hpp"
#include "core/log.hpp"
#include "scene/asset_library.hpp"
#include "scene/flat_components.hpp"
#include "scene/view_system.hpp"
#include "script/api/drawing.hpp"

namespace chamfer::script {
namespace {

using audio::Voice;

struct MusicOptions : audio::PlayOptions {
    MusicOptions() {
        loop = true;
        group = "music";
    }
};

/// A game's sound: the mixer, and what feeds it and hears it.
class Soundtrack {
public:
    explicit Soundtrack(const Parts& parts) : scene_(parts.scene), wants_device_(parts.run.is_live) {}

    audio::Mixer mixer;
    std::optional<audio::Listener> listener;

    std::shared_ptr<Voice> play_music(const std::shared_ptr<Sound>& sound, const MusicOptions& options) {
        if (music_ && music_->sound == sound && music_->state == Voice::State::playing) return music_;
        if (music_) music_->stop(options.fade);
        return music_ = sound ? mixer.play(sound, options) : nullptr;
    }

    /// After all of a step's Lua.
    void settle() {
        follow_components();
        mixer.listener = listener ? *listener : camera_ears();
        // Opened only when needed, so that a silent game starts sooner and says nothing of a missing device.
        if (!mixer.voices().empty() && std::exchange(wants_device_, false)) {
            auto opened = audio::Output::open();
            if (!opened) log::warning("{}, so the game is silent", opened.error().cause);
            output_ = std::move(opened).value_or(nullptr);
        }
        if (output_) output_->follow(mixer);
    }

private:
    [[nodiscard]] audio::Listener camera_ears() const {
        const EntityId camera =
            mixer.voices().empty() ? EntityId{} : scene_.system<scene::ViewSystem>().active_camera();
        const Mat4 matrix = camera ? scene_.world_matrix(camera) : Mat4(1);
        return {matrix[3], -matrix[2], matrix[1]};
    }

    void follow_components() {
        std::map<EntityId, std::shared_ptr<Voice>> before = std::exchange(by_entity_, {});
        for (auto [entity, emitter] : scene_.all<scene::SoundEmitter>()) {
            if (!emitter.playing || !emitter.source || !emitter.source->file) continue;
            std::shared_ptr<Voice>& old = before[entity];
            const bool goes_on = old && old->sound == emitter.source;
            const std::shared_ptr<Voice> voice = goes_on ? std::move(old) : mixer.play(emitter.source, {emitter});
            emitter.playing = voice->state == Voice::State::playing;
            if (!emitter.playing) continue;
            static_cast<Playback&>(*voice) = emitter;
            voice->position = emitter.positional ? std::optional<Vec3>(scene_.world_matrix(entity)[3]) : std::nullopt;
            by_entity_[entity] = voice;
        }
        for (const auto& [entity, voice] : before)
            if (voice) voice->stop();
    }

    scene::Scene& scene_;
    bool wants_device_;
    std::shared_ptr<Voice> music_;
    std::map<EntityId, std::shared_ptr<Voice>> by_entity_;
    std::unique_ptr<audio::Output> output_;
};

}  // namespace

void bind_sound(Api& api, const Parts& parts) {
    auto& track = api.keep<Soundtrack>(parts);
    api.before_update.emplace_back([&]() -> Result<> {
        track.mixer.step();
        return {};
    });
    api.after_draw.emplace_back([&]() -> Result<> {
        track.settle();
        return {};
    });
    api.module("assets").function("sound", "path", "A WAV, Ogg Vorbis, FLAC or MP3 file.",
                                  [parts](const std::string& path) { return parts.scene.assets.load<Sound>(path); });
    api.module("sound", "Effects and music. What Lua reads of them follows the game's clock, with or without a device.")
        .property("listener", track.listener, "Where placed sounds are heard from; by default the camera.")
        .function("play", "sound, options", "Starts a sound, or the file at a path.",
                  [&](std::shared_ptr<Sound> sound, const audio::PlayOptions& options) {
                      return track.mixer.play(std::move(sound), options);
                  })
        .function("music", "sound, options", "Loops a piece in place of the last, unless it is playing; nil stops it.",
                  [&](const std::optional<std::shared_ptr<Sound>>& sound, const MusicOptions& options) {
                      return track.play_music(sound.value_or(nullptr), options);
                  })
        .function("stop", "group, fade", "Stops a group's sounds, or all, at once or over some seconds.",
                  [&](const std::optional<std::string>& group, std::optional<float> fade) {
                      track.mixer.stop(group.value_or(""), fade.value_or(0));
                  })
        .function("volume", "group, volume", "Gives, and perhaps sets, a group's volume. \"master\" holds them all.",
                  [&](const std::string& group, std::optional<float> volume) {
                      if (volume) track.mixer.set_volume(group, std::clamp(*volume, 0.0f, 16.0f));
                      return track.mixer.volume(group);
                  });
}

}  // namespace chamfer::script
