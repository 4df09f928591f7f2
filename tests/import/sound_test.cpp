#include "import/sound.hpp"

#include <sndfile.h>

#include "core/math.hpp"
#include "support/folders.hpp"

namespace chamfer::test {
namespace {

constexpr int turn_frames = 4800;

/// A file in which each channel in turn plays a low tone.
Path roll_call(const Scratch& folder, int format, int channels, const std::function<void(SNDFILE*)>& prepare = {}) {
    const Path path = folder / "roll call";
    SF_INFO info{.samplerate = 48000, .channels = channels, .format = format};
    SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
    if (file == nullptr) throw std::runtime_error(sf_strerror(nullptr));
    if (prepare) prepare(file);
    std::vector<float> samples(1UZ * turn_frames * channels * channels);
    for (int frame = 0; frame < turn_frames * channels; ++frame)
        samples[frame * channels + frame / turn_frames] =
            0.5f * std::sin(glm::two_pi<float>() * static_cast<float>(frame % 600) / 600);
    sf_write_float(file, samples.data(), std::ssize(samples));
    sf_close(file);
    return path;
}

/// How loud each channel is in each ear, where the loudest is 1.
std::vector<Vec2> heard_levels(const Path& path) {
    const Sound sound = must(importer::read_sound(path));
    SoundDecoder decoder = must(SoundDecoder::open(sound.file));
    std::vector<float> stereo, block(1000);
    while (const std::size_t count = decoder.read_folded(block))
        std::ranges::copy(std::span(block).first(count), std::back_inserter(stereo));
    EXPECT_EQ(std::ssize(stereo), 2 * sound.frames);
    std::vector<Vec2> levels(sound.channels, Vec2(0));
    float most = 0;
    for (const auto [channel, level] : std::views::enumerate(levels)) {
        for (std::ptrdiff_t frame = channel * turn_frames + 1200; frame < (channel + 1) * turn_frames - 1200; ++frame)
            level += glm::abs(Vec2(stereo.at(2 * frame), stereo.at(2 * frame + 1)));
        most = std::max({most, level.x, level.y});
    }
    for (Vec2& level : levels) level /= most;
    return levels;
}

void expect_levels(const Path& path, const std::vector<Vec2>& wanted) {
    const std::vector<Vec2> levels = heard_levels(path);
    ASSERT_EQ(levels.size(), wanted.size());
    for (std::size_t i = 0; i < levels.size(); ++i)
        EXPECT_LT(glm::distance(levels[i], wanted[i]), 0.08f)
            << "channel " << i << " of " << levels.size() << ": " << levels[i].x << ", " << levels[i].y;
}

// ITU-R BS.775's downmix, with the subwoofer at a half.
const Vec2 front_left(1, 0), front_right(0, 1), middle(0.707f), low(0.5f), back_left(0.707f, 0), back_right(0, 0.707f);

TEST(SpeakerLayouts, WavAndFlacFilesThatNameNoneHaveFlacsOrder) {
    const Scratch folder;
    for (const std::vector<Vec2>& wanted : std::vector<std::vector<Vec2>>{
             {front_left, front_right},
             {front_left, front_right, middle},
             {front_left, front_right, back_left, back_right},
             {front_left, front_right, middle, back_left, back_right},
             {front_left, front_right, middle, low, back_left, back_right},
             {front_left, front_right, middle, low, middle, back_left, back_right},
             {front_left, front_right, middle, low, back_left, back_right, back_left, back_right}})
        for (const int container : {SF_FORMAT_WAV, SF_FORMAT_FLAC})
            expect_levels(roll_call(folder, container | SF_FORMAT_PCM_16, static_cast<int>(wanted.size())), wanted);
}

TEST(SpeakerLayouts, OggFilesHaveTheOrderOfVorbis) {
    const Vec2 coarse_low(0.58f);  // In 5.1, the encoder keeps little of that channel, and makes it louder.
    const Scratch folder;
    for (const std::vector<Vec2>& wanted : std::vector<std::vector<Vec2>>{
             {front_left, middle, front_right},
             {front_left, middle, front_right, back_left, back_right, coarse_low},
             {front_left, middle, front_right, back_left, back_right, back_left, back_right, low}})
        expect_levels(roll_call(folder, SF_FORMAT_OGG | SF_FORMAT_VORBIS, static_cast<int>(wanted.size())), wanted);
}

TEST(SpeakerLayouts, AWavFilesMaskIsFollowed) {
    const Scratch folder;
    const auto with_mask = [&](int channels, std::uint32_t mask) {
        const Path path = roll_call(folder, SF_FORMAT_WAVEX | SF_FORMAT_PCM_16, channels);
        Bytes bytes = must(read_bytes(path));
        std::memcpy(&bytes[40], &mask, sizeof(mask));
        must(write_file(path, bytes));
        return path;
    };
    expect_levels(with_mask(3, 0xb), {front_left, front_right, low});
    expect_levels(with_mask(4, 0x107), {front_left, front_right, middle, middle});
    expect_levels(with_mask(6, 0x60f), {front_left, front_right, middle, low, back_left, back_right});
    expect_levels(with_mask(6, 0), {front_left, front_right, middle, low, back_left, back_right});
    expect_levels(with_mask(2, 0xc), {Vec2(1), low / middle});
    expect_levels(with_mask(2, 0x4), {front_left, front_right});
    expect_levels(with_mask(12, 0x2d63f), {front_left, front_right, middle, low, back_left, back_right, back_left,
                                           back_right, back_left, back_right, back_left, back_right});
}

TEST(SpeakerLayouts, AFlacFilesMaskIsFollowed) {
    const Scratch folder;
    const std::string tag = "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x010B",
                      stand_in = "title=" + std::string(tag.size() - 6, 'x');
    const Path path = roll_call(folder, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 4,
                                [&](SNDFILE* file) { sf_set_string(file, SF_STR_TITLE, &stand_in[6]); });
    Bytes bytes = must(read_bytes(path));
    const auto place = std::ranges::search(bytes, stand_in);
    ASSERT_FALSE(place.empty());
    std::ranges::copy(tag, place.begin());
    must(write_file(path, bytes));
    expect_levels(path, {front_left, front_right, low, middle});
}

TEST(SpeakerLayouts, AmbisonicsAreHeardByAMicrophoneToEachSide) {
    const Scratch folder;
    const auto mark = [](SNDFILE* file) { sf_command(file, SFC_WAVEX_SET_AMBISONIC, nullptr, SF_AMBISONIC_B_FORMAT); };
    expect_levels(roll_call(folder, SF_FORMAT_WAVEX | SF_FORMAT_PCM_16, 4, mark),
                  {Vec2(1), Vec2(0), Vec2(0.707f), Vec2(0)});
}

}  // namespace
}  // namespace chamfer::test
