#include "present/output.hpp"

#include "import/sound.hpp"
#include "reflect/json.hpp"
#include "support/folders.hpp"

namespace chamfer::test {
namespace {

using namespace audio;
using importer::read_sound;
using present::Output;

constexpr int rate = Output::loopback_rate;

/// A 16-bit WAV file of a sine wave at half of full scale, on every channel or on only one.
std::string tone_file(double hertz, double seconds, int channels = 1, std::optional<int> only = {}) {
    const auto frames = static_cast<int>(seconds * rate);
    std::string file;
    const auto put = [&](int value, int bytes) { file.append(reinterpret_cast<const char*>(&value), bytes); };
    file = "RIFF";
    put(36 + frames * channels * 2, 4);
    file += "WAVEfmt ";
    for (const auto [value, bytes] :
         {std::pair(16, 4), {1, 2}, {channels, 2}, {rate, 4}, {rate * channels * 2, 4}, {channels * 2, 2}, {16, 2}})
        put(value, bytes);
    file += "data";
    put(frames * channels * 2, 4);
    for (int i = 0; i < frames * channels; ++i) {
        const int frame = i / channels;
        const int peak = !only || i % channels == only ? 16384 : 0;
        put(static_cast<int>(peak * std::sin(2 * std::numbers::pi * hertz * frame / rate)), 2);
    }
    return file;
}

struct Heard {
    std::vector<float> samples;

    [[nodiscard]] double level(int side = 0) const {
        double squares = 0;
        for (std::size_t i = side; i < samples.size(); i += 2) squares += samples[i] * samples[i];
        return std::sqrt(2 * squares / double(samples.size()));
    }

    [[nodiscard]] double hertz() const {
        int rises = 0;
        for (std::size_t i = 2; i < samples.size(); i += 2) rises += samples[i - 2] < 0 && samples[i] >= 0 ? 1 : 0;
        return 2.0 * rises * rate / double(samples.size());
    }

    [[nodiscard]] float largest_jump() const {
        float largest = 0;
        for (std::size_t i = 2; i < samples.size(); i += 2)
            largest = std::max(largest, std::abs(samples[i] - samples[i - 2]));
        return largest;
    }
};

class Mix : public testing::Test {
protected:
    std::shared_ptr<Sound> tone(double hertz, double seconds, int channels = 1, std::optional<int> only = {}) const {
        return std::make_shared<Sound>(
            must(read_sound(folder.write("音.wav", tone_file(hertz, seconds, channels, only)))));
    }

    /// After two steps in which changes settle.
    Heard listen(int steps = 6) {
        Heard heard;
        for (int step = -2; step < steps; ++step) {
            std::array<float, 2 * rate / steps_per_second> block{};
            output->follow(mixer);
            output->render(block);
            mixer.step();
            if (step >= 0) heard.samples.insert(heard.samples.end(), block.begin(), block.end());
        }
        return heard;
    }

