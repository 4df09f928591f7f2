#include "anim/baked_clip.hpp"

#include "core/simd.hpp"

namespace chamfer::anim {
namespace {

// Over this much of a turn, a normalised straight line is within 0.01 degrees of the true arc.
constexpr float widest_turn = degrees(20).radians;
constexpr int cubic_pieces = 32;
constexpr float densest_rate = 240;
// A clip that needs more rows than this (128 MB) is sampled evenly instead.
constexpr std::size_t most_rows = 1UZ << 22;

int pieces_between(const Track& track, std::size_t key) {
    if (track.interpolation == Interpolation::cubic)
        return static_cast<int>(
            std::clamp<float>((track.times[key + 1] - track.times[key]) * densest_rate, 1, cubic_pieces));
    if (track.channel != Channel::rotation || track.interpolation == Interpolation::step) return 1;
    const float closeness = std::abs(glm::dot(track.values[key], track.values[key + 1]));
    return 1 + static_cast<int>(2 * std::acos(std::min(closeness, 1.0f)) / widest_turn);
}

std::vector<float> timeline(const Clip& clip, std::size_t most_frames) {
    std::vector<float> times{0, clip.duration};
    for (const Track& track : clip.tracks) {
        times.insert(times.end(), track.times.begin(), track.times.end());
        for (std::size_t key = 0; key + 1 < track.times.size(); ++key) {
            const float from = track.times[key], to = track.times[key + 1];
            if (track.interpolation == Interpolation::step) times.push_back(std::nextafter(to, from));
            for (int piece = 1, pieces = pieces_between(track, key); piece < pieces; ++piece)
                times.push_back(std::lerp(from, to, static_cast<float>(piece) / pieces));
        }
    }
    std::erase_if(times, [&](float time) { return time < 0 || time > clip.duration; });
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    if (times.size() == 1) times.push_back(1);
    if (times.size() > most_frames) {
        times.resize(most_frames);
        for (std::size_t i = 0; i < most_frames; ++i) times[i] = clip.duration * i / (most_frames - 1);
    }
    return times;
}

/// Where a track's numbers are in a pose.
struct TrackPlace {
    int row = 0;
    int lane = 0;
    int count = 0;
};

TrackPlace place_of(const Track& track, const Skeleton& skeleton, int blocks) {
    if (track.channel == Channel::morph) {
        const auto first = std::ranges::find(skeleton.morphs, track.joint, &MorphWeight::joint);
        const int index = static_cast<int>(first - skeleton.morphs.begin()) + track.morph;
        if (index >= std::ssize(skeleton.morphs) || skeleton.morphs[index].joint != track.joint) return {};
        return {blocks * block_rows + index / lane_count, index % lane_count, 1};
    }
    const int row = std::array{position_row, rotation_row, scale_row}[std::to_underlying(track.channel)];
    return {track.joint / lane_count * block_rows + row, track.joint % lane_count, row == rotation_row ? 4 : 3};
}

bool changes(const Track& track) {
    return std::ranges::any_of(track.values, [&](const Vec4& value) { return value != track.values[0]; });
}

struct Frames {
    const Lanes* from;
    const Lanes* to;
    float share;
};

Frames frames_round(const BakedClip& clip, float time) {
    const auto next = std::upper_bound(clip.times.begin() + 1, clip.times.end() - 1, time);
    const std::size_t width = clip.moving_rows.size();
    const Lanes* to = clip.frames.data() + (next - clip.times.begin()) * width;
    return {to - width, to, std::clamp((time - next[-1]) / (next[0] - next[-1]), 0.0f, 1.0f)};
}

/// Exporters put a rig's namespace before its joints' names: "mixamorig:Hips".
std::string_view without_namespace(std::string_view name) {
    return name.substr(name.find_last_of(":|") + 1);
}

}  // namespace

BakedClip bake_clip(const Clip& clip, const Skeleton& skeleton) {
    BakedClip baked{.name = clip.name, .duration = clip.duration, .first = rest_pose(skeleton)};
    std::vector<std::pair<const Track*, TrackPlace>> moving;
    std::set<int> rows;
    for (const Track& track : clip.tracks) {
        const TrackPlace place = place_of(track, skeleton, baked.first.blocks);
        const Vec4 value = track.at(0);
        for (int i = 0; i < place.count; ++i) baked.first.rows[place.row + i][place.lane] = value[i];
        if (!changes(track)) continue;
        moving.emplace_back(&track, place);
        for (int i = 0; i < place.count; ++i) rows.insert(place.row + i);
    }
    baked.moving_rows.assign(rows.begin(), rows.end());
    baked.times = timeline(clip, std::max(most_rows / (rows.size() + 1), 2UZ));
    baked.frames.reserve(baked.times.size() * rows.size());

    Pose pose = baked.first;
    for (const float time : baked.times) {
        for (const auto& [track, place] : moving) {
            Vec4 value = track->at(time);
            Lanes* numbers = &pose.rows[place.row];
            const int lane = place.lane;
            if (track->channel == Channel::rotation &&
                glm::dot(value, {numbers[0][lane], numbers[1][lane], numbers[2][lane], numbers[3][lane]}) < 0)
                value = -value;
            for (int i = 0; i < place.count; ++i) numbers[i][lane] = value[i];
        }
        for (const int row : baked.moving_rows) baked.frames.push_back(pose.rows[row]);
    }
    return baked;
}

void sample_clip(const BakedClip& clip, float time, Pose& out) {
    out = clip.first;
    auto [from, to, share] = frames_round(clip, time);
    Lanes* rows = out.rows.data();
    for (const int row : clip.moving_rows) {
        using Numbers = simd::Lanes<float, lane_count>;
        const auto before = simd::load<Numbers>(from++), after = simd::load<Numbers>(to++);
        simd::store(before + (after - before) * simd::splat<Numbers>(share), &rows[row]);
    }
    normalize_rotations(out);
}

JointPose sample_joint(const BakedClip& clip, float time, int joint) {
    const auto [from, to, share] = frames_round(clip, time);
    const auto at = [&](int offset) {
        const int row = joint / lane_count * block_rows + offset;
        const auto found = std::ranges::lower_bound(clip.moving_rows, row);
        if (found == clip.moving_rows.end() || *found != row) return clip.first.rows[row][joint % lane_count];
        const auto index = found - clip.moving_rows.begin();
        return std::lerp(from[index][joint % lane_count], to[index][joint % lane_count], share);
    };
    return {{at(0), at(1), at(2)}, glm::normalize(Quat(at(6), at(3), at(4), at(5))), {at(7), at(8), at(9)}};
}

Clip rebind_clip(const Clip& clip, const Skeleton& source, const Skeleton& target,
                 std::vector<std::string>& unmatched) {
    Clip rebound{.name = clip.name, .duration = clip.duration};
    for (const Track& track : clip.tracks) {
        const std::string& name = source.joints[track.joint].name;
        auto found = std::ranges::find(target.joints, name, &Joint::name);
        if (found == target.joints.end())
            found = std::ranges::find(target.joints, without_namespace(name),
                                      [](const Joint& joint) { return without_namespace(joint.name); });
        if (found != target.joints.end())
            rebound.tracks.emplace_back(track).joint = static_cast<int>(found - target.joints.begin());
        else if (!std::ranges::contains(unmatched, name))
            unmatched.push_back(name);
    }
    return rebound;
}

}  // namespace chamfer::anim
