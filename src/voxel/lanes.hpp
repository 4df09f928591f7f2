#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

// Clang's vectors, for loops that it does not vectorise by itself. Each lane rounds as a lone number would.
namespace chamfer::voxel {

template <class T, int count>
using Lanes [[clang::ext_vector_type(count)]] = T;

template <class Vector>
Vector load_lanes(const void* from) {
    Vector lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

template <class Vector>
void store_lanes(const Vector& lanes, void* to) {
    std::memcpy(to, &lanes, sizeof lanes);
}

/// A bit for each of a comparison's eight results.
inline std::uint32_t bits_of(Lanes<std::int32_t, 8> results) {
    return __builtin_bit_cast(std::uint8_t, __builtin_convertvector(results < 0, Lanes<bool, 8>));
}

}  // namespace chamfer::voxel
