// `sound`.
#include "scene/asset_library.hpp"
#include "scene/sounds.hpp"
#include "script/api/drawing.hpp"

namespace chamfer::script {
namespace {

struct MusicOptions : audio::PlayOptions {
    MusicOptions() {
        loop = true;
        group = "music";
    }
};

}  // namespace

void bind_sound(Api& api, const Parts& parts) {
    auto& track = parts.scene.system<scene::SoundSystem>();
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
