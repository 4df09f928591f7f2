#pragma once

#include "assets/sound.hpp"

namespace chamfer {

struct Playback {
    float volume = 1;
    float pitch = 1;
    float pan = 0;
    bool loop = false;
    double loop_start = 0;
    std::string group = "effects";
    float near = 2;
    float far = 50;

    static constexpr std::string_view doc = "How a sound is played.";
    static constexpr auto fields() {
        using P = Playback;
        constexpr FieldOptions distance{.min = 0.001, .max = 1e6, .unit = "m"};
        return std::tuple{
            Field{"volume", &P::volume, "1 is as recorded.", {.min = 0, .max = 16}},
            Field{"pitch", &P::pitch, "2 is an octave up, and twice as fast.", {.min = 0.01, .max = 10}},
            Field{"pan", &P::pan, "From left to right, for a sound with no position.", {.min = -1, .max = 1}},
            Field{"loop", &P::loop, "Plays until it is stopped."},
            Field{"loop_start", &P::loop_start, "Where a loop goes back to, after an intro.", {.min = 0, .unit = "s"}},
            Field{"group", &P::group, "The volume group that it is in."},
            Field{"near", &P::near, "With a position, it is at full volume within this distance.", distance},
            Field{"far", &P::far, "With a position, it is silent beyond this distance.", distance}};
    }
};

}  // namespace chamfer