    Scratch folder;
    Mixer mixer;
    std::unique_ptr<Output> output = must(Output::open_loopback());
};

TEST_F(Mix, AnEffectPlaysOnceAtItsPitchAndLevel) {
    const auto voice = mixer.play(tone(500, 0.2, 2));
    const Heard heard = listen();
    EXPECT_NEAR(heard.hertz(), 500, 10);
    EXPECT_NEAR(heard.level(), 0.5 / std::numbers::sqrt2, 0.01);
    EXPECT_TRUE(voice->is_playing());
    listen(2);
    EXPECT_FALSE(voice->is_playing());
    EXPECT_LT(listen().level(), 1e-4);
}

TEST_F(Mix, PitchRaisesAndShortensIt) {
    const auto voice = mixer.play(tone(500, 0.4), {{.pitch = 2}});
    EXPECT_NEAR(listen().hertz(), 1000, 10);
    listen(2);
    EXPECT_FALSE(voice->is_playing());
}

TEST_F(Mix, VolumesOfVoiceGroupAndMasterMultiply) {
    const auto voice = mixer.play(tone(500, 0.1), {{.loop = true, .group = "music"}});
    const double full = listen().level();
    mixer.set_volume("effects", 0);
    EXPECT_NEAR(listen().level() / full, 1, 0.01);
    voice->volume = 0.8f;
    mixer.set_volume("music", 0.5f);
    mixer.set_volume("master", 0.5f);
    EXPECT_NEAR(listen().level() / full, 0.2, 0.01);
}

TEST_F(Mix, ALoopHasNoGapOrClick) {
    mixer.play(tone(200, 0.035, 2), {{.loop = true, .loop_start = 0.01}});
    const Heard heard = listen(30);
    EXPECT_NEAR(heard.level(), 0.5 / std::numbers::sqrt2, 0.005);
    EXPECT_LT(heard.largest_jump(), 0.5 * 2 * std::numbers::pi * 200 / rate * 1.1);
}

TEST_F(Mix, APlacedSoundComesFromItsSideAndFadesWithDistance) {
    const auto voice = mixer.play(tone(500, 0.1, 2), {{.loop = true}, Vec3(2, 0, 0)});
    const Heard near = listen();
    EXPECT_GT(near.level(1), 4 * near.level(0));
    voice->position = Vec3(8, 0, 0);
    EXPECT_NEAR(listen().level(1) / near.level(1), 0.25, 0.01);
    mixer.listener.forward = {0, 0, 1};
    const Heard turned = listen();
    EXPECT_GT(turned.level(0), 4 * turned.level(1));
    voice->position = Vec3(51, 0, 0);
    EXPECT_LT(listen().level(), 1e-4);
}

TEST_F(Mix, PanMovesItToOneSide) {
    mixer.play(tone(500, 1), {{.pan = -1}});
    const Heard heard = listen();
    EXPECT_GT(heard.level(0), 4 * heard.level(1));
}

TEST_F(Mix, PausingHoldsItAndStoppingCanFade) {
    const auto voice = mixer.play(tone(500, 2));
    const double full = listen().level();
    voice->paused = true;
    const double time = voice->time;
    EXPECT_LT(listen().level(), 1e-4);
    EXPECT_EQ(voice->time, time);
    voice->paused = false;
    voice->stop(10 * step_seconds);
    EXPECT_NEAR(listen().level() / full, 0.6, 0.1);
    listen(2);
    EXPECT_LT(listen().level(), 1e-4);
    EXPECT_TRUE(mixer.voices().empty());
}

TEST_F(Mix, TheCentreOfSurroundSoundIsEqualInBothEars) {
    mixer.play(tone(500, 0.2, 6, 2));
    const Heard heard = listen();
    EXPECT_NEAR(heard.hertz(), 500, 10);
    EXPECT_GT(heard.level(0), 0.05);
    EXPECT_NEAR(heard.level(0), heard.level(1), 1e-4);
}

TEST_F(Mix, HeadphonesKeepTheSidesOfStereoApartAndStillPlaceOtherSounds) {
    output.reset();
    output = must(Output::open_loopback(true));
    const auto voice = mixer.play(tone(500, 1, 2, 0));
    const Heard music = listen();
    EXPECT_NEAR(music.level(0), 0.5 / std::numbers::sqrt2, 0.01);
    EXPECT_LT(music.level(1), 1e-4);
    // A head lets a low tone round to the far ear, as panning would not.
    voice->pan = -1;
    const Heard placed = listen();
    EXPECT_GT(placed.level(0), placed.level(1));
    EXPECT_GT(placed.level(1), 0.3 * placed.level(0));
}

TEST_F(Mix, AFloodOfEffectsDoesNotStopTheMusic) {
    const auto sound = tone(500, 0.1);
    const auto music = mixer.play(sound, {{.loop = true}});
    for (int i = 0; i < 1000; ++i) mixer.play(sound);
    EXPECT_EQ(mixer.voices().size(), Mixer::max_voices);
    listen();
    EXPECT_TRUE(music->is_playing());
}

TEST(SoundImport, EveryCorpusSoundHasItsExpectedLengthAndLevel) {
    SKIP_WITHOUT_CORPUS();
    const Value cases = must(read_json(corpus("audio/expected.json")))["cases"];
    ASSERT_FALSE(cases.table().empty());
    for (const auto& [name, expected] : cases.table()) {
        SCOPED_TRACE(name);
        const Sound sound = must(read_sound(corpus("audio") / name));
        EXPECT_EQ(sound.channels, expected["channels"].number());
        EXPECT_EQ(sound.rate, expected["rate"].number());
        EXPECT_EQ(sound.frames, expected["frames"].number());
        EXPECT_NEAR(loudness(sound), *expected["rms"].number(), 1e-4);
    }
}

TEST(SoundImport, EveryCorpusSoundIsRefusedByNameWhenCutShort) {
    SKIP_WITHOUT_CORPUS();
    const Scratch folder;
    const Value cases = must(read_json(corpus("audio/expected.json")))["cases"];
    for (const auto& [name, expected] : cases.table()) {
        const Bytes bytes = must(read_bytes(corpus("audio") / name));
        for (const std::size_t tenths : {0, 1, 5, 8}) {
            SCOPED_TRACE(fmt::format("{} tenths of {}", tenths, name));
            must(write_file(folder / name, std::span(bytes).first(bytes.size() * tenths / 10)));
            EXPECT_CONTAINS(refusal(read_sound(folder / name)), name);
        }
    }
}

TEST(SoundImport, OtherFilesAreRefusedByName) {
    const Scratch folder;
    EXPECT_CONTAINS(refusal(read_sound(folder.write("note.ogg", "hello"))), "note.ogg: this is not a readable sound");
    EXPECT_CONTAINS(refusal(read_sound(folder.write("cut.wav", tone_file(500, 0.1).substr(0, 999)))),
                    "cut.wav: the sound is cut short");
}

}  // namespace
}  // namespace chamfer::test
