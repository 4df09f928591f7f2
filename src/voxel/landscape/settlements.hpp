#pragma once

#include "voxel/generator.hpp"
#include "voxel/landscape/waters.hpp"

namespace chamfer::voxel::land {

/// A building turned one way.
struct Blueprint {
    std::vector<Region> levels;  ///< Whole, and then what is over the ground at each coarser stride.
    int sink = 0;
    IVec2 front;
    std::vector<std::pair<IVec3, Value>> data;
};

/// A building where it stands.
struct Plot {
    const Blueprint* blueprint = nullptr;
    int building = 0;  ///< Its place in the settlement's list.
    Area area;
    int height = 0;  ///< Of the ground.

    [[nodiscard]] IVec3 corner() const { return {area.min.x, height - blueprint->sink, area.min.y}; }
    [[nodiscard]] IVec2 centre() const { return (area.min + area.max + 1) >> 1; }
};

struct Town {
    int kind = 0;
    std::vector<Plot> plots;  ///< The middle one first; none if no site was found.
    Area area;                ///< All that it changes.
};
using Towns = std::vector<std::shared_ptr<const Town>>;

/// Finds sites for a landscape's structures, and levels the ground for them.
class Settlements {
public:
    /// Both must outlive it.
    Settlements(const LandscapeSettings& settings, const Waters& waters) : settings_(settings), waters_(waters) {}
    Result<> prepare(const Materials& materials);

    /// Those that change an area, and are large enough to show at this stride.
    [[nodiscard]] Towns near(const Area& area, int stride = 1) const;
    /// The finished ground, as it is at this stride.
    [[nodiscard]] Ground ground_at(const Places& places, int stride = 1) const;
    [[nodiscard]] int tallest() const { return tallest_; }

private:
    struct Kind {
        std::vector<std::array<Blueprint, 4>> blueprints;
        std::vector<bool> in_biome;
        MaterialId path = air;
        int reach = 0;  ///< From its middle.
        int largest_side = 0;
    };

    Result<Kind> prepare(const Settlement& settlement, const Materials& materials);
    void add_near(int kind, const Area& area, Towns& towns) const;
    [[nodiscard]] Town found(int kind, const IVec2& square) const;
    [[nodiscard]] bool settle(Plot& plot, const Town& town) const;
    void level(const Town& town, const Places& places, Ground& ground) const;

    const LandscapeSettings& settings_;
    const Waters& waters_;
    std::vector<Kind> kinds_;
    int tallest_ = 0;
    Memo<Town> towns_{8192};
};

void build(const Plot& plot, const SampleBox& box, std::span<Cell> cells);

}  // namespace chamfer::voxel::land
