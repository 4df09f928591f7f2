#pragma once

#include <map>

#include "assets/playback.hpp"

namespace chamfer::audio {

struct PlayOptions : Playback {
    std::optional<Point> position;
    float fade = 0;
    double start = 0;

    static constexpr auto fields() {
        return std::tuple_cat(
            Playback::fields(),
            std::tuple{Field{"position",
                             &PlayOptions::position,
                             "Where it is in the 3D world, or in that of camera2d.",
                             {.min = -1e9, .max = 1e9}},
                       Field{"fade", &PlayOptions::fade, "How long it takes to fade in.", {.min = 0, .unit = "s"}},
                       Field{"start", &PlayOptions::start, "How far in it starts.", {.min = 0, .unit = "s"}}});
    }
};

/// One playing of a sound.
struct Voice : Object, PlayOptions {
    enum class State { playing, finished, stopped };

    std::shared_ptr<const Sound> sound;
    State state = State::playing;
    bool paused = false;
    double time = 0;
    float level = 1;         ///< How far it has faded in.
    float level_change = 0;  ///< For each step.

    [[nodiscard]] bool is_playing() const { return state == State::playing && !paused; }
    void stop(std::optional<float> fade_seconds = {});
    /// `loop_start`, or the beginning if that is past the end.
    [[nodiscard]] double loop_point() const { return loop_start < sound->seconds ? loop_start : 0; }

    static constexpr std::string_view doc = "A sound that has been started. Its options can be changed as it plays.";
    static constexpr auto fields() {
        return std::tuple_cat(
            PlayOptions::fields(),
            std::tuple{Field{"paused", &Voice::paused, "Holds it where it is."},
                       Field{"time", &Voice::time, "How far it has got.", {.unit = "s", .read_only = true}},
                       Method{"playing", &Voice::is_playing, "", "False while paused, and once it has ended."},
                       Method{"stop", &Voice::stop, "fade", "Ends it, at once or after fading for some seconds."}});
    }
};

struct Listener {
    Point position{0};
    Vec3 forward{0, 0, -1};
    Vec3 up{0, 1, 0};

    static constexpr std::string_view doc = "The ears in the 3D world.";
    static constexpr auto fields() {
        constexpr FieldOptions range{.min = -1e9, .max = 1e9};
        return std::tuple{Field{"position", &Listener::position, "Where they are.", range},
                          Field{"forward", &Listener::forward, "The way that they face.", range},
                          Field{"up", &Listener::up, "The way that the head points.", range}};
    }
};

/// What is playing, by the game's clock. A game reads this and never the device, so it runs alike with or without.
class Mixer {
public:
    static constexpr std::size_t max_voices = 128;

    /// In 2D, what a voice's `near` and `far` count in.
    static constexpr float pixels_per_metre = 16;

    Listener listener;
    /// While a 2D camera listens, how far its view reaches to the right of its middle. Positions are then pixels.
    std::optional<Vec2> flat_reach;

    /// Past `max_voices`, the oldest that does not loop makes room.
    std::shared_ptr<Voice> play(std::shared_ptr<const Sound> sound, const PlayOptions& options = {});
    /// With no group, everything.
    void stop(std::string_view group, float fade_seconds);
    /// The group "master" holds all the others.
    void set_volume(const std::string& group, float volume) { volumes_[group] = volume; }
    [[nodiscard]] float volume(const std::string& group) const;

    /// Moves on a sixtieth of a second, and forgets the voices that have ended.
    void step();

    [[nodiscard]] const std::vector<std::shared_ptr<Voice>>& voices() const { return voices_; }
    /// Where a voice with a position is heard from, as an offset from the listener.
    [[nodiscard]] Vec3 way_to(const Voice& voice) const;
    /// With its fade, its groups and its distance.
    [[nodiscard]] float gain_of(const Voice& voice) const;

private:
    std::vector<std::shared_ptr<Voice>> voices_;
    std::map<std::string, float> volumes_;
};

}  // namespace chamfer::audio
