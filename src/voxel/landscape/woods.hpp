#pragma once

#include "voxel/landscape/rock.hpp"
#include "voxel/landscape/settlements.hpp"
#include "voxel/landscape/tree_forms.hpp"

namespace chamfer::voxel::land {

struct Tree {
    const TreeCells* cells = nullptr;
    IVec3 foot;  ///< In samples; x and z from the box's origin.
};

/// Where a landscape's trees stand.
class Woods {
public:
    /// Both must outlive it.
    Woods(const LandscapeSettings& settings, const Settlements& settlements)
        : settings_(settings), settlements_(settlements) {}
    Result<> prepare(const Materials& materials);

    /// Those that reach into a column of boxes, at a stride where single trees show.
    [[nodiscard]] std::vector<Tree> trees_in(const SampleBox& box) const;
    /// For coarser strides: the leaves that are seen from above at each place, or air.
    [[nodiscard]] std::vector<MaterialId> canopy_at(const Places& places, const Ground& ground,
                                                    std::span<const std::uint8_t> biomes) const;
    [[nodiscard]] int tallest() const { return tallest_; }

    /// No tree stands where the ground rises more than this a cell.
    static constexpr float steepest = 0.95f;

private:
    static constexpr int variants = 12;
    struct Kind {
        float chance = 0, least_grove = 0;
        float shade = 0;  ///< How many plots a crown covers.
        MaterialId leaves = air;
        std::array<std::array<TreeCells, tree_levels>, variants> grown;
    };

    /// Null if the roll, from 0 to 1, falls on none.
    [[nodiscard]] const Kind* pick(int biome, float grove, float roll, bool by_shade) const;

    const LandscapeSettings& settings_;
    const Settlements& settlements_;
    std::vector<std::vector<Kind>> kinds_;  ///< By biome.
    float densest_ = 0;
    int tallest_ = 0;
    std::array<int, tree_levels> reach_{};  ///< In samples.
};

}  // namespace chamfer::voxel::land
