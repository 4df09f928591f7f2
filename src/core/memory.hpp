#pragma once

#include <malloc.h>

namespace chamfer {

/// Hands what has been freed back to the system. Worth it after throwing away something as large as a whole game,
/// whose pages the allocator would otherwise keep.
inline void release_free_memory() {
    malloc_trim(0);
}

}  // namespace chamfer
