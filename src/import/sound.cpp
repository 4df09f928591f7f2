#include "import/sound.hpp"

#include "import/byte_view.hpp"

namespace chamfer::importer {
namespace {

constexpr int max_channels = 64;
constexpr int max_rate = 768'000;

bool wav_is_cut_short(const ByteView& file) {
    std::int64_t at = 12;
    while (at < file.size() && !file.has(at, "data")) at += 8 + (file.little(at + 4, 4) + 1) / 2 * 2;
    // Programs that write to a pipe give a huge length, since they cannot come back to mend it.
    const std::int64_t length = file.little(at + 4, 4);
    return at < file.size() && length < 0x7fff0000 && at + 8 + length > file.size();
}

bool ogg_is_cut_short(const ByteView& file) {
    constexpr int ends_stream = 4;
    std::int64_t at = 0;
    bool has_ended = false;
    while (file.has(at, "OggS")) {
        has_ended = (file[at + 5] & ends_stream) != 0;
        const std::int64_t table = at + 27;
        const std::int64_t segments = file[at + 26];
        at = table + segments;
        for (std::int64_t i = 0; i < segments; ++i) at += file[table + i];
    }
    return at > file.size() || !has_ended;
}

/// Without a header that counts its frames, an MP3's length is only a guess from its size.
bool knows_its_length(const ByteView& file) {
    std::int64_t start = 0;
    for (int i = 0; i < 4 && file.has(0, "ID3"); ++i) start = start << 7 | file[6 + i];
    if (!file.has(0, "ID3") && file[0] != 0xff) return true;
    for (std::int64_t at = start; at < start + 64; ++at)
        if (file.has(at, "Xing") || file.has(at, "Info") || file.has(at, "fLaC")) return true;
    return false;
}

std::int64_t count_frames(SoundDecoder& decoder) {
    std::vector<float> block(1 << 14);
    std::int64_t samples = 0;
    while (const std::size_t count = decoder.read(block)) samples += static_cast<std::int64_t>(count);
    return samples / decoder.channels();
}

bool reaches_its_end(SoundDecoder& decoder) {
    const std::int64_t tail = std::min<std::int64_t>(decoder.frames(), 4096);
    return (tail == decoder.frames() || decoder.seek(decoder.frames() - tail)) && count_frames(decoder) >= tail;
}

Result<Sound> decode_sound(Bytes bytes) {
    const auto cut_short = [] { return fail("the sound is cut short or damaged", "save or copy it again"); };
    Sound sound;
    sound.file = std::make_shared<const Bytes>(std::move(bytes));
    const ByteView file{*sound.file};
    if (file.size() == 0) return fail("the file is empty", "save or copy the sound again");
    if ((file.has(0, "RIFF") && wav_is_cut_short(file)) || (file.has(0, "OggS") && ogg_is_cut_short(file)))
        return cut_short();

    SoundDecoder decoder = TRY(SoundDecoder::open(sound.file));
    sound.channels = decoder.channels();
    sound.rate = decoder.rate();
    if (sound.channels > max_channels || sound.rate > max_rate)
        return fail(fmt::format("it has {} channels at {} Hz", sound.channels, sound.rate),
                    fmt::format("keep within {} channels and {} Hz", max_channels, max_rate));
    const bool is_known = knows_its_length(file) && decoder.frames() < INT64_MAX / max_channels;
    if (is_known && !reaches_its_end(decoder)) return cut_short();
    sound.frames = is_known ? decoder.frames() : count_frames(decoder);
    if (sound.frames == 0) return fail("the sound has no samples", "save it again");
    sound.seconds = static_cast<double>(sound.frames) / sound.rate;
    return sound;
}

}  // namespace

Result<Sound> read_sound(const Path& path) {
    return in_file(path.string(), decode_sound(TRY(read_bytes(path))));
}

}  // namespace chamfer::importer
