#pragma once

#include "audio/mixer.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

struct SoundEmitter : Playback {
    std::shared_ptr<Sound> source;
    bool playing = true;
    bool positional = true;

    static constexpr std::string_view doc = "Plays a sound from where the entity is.";
    static constexpr auto fields() {
        using S = SoundEmitter;
        return std::tuple_cat(
            std::tuple{Field{"source", &S::source, "What it plays."},
                       Field{"playing", &S::playing, "Set it to start or stop. It turns false when the sound ends."},
                       Field{"positional", &S::positional, "False is heard alike everywhere."}},
            Playback::fields());
    }
};

/// What is playing, by the game's clock. A Presentation makes it heard.
class SoundSystem final : public System {
public:
    explicit SoundSystem(Scene& scene) : scene_(scene) {}

    audio::Mixer mixer;
    std::optional<audio::Listener> listener;  ///< By default the camera.

    /// In place of the last piece, unless that is this one. Null stops it.
    std::shared_ptr<audio::Voice> play_music(const std::shared_ptr<Sound>& sound, const audio::PlayOptions& options);

    Result<> begin_step() override;
    Result<> paint() override;

private:
    [[nodiscard]] audio::Listener camera_ears() const;
    void follow_components();

    Scene& scene_;
    std::shared_ptr<audio::Voice> music_;
    std::map<EntityId, std::shared_ptr<audio::Voice>> by_entity_;
};

}  // namespace chamfer::scene
