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

using Plots = std::vector<IVec2>;

/// The shape and matter of the land, place by place.
struct Land {
    const TerrainSettings& settings;
    std::span<const MaterialId> layers;
    MaterialId sea;
    IVec3 period;

    /// Each use of noise has a number of its own.
    [[nodiscard]] Noise noise(std::uint64_t use, float size, int octaves = 1) const;
    /// The middle of the level plot that holds a place.
    [[nodiscard]] IVec2 plot_of(const IVec2& at) const;
    [[nodiscard]] MaterialId material(const Surface& surface, int depth) const;

    // These give an answer for each of many places, which are a Grid or Plots.
    /// From 0 to 1: how far inside patches that cover about a share of the land.
    template <class Places>
    [[nodiscard]] std::vector<float> in_patches(std::uint64_t use, float size, float coverage,
                                                const Places& places) const;
    template <class Places>
    [[nodiscard]] std::vector<float> elevations(const Places& places) const;
    [[nodiscard]] std::vector<Surface> surfaces(const Grid& plots) const;
    [[nodiscard]] std::vector<Surface> surfaces(const Plots& plots, std::span<const float> elevations) const;
    /// The share of the entrances' patches; see `lets_caves_out`.
    template <class Places>
    [[nodiscard]] std::vector<float> in_entrances(const Places& plots) const {
        return in_patches(2, 48, settings.caves ? settings.caves->entrances : 0, plots);
    }
    [[nodiscard]] bool lets_caves_out(int height, float in_entrance) const {
        return (sea == air || height > settings.sea_level + 4) && in_entrance > 0.5f;
    }
};

}  // namespace chamfer::voxel
