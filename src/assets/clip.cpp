#include "assets/clip.hpp"

namespace chamfer {
namespace {

Vec4 hermite(const Vec4& from, const Vec4& leaving, const Vec4& arriving, const Vec4& to, float t) {
    const float u = 1 - t;
    return from * (u * u * (1 + 2 * t)) + leaving * (t * u * u) + to * (t * t * (3 - 2 * t)) - arriving * (t * t * u);
}

Vec4 between_keys(const Track& track, float time) {
    const bool cubic = track.interpolation == Interpolation::cubic;
    const auto value = [&](std::size_t key) { return track.values[cubic ? key * 3 + 1 : key]; };
    const std::size_t next = std::ranges::upper_bound(track.times, time) - track.times.begin();
    if (next == 0) return value(0);
    const std::size_t key = next - 1;
    if (next == track.times.size() || track.interpolation == Interpolation::step) return value(key);

    const float span = track.times[next] - track.times[key];
    const float t = (time - track.times[key]) / span;
    if (cubic)
        return hermite(value(key), track.values[key * 3 + 2] * span, track.values[next * 3] * span, value(next), t);
    if (track.channel == Channel::rotation) return to_vec4(glm::slerp(to_quat(value(key)), to_quat(value(next)), t));
    return value(key) + (value(next) - value(key)) * t;
}

}  // namespace

Vec4 Track::at(float time) const {
    const Vec4 value = between_keys(*this, time);
    return channel == Channel::rotation ? to_vec4(glm::normalize(to_quat(value))) : value;
}

}  // namespace chamfer
