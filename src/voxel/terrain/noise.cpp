#include "voxel/terrain/noise.hpp"

#include "core/hash.hpp"
#include "core/simd.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::array<std::uint64_t, 3> spacings{0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0x165667b19e3779f9};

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

// What follows does the sums of `layered`, in its order, for eight places at a time.
using NoiseLanes = simd::Lanes<float, 8>;
using Hashes = std::array<std::uint64_t, 8>;

NoiseLanes eight_of(float number) {
    return simd::splat<NoiseLanes>(number);
}

/// Each member is for the line before, then the line after.
struct EightBetween {
    std::array<Hashes, 2> lines;  ///< Times the axis's spacing.
    std::array<NoiseLanes, 2> past, weights;

    EightBetween(const std::array<int, 8>& coordinates, double size, int period, std::uint64_t seed, int axis) {
        using Doubles = simd::Lanes<double, 4>;
        using Ints = simd::Lanes<int, 4>;
        const auto all = simd::splat<Doubles>;
        const int count = period > 0 ? static_cast<int>(std::max(1.0, std::round(period / size))) : 0;
        std::array<int, 8> line;
        std::array<simd::Lanes<float, 4>, 2> parts;
        for (int half = 0; half < 2; ++half) {
            Doubles at = hn::PromoteTo(simd::tag<Doubles>, simd::load<Ints>(&coordinates[4 * half]));
            if (count > 0) at = (at - hn::Floor(at / all(period)) * all(period)) * all(count);
            at = at / all(count > 0 ? period : size) + all(static_cast<double>(seed >> (8 * axis) & 255) / 256);
            simd::store(hn::DemoteInRangeTo(simd::tag<Ints>, hn::Floor(at)), &line[4 * half]);
            parts[half] = hn::DemoteTo(simd::tag<simd::Lanes<float, 4>>, at - hn::Floor(at));
        }
        for (Hashes& hashes : lines)
            for (int i = 0; i < 8; ++i) {
                if (line[i] == count) line[i] = 0;
                hashes[i] = line[i]++ * spacings[axis];
            }
        const NoiseLanes part = hn::Combine(simd::tag<NoiseLanes>, parts[1], parts[0]);
        const NoiseLanes weight = part * part * part * (part * (part * eight_of(6) - eight_of(15)) + eight_of(10));
        past = {part, part - eight_of(1)};
        weights = {eight_of(1) - weight, weight};
    }
};

/// `corner(i)` is the number of a lane's corner of the lattice.
template <int axes>
[[gnu::always_inline]] inline std::array<NoiseLanes, axes> slopes_of(const auto& corner) {
    using Words = simd::Lanes<std::int32_t, 8>;
    Hashes hashes;
    for (int i = 0; i < 8; ++i) hashes[i] = mix(corner(i));
    const auto low = simd::gathered<Words>([&](int i) { return static_cast<std::int32_t>(hashes[i]); });
    const auto high = simd::gathered<Words>([&](int i) { return static_cast<std::int32_t>(hashes[i] >> 32); });
    const std::array parts{hn::ShiftLeft<16>(low), low, hn::ShiftLeft<16>(high)};
    std::array<NoiseLanes, axes> slopes;
    for (int axis = 0; axis < axes; ++axis)
        slopes[axis] = hn::ConvertTo(simd::tag<NoiseLanes>, hn::ShiftRight<16>(parts[axis])) * eight_of(1.0f / 32768);
    return slopes;
}

/// Calls `add(seed, share)` for each octave, and then scales the sums.
void add_octaves(const Noise& noise, std::span<float> sums, const auto& add) {
    float total = 0, share = 1;
    for (int octave = 0; octave < noise.octaves; ++octave, share /= 2) {
        add(mix(noise.seed + mix(octave)), share);
        total += share * share;
    }
    const float root = std::sqrt(total);
    for (float& sum : sums) sum = std::min(std::max(1.6f * sum / root, -1.0f), 1.0f);
}

/// Eight places along x, at which one octave is added up row after row.
template <int axes>
class Strip {
public:
    Strip(const EightBetween& x, std::uint64_t seed, float share)
        : x_(x), seed_(seed), weights_{eight_of(share) * x.weights[0], eight_of(share) * x.weights[1]} {}

