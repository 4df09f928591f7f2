#include "assets/speakers.hpp"

#include <charconv>

#include "core/text.hpp"

namespace chamfer {
namespace {

// A layout has a letter for each channel: L and R for the front sides, l and r for the other speakers of a side,
// c for those in the middle, and s for the subwoofer.

/// By the bits of a WAV file's channel mask.
constexpr std::string_view speakers_of_mask = "LRcslrLRclrclcrlcr";
/// By the number of channels, in FLAC's order, which WAV files with no mask keep to as well.
constexpr std::array<std::string_view, 9> flac_layouts{"",      "c",      "LR",      "LRc",     "LRlr",
                                                       "LRclr", "LRcslr", "LRcsclr", "LRcslrlr"};
/// The same for Vorbis and Opus.
constexpr std::array<std::string_view, 9> ogg_layouts{"",      "c",      "LR",      "LcR",     "LRlr",
                                                      "LcRlr", "LcRlrs", "LcRlrcs", "LcRlrlrs"};

char speaker_of(int position) {
    switch (position) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER: return 'L';
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER: return 'R';
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT:
    case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
    case SF_CHANNEL_MAP_TOP_REAR_LEFT: return 'l';
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
    case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_TOP_REAR_RIGHT: return 'r';
    case SF_CHANNEL_MAP_LFE: return 's';
    default: return 'c';
    }
}

/// FLAC keeps an unusual layout as a mask among its comments, which libsndfile passes over.
std::string layout_in_comments(std::string_view file) {
    constexpr std::string_view tag = "waveformatextensible_channel_mask=0x";
    constexpr int comments = 4, last = 0x80;
    const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<std::uint8_t>(file[at]); };
    std::uint32_t mask = 0;
    for (std::size_t at = std::min(file.find("fLaC"), file.size()) + 4; at + 4 <= file.size();) {
        const std::size_t length = byte(at + 1) << 16 | byte(at + 2) << 8 | byte(at + 3);
        const std::string block = (byte(at) & ~last) == comments ? to_lower(file.substr(at + 4, length)) : "";
        if (const std::size_t found = block.find(tag); found != std::string::npos) {
            // Each comment follows its length, and the next one's length may look like a digit.
            const std::size_t end = std::min(found + static_cast<std::uint8_t>(file[at + found]), block.size());
            if (found + tag.size() < end) std::from_chars(&block[found + tag.size()], block.data() + end, mask, 16);
        }
        at = (byte(at) & last) != 0 ? file.size() : at + 4 + length;
    }
    std::string layout;
    for (std::size_t bit = 0; bit < speakers_of_mask.size(); ++bit)
        if ((mask >> bit & 1) != 0) layout += speakers_of_mask[bit];
    return layout;
}

std::string layout_of(SNDFILE* file, const SF_INFO& info, const Bytes& contents) {
    const auto count = static_cast<std::size_t>(info.channels);
    const int container = info.format & SF_FORMAT_TYPEMASK;
    std::string layout;
    std::vector<int> positions(count);
    // Some programs mark every file as mono, whatever it holds.
    if (sf_command(file, SFC_GET_CHANNEL_MAP_INFO, positions.data(), static_cast<int>(count * sizeof(int))) != 0 &&
        positions[1] != SF_CHANNEL_MAP_INVALID)
        layout = positions | std::views::transform(speaker_of) | std::ranges::to<std::string>();
    if (container == SF_FORMAT_FLAC)
        layout = layout_in_comments({reinterpret_cast<const char*>(contents.data()), contents.size()});
    if (layout.empty()) layout = (container == SF_FORMAT_OGG ? ogg_layouts : flac_layouts)[std::min(count, 8UZ)];
    layout.resize(count, 'c');
    return layout;
}

/// ITU-R BS.775's shares, and the subwoofer too, since a game's rumble may be there alone.
Vec2 gains_of_speaker(char speaker) {
    constexpr float half_power = std::numbers::sqrt2_v<float> / 2;
    switch (speaker) {
    case 'L': return {1, 0};
    case 'R': return {0, 1};
    case 'l': return {half_power, 0};
    case 'r': return {0, half_power};
    case 's': return Vec2(0.5f);
    default: return Vec2(half_power);
    }
}

}  // namespace

std::vector<Vec2> stereo_gains(SNDFILE* file, const SF_INFO& info, const Bytes& contents) {
    if (info.channels < 2) return {};
    std::vector<Vec2> gains(info.channels);
    if (sf_command(file, SFC_WAVEX_GET_AMBISONIC, nullptr, 0) == SF_AMBISONIC_B_FORMAT) {
        // Two microphones that point left and right: W is all round, at half power, and Y is left less right.
        gains[0] = Vec2(std::numbers::sqrt2_v<float>);
        if (gains.size() > 2) gains[2] = {1, -1};
    } else {
        const std::string layout = layout_of(file, info, contents);
        if (layout == "LR" || layout == "lr") return {};
        std::ranges::transform(layout, gains.begin(), gains_of_speaker);
    }
    Vec2 total(0);
    for (const Vec2& gain : gains) total += glm::abs(gain);
    for (Vec2& gain : gains) gain /= std::max({total.x, total.y, 1.0f});
    return gains;
}

}  // namespace chamfer
