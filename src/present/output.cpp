#include "present/output.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include <atomic>
#include <list>

namespace chamfer::present {
namespace {

using audio::Listener;
using audio::Voice;

/// A voice on the device.
class Channel {
public:
    Channel(std::shared_ptr<Voice> played, SoundDecoder decoder)
        : voice(std::move(played)), decoder_(std::move(decoder)) {
        decoder_.seek(std::min(frame_at(voice->start), voice->sound->frames));
        alGenBuffers(1, &buffer_);
        alGenSources(1, &source_);
        alBufferCallbackSOFT(buffer_, decoder_.channels() == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32,
                             decoder_.rate(), supply, this);
        alSourcei(source_, AL_BUFFER, static_cast<ALint>(buffer_));
        alSourcef(source_, AL_MAX_GAIN, 16);
    }

    // Stopping waits for the mixing thread, so nothing calls `supply` afterwards.
    ~Channel() {
        alSourceStop(source_);
        alDeleteSources(1, &source_);
        alDeleteBuffers(1, &buffer_);
    }
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    void follow(const audio::Mixer& mixer) {
        loop_frame_ = voice->loop ? frame_at(voice->loop_point()) : -1;
        alSourcef(source_, AL_GAIN, mixer.gain_of(*voice));
        alSourcef(source_, AL_PITCH, voice->pitch);
        const Vec3 place =
            voice->position ? mixer.way_to(*voice) : Vec3(voice->pan, 0, -std::sqrt(1 - voice->pan * voice->pan));
        alSourcei(source_, AL_SOURCE_RELATIVE, voice->position ? AL_FALSE : AL_TRUE);
        const bool is_placed = voice->position || voice->pan != 0;
        alSourcei(source_, AL_SOURCE_SPATIALIZE_SOFT, is_placed ? AL_TRUE : AL_FALSE);
        // With headphones, OpenAL would play stereo through two imagined loudspeakers, each heard by both ears.
        alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, is_placed ? AL_FALSE : AL_REMIX_UNMATCHED_SOFT);
        alSource3f(source_, AL_POSITION, place.x, place.y, place.z);
        const ALint now = state();
        if (voice->paused && now == AL_PLAYING) alSourcePause(source_);
        if (!voice->paused && (now == AL_INITIAL || now == AL_PAUSED)) alSourcePlay(source_);
    }

    /// A voice that has only finished by the game's clock is left to play out.
    [[nodiscard]] bool is_done() const {
        return voice->state == Voice::State::stopped ||
               (voice->state == Voice::State::finished && state() != AL_PLAYING);
    }

    const std::shared_ptr<Voice> voice;

private:
    [[nodiscard]] std::int64_t frame_at(double seconds) const { return std::llround(seconds * decoder_.rate()); }

    [[nodiscard]] ALint state() const {
        ALint value = AL_STOPPED;
        alGetSourcei(source_, AL_SOURCE_STATE, &value);
        return value;
    }

    static ALsizei supply(void* self, void* data, ALsizei bytes) noexcept {
        Channel& channel = *static_cast<Channel*>(self);
        const std::span samples(static_cast<float*>(data), bytes / sizeof(float));
        std::size_t filled = 0;
        for (bool has_rewound = false; filled < samples.size();) {
            const std::size_t count = channel.decoder_.read_folded(samples.subspan(filled));
            const std::int64_t loop_frame = channel.loop_frame_;
            if (count == 0 && (has_rewound || loop_frame < 0 || !channel.decoder_.seek(loop_frame))) break;
            has_rewound = count == 0;
            filled += count;
        }
        return static_cast<ALsizei>(filled * sizeof(float));
    }

    SoundDecoder decoder_;
    std::atomic<std::int64_t> loop_frame_ = -1;
    ALuint buffer_ = 0;
    ALuint source_ = 0;
};

}  // namespace

struct Output::Parts {
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device{nullptr, alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, alcDestroyContext};
    std::list<Channel> channels;

    static Result<std::unique_ptr<Output>> start(ALCdevice* device, const ALCint* attributes) {
        auto parts = std::make_unique<Parts>();
        parts->device.reset(device);
        if (device != nullptr) parts->context.reset(alcCreateContext(device, attributes));
        if (!parts->context) return fail("there is no sound device");
        alcSetThreadContext(parts->context.get());
        alDistanceModel(AL_NONE);
        return std::make_unique<Output>(std::move(parts));
    }
};

Output::Output(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Output::~Output() {
    alcSetThreadContext(parts_->context.get());
    parts_->channels.clear();
    alcSetThreadContext(nullptr);
}

Result<std::unique_ptr<Output>> Output::open() {
    return Parts::start(alcOpenDevice(nullptr), nullptr);
}

Result<std::unique_ptr<Output>> Output::open_loopback(bool headphones) {
    const std::array<ALCint, 9> format{ALC_FREQUENCY,
                                       loopback_rate,
                                       ALC_FORMAT_CHANNELS_SOFT,
                                       ALC_STEREO_SOFT,
                                       ALC_FORMAT_TYPE_SOFT,
                                       ALC_FLOAT_SOFT,
                                       ALC_HRTF_SOFT,
                                       headphones ? ALC_TRUE : ALC_FALSE,
                                       0};
    return Parts::start(alcLoopbackOpenDeviceSOFT(nullptr), format.data());
}

void Output::follow(const audio::Mixer& mixer) {
    alcSetThreadContext(parts_->context.get());
    std::list<Channel>& channels = parts_->channels;
    channels.remove_if([](const Channel& channel) { return channel.is_done(); });
    for (const std::shared_ptr<Voice>& voice : mixer.voices()) {
        if (voice->state != Voice::State::playing || std::ranges::contains(channels, voice, &Channel::voice)) continue;
        if (Result<SoundDecoder> decoder = SoundDecoder::open(voice->sound->file))
            channels.emplace_back(voice, *std::move(decoder));
    }

    const Listener& ears = mixer.listener;
    const std::array facing{ears.forward.x, ears.forward.y, ears.forward.z, ears.up.x, ears.up.y, ears.up.z};
    alListenerfv(AL_ORIENTATION, facing.data());
    for (Channel& channel : channels) channel.follow(mixer);
}

void Output::render(std::span<float> samples) {
    alcRenderSamplesSOFT(parts_->device.get(), samples.data(), static_cast<ALCsizei>(samples.size() / 2));
}

}  // namespace chamfer::present