    /// Adds a row of `sums`, each `pitch` after the last, for each z.
    void add(std::span<const Between> along_z, const Between& y, float* sums, std::size_t pitch) const {
        std::array<Slopes, 1 << axes> corners;
        for (const Between* last = nullptr; const Between& z : along_z) {
            if (last == nullptr || z.lines != last->lines) {
                const bool follows = last != nullptr && z.lines[0] == last->lines[1];
#pragma unroll
                for (int corner = 0; corner < 1 << axes; ++corner)
                    corners[corner] = follows && !(corner & 2) ? corners[corner | 2] : slopes_at(corner, z, y);
            }
            last = &z;
            auto sum = simd::load<NoiseLanes>(sums);
#pragma unroll
            for (int corner = 0; corner < 1 << axes; ++corner) {
                NoiseLanes value = corners[corner][0], weight = weights_[corner & 1];
                for (int axis = 1; axis < axes; ++axis) {
                    const Between& at = axis == 1 ? z : y;
                    const bool far = corner >> axis & 1;
                    value += corners[corner][axis] * eight_of(far ? at.past - 1 : at.past);
                    weight *= eight_of(far ? at.weight : 1 - at.weight);
                }
                sum += value * weight;
            }
            simd::store(sum, sums);
            sums += pitch;
        }
    }

private:
    /// That along x is already multiplied by the distance.
    using Slopes = std::array<NoiseLanes, axes>;

    [[nodiscard, gnu::always_inline]] Slopes slopes_at(int corner, const Between& z, const Between& y) const {
        const std::uint64_t row = z.lines[corner >> 1 & 1] * spacings[1] + y.lines[corner >> 2] * spacings[2];
        Slopes slopes = slopes_of<axes>([&](int i) { return seed_ + row + x_.lines[corner & 1][i]; });
        slopes[0] *= x_.past[corner & 1];
        return slopes;
    }

    const EightBetween& x_;
    std::uint64_t seed_;
    std::array<NoiseLanes, 2> weights_;
};

/// Along x, z and y.
template <int axes>
std::vector<float> layered_over(const Noise& noise, const std::array<std::span<const int>, axes>& places) {
    const std::array periods{noise.period.x, noise.period.z, noise.period.y};
    const std::size_t width = places[0].size(), pitch = (width + 7) / 8 * 8, depth = places[1].size();
    const std::size_t rows = depth * (axes == 3 ? places.back().size() : 1);
    std::vector<float> sums(pitch * rows);
    std::array<std::vector<Between>, 3> along{{{}, {}, {Between()}}};
    add_octaves(noise, sums, [&](std::uint64_t seed, float share) {
        for (int axis = 1; axis < axes; ++axis) {
            along[axis].resize(places[axis].size());
            std::ranges::transform(places[axis], along[axis].begin(), [&](int coordinate) {
                return between(coordinate, noise.size * share, periods[axis], seed >> (8 * axis));
            });
        }
        for (std::size_t x = 0; x < width; x += 8) {
            std::array<int, 8> coordinates;
            for (std::size_t i = 0; i < 8; ++i) coordinates[i] = places[0][std::min(x + i, width - 1)];
            const EightBetween along_x(coordinates, noise.size * share, periods[0], seed, 0);
            const Strip<axes> strip(along_x, seed, share);
            for (std::size_t y = 0; y < along[2].size(); ++y)
                strip.add(along[1], along[2][y], &sums[y * depth * pitch + x], pitch);
        }
    });
    for (std::size_t row = 1; row < rows; ++row)
        std::memmove(&sums[row * width], &sums[row * pitch], width * sizeof(float));
    sums.resize(width * rows);
    return sums;
}

}  // namespace

std::vector<float> Noise::over(const Grid& grid) const {
    return layered_over<2>(*this, {grid.x, grid.z});
}
std::vector<float> Noise::over(const Grid& grid, std::span<const int> heights) const {
    return layered_over<3>(*this, {grid.x, grid.z, heights});
}

std::vector<float> Noise::over(std::span<const IVec2> places) const {
    std::vector<float> sums((places.size() + 7) / 8 * 8);
    add_octaves(*this, sums, [&](std::uint64_t octave_seed, float share) {
        for (std::size_t first = 0; first < places.size(); first += 8) {
            std::array<int, 8> xs, zs;
            for (std::size_t i = 0; i < 8; ++i) {
                const IVec2 place = places[std::min(first + i, places.size() - 1)];
                xs[i] = place.x;
                zs[i] = place.y;
            }
            const EightBetween x(xs, size * share, period.x, octave_seed, 0),
                z(zs, size * share, period.z, octave_seed, 1);
            auto sum = simd::load<NoiseLanes>(&sums[first]);
            for (const int far_z : {0, 1})
                for (const int far_x : {0, 1}) {
                    const auto slopes =
                        slopes_of<2>([&](int i) { return octave_seed + x.lines[far_x][i] + z.lines[far_z][i]; });
                    sum += (slopes[0] * x.past[far_x] + slopes[1] * z.past[far_z]) *
                           (eight_of(share) * x.weights[far_x] * z.weights[far_z]);
                }
            simd::store(sum, &sums[first]);
        }
    });
    sums.resize(places.size());
    return sums;
}

float Noise::at(double x, double z) const {
    return layered<2>(*this, {x, z, 0});
}
float Noise::at(double x, double y, double z) const {
    return layered<3>(*this, {x, z, y});
}

}  // namespace chamfer::voxel
