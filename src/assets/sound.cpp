#include "assets/sound.hpp"

#include <sndfile.h>

#include <algorithm>

#include "assets/speakers.hpp"

namespace chamfer {

struct SoundDecoder::Stream {
    std::shared_ptr<const Bytes> bytes;
    sf_count_t at = 0;
    SF_INFO info{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file{nullptr, sf_close};
    std::vector<Vec2> gains;

    static Stream& of(void* stream) { return *static_cast<Stream*>(stream); }
    static sf_count_t length(void* stream) { return std::ssize(*of(stream).bytes); }
    static sf_count_t tell(void* stream) { return of(stream).at; }

    static sf_count_t seek(sf_count_t offset, int from, void* stream) {
        const sf_count_t base = from == SEEK_SET ? 0 : (from == SEEK_CUR ? tell(stream) : length(stream));
        return of(stream).at = base + std::clamp(offset, -base, length(stream) - base);
    }

    static sf_count_t read(void* into, sf_count_t wanted, void* stream) {
        const sf_count_t count = std::min(wanted, length(stream) - tell(stream));
        std::copy_n(of(stream).bytes->begin() + tell(stream), count, static_cast<std::uint8_t*>(into));
        of(stream).at += count;
        return count;
    }
};

SoundDecoder::SoundDecoder(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}
SoundDecoder::SoundDecoder(SoundDecoder&& other) noexcept = default;
SoundDecoder::~SoundDecoder() = default;

Result<SoundDecoder> SoundDecoder::open(std::shared_ptr<const Bytes> file) {
    auto stream = std::make_unique<Stream>(std::move(file));
    SF_VIRTUAL_IO access{Stream::length, Stream::seek, Stream::read, nullptr, Stream::tell};
    stream->file.reset(sf_open_virtual(&access, SFM_READ, &stream->info, stream.get()));
    if (!stream->file)
        return fail(fmt::format("this is not a readable sound ({})", sf_strerror(nullptr)),
                    "save it as WAV, Ogg Vorbis, FLAC or MP3");
    stream->gains = stereo_gains(stream->file.get(), stream->info, *stream->bytes);
    return SoundDecoder(std::move(stream));
}

int SoundDecoder::channels() const {
    return stream_->info.channels;
}

int SoundDecoder::rate() const {
    return stream_->info.samplerate;
}

std::int64_t SoundDecoder::frames() const {
    return stream_->info.frames;
}

std::size_t SoundDecoder::read(std::span<float> samples) {
    const sf_count_t count = sf_readf_float(stream_->file.get(), samples.data(), std::ssize(samples) / channels());
    return std::max<sf_count_t>(count, 0) * channels();
}

std::size_t SoundDecoder::read_folded(std::span<float> samples) {
    const std::vector<Vec2>& gains = stream_->gains;
    if (gains.empty()) return read(samples);
    std::array<float, 4096> wide{};
    const std::size_t frames =
        read(std::span(wide).first(std::min(wide.size(), samples.size() / 2 * gains.size()))) / gains.size();
    for (std::size_t frame = 0; frame < frames; ++frame) {
        Vec2 sum(0);
        for (std::size_t i = 0; i < gains.size(); ++i) sum += gains[i] * wide[frame * gains.size() + i];
        samples[2 * frame] = sum.x;
        samples[2 * frame + 1] = sum.y;
    }
    return 2 * frames;
}

bool SoundDecoder::seek(std::int64_t frame) {
    return sf_seek(stream_->file.get(), frame, SEEK_SET) == frame;
}

double loudness(const Sound& sound) {
    Result<SoundDecoder> decoder = SoundDecoder::open(sound.file);
    std::vector<float> block(1 << 14);
    double squares = 0;
    double total = 0;
    while (const std::size_t count = decoder ? decoder->read(block) : 0) {
        for (const float sample : std::span(block).first(count)) squares += double{sample} * sample;
        total += static_cast<double>(count);
    }
    return total > 0 ? std::sqrt(squares / total) : 0;
}

}  // namespace chamfer
