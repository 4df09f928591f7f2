#pragma once

#include "core/simd.hpp"

namespace chamfer::voxel::land {

/// A number for each of eight places. A lone number stands for eight alike, so a formula reads as it would for one
/// place.
struct Eight {
    using Lanes = simd::Lanes<float, 8>;
    using Mask = hn::Mask<hn::DFromV<Lanes>>;

    Eight(Lanes numbers) : lanes(numbers) {}
    Eight(float number) : lanes(simd::splat<Lanes>(number)) {}
    static Eight load(const float* from) { return simd::load<Lanes>(from); }
    void store(float* to) const { simd::store(lanes, to); }

    friend Eight operator+(Eight a, Eight b) { return a.lanes + b.lanes; }
    friend Eight operator-(Eight a, Eight b) { return a.lanes - b.lanes; }
    friend Eight operator*(Eight a, Eight b) { return a.lanes * b.lanes; }
    friend Eight operator/(Eight a, Eight b) { return a.lanes / b.lanes; }
    friend Mask operator<(Eight a, Eight b) { return a.lanes < b.lanes; }
    friend Mask operator>(Eight a, Eight b) { return a.lanes > b.lanes; }
    Eight& operator+=(Eight more) { return *this = *this + more; }
    Eight& operator-=(Eight less) { return *this = *this - less; }

    [[nodiscard]] float least() const { return hn::ReduceMin(simd::tag<Lanes>, lanes); }
    [[nodiscard]] float most() const { return hn::ReduceMax(simd::tag<Lanes>, lanes); }

    Lanes lanes;
};

inline Eight either(Eight::Mask holds, Eight where_so, Eight where_not) {
    return hn::IfThenElse(holds, where_so.lanes, where_not.lanes);
}
inline unsigned bits_where(Eight::Mask holds) {
    return simd::bits_of<Eight::Lanes>(holds);
}
inline Eight root(Eight value) {
    return hn::Sqrt(value.lanes);
}
inline Eight magnitude(Eight value) {
    return hn::Abs(value.lanes);
}
inline Eight fraction(Eight value) {
    return value - Eight(hn::Floor(value.lanes));
}
inline Eight lesser(Eight a, Eight b) {
    return hn::Min(a.lanes, b.lanes);
}
inline Eight greater(Eight a, Eight b) {
    return hn::Max(a.lanes, b.lanes);
}

// The rest serve for one number too.
inline float lesser(float a, float b) {
    return std::min(a, b);
}
inline float greater(float a, float b) {
    return std::max(a, b);
}
template <class T>
T within(T value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
    return lesser(greater(value, low), high);
}
/// From 0 at `low` to 1 at `high`, level at both.
template <class T>
T eased(T value, float low, float high) {
    const T t = within((value - low) * (1 / (high - low)), 0, 1);
    return t * t * (3 - 2 * t);
}
template <class T>
T between(T from, std::type_identity_t<T> to, std::type_identity_t<T> share) {
    return from + (to - from) * share;
}

}  // namespace chamfer::voxel::land
