#include "import/gltf/clips.hpp"

#include <charconv>

#include "import/model.hpp"
#include "import/model/common.hpp"

namespace chamfer::importer::gltf {
namespace {

/// In the order of `Channel`.
constexpr std::array<std::string_view, 4> channel_paths{"translation", "rotation", "scale", "weights"};

/// What a channel moves.
struct ChannelTarget {
    std::size_t node = 0;
    Channel channel{};
    std::optional<std::size_t> only_morph;
};

std::optional<Channel> channel_of(std::string_view path) {
    const auto* found = std::ranges::find(channel_paths, path);
    if (found == channel_paths.end()) return {};
    return static_cast<Channel>(found - channel_paths.begin());
}

std::optional<std::size_t> pointer_index(std::string_view text) {
    std::size_t index = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), index);
    if (fault != std::errc() || end != text.data() + text.size()) return {};
    return index;
}

/// Of KHR_animation_pointer: "/nodes/2/rotation" or "/nodes/2/weights/0". Nothing for any other property.
std::optional<ChannelTarget> pointed_at(std::string_view pointer) {
    std::vector<std::string_view> steps;
    for (const auto step : std::views::split(pointer, '/')) steps.emplace_back(step.begin(), step.end());
    if (steps.size() < 4 || steps.size() > 5 || !steps[0].empty() || steps[1] != "nodes") return {};
    const std::optional<std::size_t> node = pointer_index(steps[2]);
    const std::optional<Channel> channel = channel_of(steps[3]);
    if (!node || !channel) return {};
    if (steps.size() == 4) return ChannelTarget{*node, *channel, {}};
    const std::optional<std::size_t> morph = pointer_index(steps[4]);
    if (channel != Channel::morph || !morph) return {};
    return ChannelTarget{*node, *channel, morph};
}

struct ClipReader {
    Document& document;
    Accessors& accessors;
    const Nodes& nodes;
    const Skeleton& skeleton;
    Clip clip;

    Result<std::vector<float>> read_times(const Element& input) {
        const Accessor accessor = TRY(accessors.get(input, {1}));
        TRY(document.limits.keys.take(static_cast<double>(accessor.count)));
        std::vector<float> times(accessor.count);
        for (std::size_t i = 0; i < times.size(); ++i) {
            times[i] = accessor.number(i);
            if (!is_sane(Vec4(times[i])) || (i > 0 && times[i] < times[i - 1]))
                return input.refuse("its times are out of order or not numbers");
        }
        if (!times.empty()) clip.duration = std::max(clip.duration, times.back());
        if (clip.duration > max_clip_seconds)
            return input.refuse(
                fmt::format("the clip '{}' is not from 0 to {} seconds long", clip.name, max_clip_seconds), "");
        return times;
    }

    /// One track, or one for each of a node's morph weights, whose values lie side by side.
    Result<> add_tracks(Track track, const Element& output, std::optional<std::size_t> only_morph) {
        const bool is_morph = track.channel == Channel::morph;
        const std::size_t available =
            is_morph ? std::ranges::equal_range(skeleton.morphs, track.joint, {}, &MorphWeight::joint).size() : 1;
        if (only_morph.value_or(0) >= available) return {};
        const std::size_t tracks = only_morph ? 1 : available;
        const Accessor values = TRY(accessors.get(output, {is_morph ? 1 : track.channel == Channel::rotation ? 4 : 3}));
        const std::size_t count = track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
        if (values.count < count * tracks)
            return output.refuse(fmt::format("it has {} values, but its keys need {}", values.count, count * tracks));
        TRY(document.limits.keys.take(static_cast<double>(count * tracks - track.times.size())));
        track.values.resize(count);
        for (std::size_t which = 0; which < tracks; ++which) {
            track.morph = static_cast<int>(only_morph.value_or(which));
            for (std::size_t i = 0; i < count; ++i) track.values[i] = values.vector(i * tracks + which);
            if (!std::ranges::all_of(track.values, is_sane)) return output.refuse("it holds what is not a number");
            clip.tracks.push_back(track);
        }
        return {};
    }

    /// Nothing if it is neither a node's pose nor its morphs.
    Result<std::optional<ChannelTarget>> target_of(const Element& target) {
        const Element all_nodes = document.root["nodes"];
        std::optional<ChannelTarget> found;
        if (const std::optional<Channel> channel = channel_of(target["path"].text())) {
            if (!target["node"]) return found;
            const Element node = TRY(target["node"].in(all_nodes));
            found = ChannelTarget{static_cast<std::size_t>(node.index()), *channel, {}};
            return found;
        }
        const Element pointer = target.extension("KHR_animation_pointer")["pointer"];
        found = pointed_at(pointer.text());
        if (!found) document.warn_of_approximation("its clips move nodes and morphs, but change nothing else");
        if (found && found->node >= all_nodes.size())
            return pointer.refuse(fmt::format("it names nodes[{}], which does not exist", found->node));
        return found;
    }

    Result<> add_channel(const Element& channel, const Element& sampler) {
        std::vector<float> times = TRY(read_times(sampler["input"]));
        const std::optional<ChannelTarget> target = TRY(target_of(channel["target"]));
        if (!target || times.empty()) return {};
        const int joint = nodes.joints[target->node];
        if (joint < 0) return {};
        constexpr std::array curves{Interpolation::linear, Interpolation::step, Interpolation::cubic};
        return add_tracks({.joint = joint,
                           .channel = target->channel,
                           .interpolation = curves[sampler["interpolation"].choice({"LINEAR", "STEP", "CUBICSPLINE"})],
                           .times = std::move(times)},
                          sampler["output"], target->only_morph);
    }

    /// The clip may be played on another file's skeleton, so a joint that it moves takes all its pose from this one.
    void hold_the_rest() {
        std::map<int, std::array<bool, 3>> moved;
        for (const Track& track : clip.tracks)
            if (track.channel != Channel::morph) moved[track.joint][std::to_underlying(track.channel)] = true;
        for (const auto& [joint, channels] : moved) {
            const JointPose& rest = skeleton.joints[joint].rest;
            const std::array values{Vec4(rest.position, 0), to_vec4(rest.rotation), Vec4(rest.scale, 0)};
            for (int i = 0; i < 3; ++i)
                if (!channels[i] && nodes.tables[joint][channel_paths[i]])
                    clip.tracks.push_back(
                        {.joint = joint, .channel = static_cast<Channel>(i), .times = {0}, .values = {values[i]}});
        }
    }
};

}  // namespace

Result<Clip> read_clip(Document& document, Accessors& accessors, const Nodes& nodes, const Skeleton& skeleton,
                       const Element& animation) {
    ClipReader reader{document, accessors, nodes, skeleton, {.name = animation["name"].text()}};
    for (const Element& channel : animation["channels"].items())
        TRY(reader.add_channel(channel, TRY(channel["sampler"].in(animation["samplers"]))));
    reader.hold_the_rest();
    return std::move(reader.clip);
}

}  // namespace chamfer::importer::gltf
