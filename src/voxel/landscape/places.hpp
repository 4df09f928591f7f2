#pragma once

#include "core/hash.hpp"
#include "voxel/cell.hpp"
#include "voxel/landscape/eight.hpp"
#include "voxel/terrain/noise.hpp"

// A landscape is worked out for many places at once, eight to a vector. What a place gets never depends on which others
// are with it. Coordinates stay whole numbers until one is taken from another, and the only functions used are those
// that IEEE 754 rounds exactly, so every machine gets the same cells however far out they are.
namespace chamfer::voxel::land {

inline int rounded(float value) {
    return static_cast<int>(std::floor(value + 0.5f));
}

/// Random numbers that follow from a seed.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}
    Dice(std::uint64_t seed, const IVec2& place)
        : state_(seed ^
                 mix(std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32 | static_cast<std::uint32_t>(place.y))) {}

    std::uint64_t bits() { return state_ = mix(state_); }
    /// From 0 to less than 1.
    float share() { return static_cast<float>(bits() >> 40) / (1 << 24); }
    float from(float low, float high) { return between(low, high, share()); }
    int below(int count) { return static_cast<int>((bits() >> 32) * count >> 32); }
    /// Each from 0 to less than `count`.
    IVec2 pair_below(int count) {
        const int x = below(count);
        return {x, below(count)};
    }
    /// Of length 1.
    Vec2 direction() {
        for (;;) {
            const float x = from(-1, 1), z = from(-1, 1), square = x * x + z * z;
            if (square > 0.1f && square < 1) return Vec2(x, z) / std::sqrt(square);
        }
    }

private:
    std::uint64_t state_;
};

/// Columns from `min` to `max`, both included. The second coordinate is z.
struct Area {
    IVec2 min, max;

    [[nodiscard]] Area grown(int cells) const { return {min - cells, max + cells}; }
    [[nodiscard]] bool meets(const Area& area) const {
        return min.x <= area.max.x && area.min.x <= max.x && min.y <= area.max.y && area.min.y <= max.y;
    }
    /// Calls `visit(square)` for the squares of this side that it touches.
    void each_square(int side, const auto& visit) const {
        for (int z = floor_div(min.y, side); z <= floor_div(max.y, side); ++z)
            for (int x = floor_div(min.x, side); x <= floor_div(max.x, side); ++x) visit(IVec2(x, z));
    }
};

/// A number for each place, and for the padding that makes them a multiple of eight.
struct Values : std::vector<float> {
    [[nodiscard]] Eight eight(std::size_t first) const { return Eight::load(data() + first); }
    void set(std::size_t first, Eight values) { values.store(data() + first); }
};

/// Corners of cells, seen from above. They should lie near each other, since all that touches their area is looked at.
class Places {
public:
    explicit Places(Grid grid);
    /// At least one.
    explicit Places(std::vector<IVec2> list);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Area& area() const { return area_; }
    IVec2 operator[](std::size_t index) const { return {x_[index], z_[index]}; }

    [[nodiscard]] Values filled(float value) const { return {std::vector(x_.size(), value)}; }
    [[nodiscard]] Values noise(const Noise& noise) const;
    /// Calls `visit(first)` for each eight.
    void each(const auto& visit) const {
        for (std::size_t first = 0; first < size_; first += 8) visit(first);
    }
    /// How far eight of them are from a point, along x and z.
    [[nodiscard]] std::pair<Eight, Eight> from(const IVec2& point, std::size_t first) const {
        const auto past = [](const int* coordinates, int start) -> Eight {
            using Wholes = simd::Lanes<int, 8>;
            return hn::ConvertTo(simd::tag<Eight::Lanes>, simd::load<Wholes>(coordinates) - simd::splat<Wholes>(start));
        };
        return {past(&x_[first], point.x), past(&z_[first], point.y)};
    }

private:
    void pad();

    Grid grid_;
    std::vector<IVec2> list_;
    std::vector<int> x_, z_;
    std::size_t size_ = 0;
    Area area_;
};

/// For points at (x, z) from a line's start: how far they are from it, and what share of the way along.
inline std::pair<Eight, Eight> from_line(Eight x, Eight z, const Vec2& line) {
    const Eight along = within((x * line.x + z * line.y) * (1 / (line.x * line.x + line.y * line.y + 0.01f)), 0, 1);
    const Eight dx = x - along * line.x, dz = z - along * line.y;
    return {root(dx * dx + dz * dz), along};
}

/// The value that noise is above in about this share of places.
inline float noise_above(float share) {
    const float off = 1 - 2 * share, square = off * off;
    return share >= 1 ? -2 : share <= 0 ? 2 : off * (0.46f + 0.3f * square * square);
}

}  // namespace chamfer::voxel::land
