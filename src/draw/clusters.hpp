#pragma once

#include "draw/frame.hpp"

namespace chamfer::draw {

/// The view is cut into this many columns, rows and slices. Slice s starts 2^(s/4) metres ahead.
inline constexpr int cluster_side = 32;
inline constexpr std::size_t max_visible_lights = 1024;

/// Which lights can reach which part of the view. A cluster's lights are those in its column, its row and its slice.
struct LightClusters {
    std::vector<const LightDraw*> lights;  ///< Those that reach the view, nearest first.
    int words = 0;                         ///< It takes this many to give each light a bit.
    std::vector<std::uint32_t> bits;       ///< For each column, then each row, then each slice.
};

LightClusters cluster_lights(std::span<const LightDraw> lights, const Camera& camera, float aspect);

}  // namespace chamfer::draw
