#pragma once

#include <array>
#include <cstdint>

// Highway at the engine's baseline, which is AVX2 without those two extensions. Each lane rounds as a lone number
// would. It is slow to parse, so no other header includes this one.
#define HWY_DISABLE_PCLMUL_AES
#include <hwy/highway.h>

namespace chamfer {

namespace hn = hwy::HWY_NAMESPACE;

namespace simd {

template <class T, std::size_t count>
using Lanes = hn::Vec<hn::FixedTag<T, count>>;

template <class Vector>
inline constexpr hn::DFromV<Vector> tag{};

/// From any memory that holds such numbers, however aligned.
template <class Vector>
HWY_INLINE Vector load(const void* from) {
    return hn::LoadU(tag<Vector>, static_cast<const hn::TFromV<Vector>*>(from));
}

template <class Vector>
HWY_INLINE void store(Vector lanes, void* to) {
    hn::StoreU(lanes, tag<Vector>, static_cast<hn::TFromV<Vector>*>(to));
}

template <class Vector>
HWY_INLINE Vector splat(hn::TFromV<Vector> number) {
    return hn::Set(tag<Vector>, number);
}

/// Lane i is `number(i)`. So many plain loads are quicker than the processor's own gather.
template <class Vector>
HWY_INLINE Vector gathered(const auto& number) {
    std::array<hn::TFromV<Vector>, hn::MaxLanes(tag<Vector>)> numbers;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = number(static_cast<int>(i));
    return load<Vector>(numbers.data());
}

/// A bit for each lane of a comparison.
template <class Vector>
HWY_INLINE std::uint32_t bits_of(hn::Mask<hn::DFromV<Vector>> mask) {
    return static_cast<std::uint32_t>(hn::BitsFromMask(tag<Vector>, mask));
}

}  // namespace simd
}  // namespace chamfer
