#pragma once

#include "voxel/face.hpp"
#include "voxel/world.hpp"

// Light is a pure function of the cells, so it is never stored, and cannot drift however the world is edited. It
// loses one of its 15 levels with each cell that it spreads, through whatever is open of the side between two cells.
// The sky is at full strength down to the first cell with an opaque part.
namespace chamfer::voxel {

/// How far from an edit the light on a face can change, apart from the sky's below it.
inline constexpr int light_reach = 16;

/// A value for each cell of a chunk and of the layer of cells round it.
template <class T>
struct Padded : std::array<T, 34UZ * 34 * 34> {
    static constexpr int offset(const IVec3& step) { return (step.y * 34 + step.z) * 34 + step.x; }
    /// From -1 to 32 on each axis.
    static constexpr int index(const IVec3& local) { return offset(local) + (34 + 1) * 34 + 1; }
};
using LightVolume = Padded<PackedLight>;

/// The open sky in every cell.
const LightVolume& daylight();

/// Holds the working memory for lighting one chunk at a time.
class Lighter {
public:
    Lighter();
    ~Lighter();

    /// `around` is the world's neighbourhood of `position`. The result lasts until the next call.
    const LightVolume& light(const World& world, const IVec3& position, const Neighbourhood& around);
    /// The same wherever a face can look. It is `daylight()` itself if no such cell has a lamp's light or lacks the
    /// sky's, which is much quicker to find.
    const LightVolume& light_faces(const World& world, const IVec3& position, const Neighbourhood& around);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace chamfer::voxel
