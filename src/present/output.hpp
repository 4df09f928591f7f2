#pragma once

#include <span>

#include "audio/mixer.hpp"

namespace chamfer::present {

/// Makes a Mixer heard, through OpenAL. Every sound is decoded as it plays, on OpenAL's own thread, so loops have
/// no gap and a slow frame cannot starve the music.
class Output {
public:
    static constexpr int loopback_rate = 48000;

    /// The user's speakers.
    static Result<std::unique_ptr<Output>> open();
    /// No device: `render` gives what would be heard.
    static Result<std::unique_ptr<Output>> open_loopback(bool headphones = false);
    struct Parts;
    explicit Output(std::unique_ptr<Parts> parts);
    ~Output();

    /// Starts, adjusts and stops sounds to match.
    void follow(const audio::Mixer& mixer);
    /// The next of a loopback's samples: left, right, left, right.
    void render(std::span<float> samples);

private:
    std::unique_ptr<Parts> parts_;
};

}  // namespace chamfer::present
