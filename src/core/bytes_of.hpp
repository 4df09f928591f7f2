#pragma once

#include <cstddef>

namespace chamfer {

/// The memory of these vectors' elements.
template <class... Vectors>
std::size_t bytes_of(const Vectors&... vectors) {
    return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace chamfer
