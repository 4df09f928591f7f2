#pragma once

#include "core/files.hpp"
#include "reflect/fields.hpp"

namespace chamfer {

/// A sound file, kept as it was saved. Whoever plays it decodes it.
struct Sound : Object {
    std::shared_ptr<const Bytes> file;
    int channels = 0;
    int rate = 1;
    std::int64_t frames = 0;
    double seconds = 0;

    [[nodiscard]] std::size_t memory_bytes() const override { return file ? file->size() : 0; }

    static constexpr std::string_view doc = "A WAV, Ogg, FLAC or MP3 file, from assets.sound.";
    static constexpr auto fields() {
        return std::tuple{Field{"duration", &Sound::seconds, "Its length.", {.unit = "s", .read_only = true}},
                          Field{"channels", &Sound::channels, "1 for mono, 2 for stereo.", {.read_only = true}},
                          Field{"rate", &Sound::rate, "Samples a second.", {.unit = "Hz", .read_only = true}}};
    }
};

/// Reads the samples of a sound file in memory.
class SoundDecoder {
public:
    static Result<SoundDecoder> open(std::shared_ptr<const Bytes> file);
    SoundDecoder(SoundDecoder&& other) noexcept;
    ~SoundDecoder();

    [[nodiscard]] int channels() const;
    [[nodiscard]] int rate() const;
    [[nodiscard]] std::int64_t frames() const;

    /// Fills `samples` with whole frames of interleaved channels, and says how many samples that was.
    std::size_t read(std::span<float> samples);
    /// Like `read`, but in stereo unless the sound is mono: each channel goes where its speaker stands.
    std::size_t read_folded(std::span<float> samples);
    bool seek(std::int64_t frame);

private:
    struct Stream;
    explicit SoundDecoder(std::unique_ptr<Stream> stream);
    std::unique_ptr<Stream> stream_;
};

/// The root mean square of every sample, at a full scale of 1.
double loudness(const Sound& sound);

}  // namespace chamfer
