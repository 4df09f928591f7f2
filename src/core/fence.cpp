#include "core/fence.hpp"

#include <algorithm>

namespace chamfer {

Path within_fence(const Path& base, Path path) {
    if (!base.native().contains(fenced_folder_ending)) return path;
    const Path normal = path.lexically_normal();
    Path fence = base.lexically_normal();
    while (fence.has_relative_path() && !fence.native().ends_with(fenced_folder_ending)) fence = fence.parent_path();
    if (!fence.has_relative_path() || std::ranges::mismatch(fence, normal).in1 == fence.end()) return path;
    // Nobody is sent a file whose name starts with a dot.
    return fence / ".outside the game's folder" / path.filename();
}

}  // namespace chamfer
