#pragma once

#include "voxel/generator.hpp"
#include "voxel/landscape/facets.hpp"
#include "voxel/landscape/relief.hpp"

namespace chamfer::voxel::land {

/// A box's corners are worked out for this many along x and z, from `rim` before its origin. The rim lets it mend its
/// border just as its neighbour does.
inline constexpr int span = 40, rim = 4;

/// The top of the rock at each corner of a column of boxes. Heights are in samples.
struct RockTop {
    std::array<float, span * span> height;    ///< A corner is solid if it is no higher.
    std::array<float, span * span> undercut;  ///< How far noise may lower that, which makes cliffs overhang.
    std::array<float, span * span> roof;      ///< No cave is higher.
    float lowest = 0, highest = 0, highest_roof = 0;
    bool is_undercut = false;
};

/// Which corners of a box's cells are in the ground.
class Rock {
public:
    Rock(const LandscapeSettings& settings, const RockTop& top, const SampleBox& box);

    /// The cells of a row along x.
    struct Row {
        std::array<std::uint64_t, 4> edges;  ///< The corners along its four edges, by y + 2 z.

        [[nodiscard]] std::uint64_t full() const {
            const std::uint64_t all = edges[0] & edges[1] & edges[2] & edges[3];
            return all & all >> 1;
        }
        [[nodiscard]] std::uint64_t touched() const {
            const std::uint64_t any = edges[0] | edges[1] | edges[2] | edges[3];
            return any | any >> 1;
        }
        [[nodiscard]] Corners corners(int x) const {
            return (edges[0] >> x & 3) | (edges[1] >> x & 3) << 2 | (edges[2] >> x & 3) << 4 | (edges[3] >> x & 3) << 6;
        }
    };
    /// By place in the box, where y may also be one under or over it.
    [[nodiscard]] Row row(int y, int z) const {
        Row cells = row_in(bits_, y + rim, z + rim);
        for (std::uint64_t& edge : cells.edges) edge >>= rim;
        return cells;
    }

private:
    using Bits = std::array<std::array<std::uint64_t, span>, span + 1>;

    static Row row_in(const Bits& bits, int y, int z) {
        return {{bits[y][z], bits[y + 1][z], bits[y][z + 1], bits[y + 1][z + 1]}};
    }
    void raise(const LandscapeSettings& settings, const RockTop& top, const SampleBox& box);
    void hollow(const LandscapeSettings& settings, const RockTop& top, const SampleBox& box);
    bool mend();

    Bits bits_{};
};

/// From 0 where caves stay under the ground to 1 where they may open onto it.
Values cave_mouths_at(const LandscapeSettings& settings, const Places& places, const Ground& ground);
/// True in a tunnel, and some way round it.
bool is_near_tunnel(const LandscapeSettings& settings, const IVec3& corner);

}  // namespace chamfer::voxel::land
