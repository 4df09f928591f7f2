#pragma once

#include "voxel/generator.hpp"
#include "voxel/terrain/noise.hpp"
#include "voxel/terrain/settings.hpp"

namespace chamfer::voxel {

/// What the surface is like at one place.
struct Surface {
    int height = 0;  ///< Of the lowest cell that is not ground.
    float steepness = 0;
    float level = 0;  ///< The height as layers see it: a little off, so that their borders wander.
};

/// The shape and matter of the land, place by place.
struct Land {
    const TerrainSettings& settings;
    std::span<const MaterialId> layers;
    MaterialId sea;
    IVec3 period;

    /// Each use of noise has a number of its own.
    [[nodiscard]] Noise noise(std::uint64_t use, float size, int octaves = 1) const;
    /// From 0 to 1: how far inside patches that cover about a share of the land.
    [[nodiscard]] float in_patch(std::uint64_t use, float size, float coverage, const IVec2& at) const;
    /// The middle of the level plot that holds a place.
    [[nodiscard]] IVec2 plot_of(const IVec2& at) const;
    [[nodiscard]] float elevation(const IVec2& at) const;
    /// Under the height `lowest` it works out no more than the height, which is far quicker.
    [[nodiscard]] Surface surface(const IVec2& plot, int lowest = INT32_MIN) const;
    [[nodiscard]] MaterialId material(const Surface& surface, int depth) const;
    [[nodiscard]] bool lets_caves_out(const IVec2& plot, const Surface& surface) const;
};

/// Writes the ground, the sea and the caves.
void add_ground(const Land& land, const SampleBox& box, std::span<Cell> cells);

}  // namespace chamfer::voxel
