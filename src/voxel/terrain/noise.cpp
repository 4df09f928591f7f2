#include "voxel/terrain/noise.hpp"

#include "core/hash.hpp"

namespace chamfer::voxel {
namespace {

/// A coordinate between two lines of the lattice.
struct Between {
    std::array<std::uint64_t, 2> lines;
    float past, weight;
};

Between between(double coordinate, double size, int period, std::uint64_t seed) {
    const auto count = static_cast<std::int64_t>(period > 0 ? std::max(1.0, std::round(period / size)) : 0);
    if (count > 0) coordinate -= std::floor(coordinate / period) * period;
    // Without the offset, all octaves would be zero at the origin.
    const double at = (count > 0 ? coordinate * static_cast<double>(count) / period : coordinate / size) +
                      static_cast<double>(seed & 255) / 256;
    const auto line = static_cast<std::int64_t>(std::floor(at));
    const auto past = static_cast<float>(at - std::floor(at));
    const auto wrapped = [&](std::int64_t index) {
        return static_cast<std::uint64_t>(count > 0 ? index % count : index);
    };
    return {{wrapped(line), wrapped(line + 1)}, past, past * past * past * (past * (past * 6 - 15) + 10)};
}

float slope(std::uint64_t hash, int part) {
    return static_cast<float>(static_cast<std::int16_t>(hash >> (16 * part))) / 32768;
}

/// Over the first `axes` of x, z and y.
template <int axes>
float layered(const Noise& noise, const std::array<double, 3>& point) {
    constexpr std::array<std::uint64_t, 3> spacings{0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0x165667b19e3779f9};
    const std::array periods{noise.period.x, noise.period.z, noise.period.y};
    float sum = 0, total = 0, share = 1;
    for (int octave = 0; octave < noise.octaves; ++octave, share /= 2) {
        const std::uint64_t seed = mix(noise.seed + mix(octave));
        std::array<Between, axes> at{};
        for (int axis = 0; axis < axes; ++axis)
            at[axis] = between(point[axis], noise.size * share, periods[axis], seed >> (8 * axis));
        for (int corner = 0; corner < 1 << axes; ++corner) {
            std::uint64_t hash = seed;
            for (int axis = 0; axis < axes; ++axis) hash += at[axis].lines[corner >> axis & 1] * spacings[axis];
            hash = mix(hash);
            float value = 0, weight = share;
            for (int axis = 0; axis < axes; ++axis) {
                const bool far = corner >> axis & 1;
                value += slope(hash, axis) * (far ? at[axis].past - 1 : at[axis].past);
                weight *= far ? at[axis].weight : 1 - at[axis].weight;
            }
            sum += value * weight;
        }
        total += share * share;
    }
    return std::clamp(1.6f * sum / std::sqrt(total), -1.0f, 1.0f);
}

}  // namespace

float Noise::at(double x, double z) const {
    return layered<2>(*this, {x, z, 0});
}
float Noise::at(double x, double y, double z) const {
    return layered<3>(*this, {x, z, y});
}

}  // namespace chamfer::voxel
