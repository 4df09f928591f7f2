#pragma once

#include "voxel/terrain/land.hpp"

namespace chamfer::voxel {

/// The sides round a column, in order.
inline constexpr std::array<IVec3, 4> column_sides{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}};

/// The land under the samples of a box and of a margin round it. It serves all boxes above and below that one too.
class Columns {
public:
    Columns(const Land& land, const SampleBox& box);

    /// The lowest sample that is not ground, counted from the height 0. The next in memory is the next along x.
    [[nodiscard]] const int& top(const IVec3& at) const { return tops_[(at.z + margin_) * side_ + at.x + margin_]; }
    [[nodiscard]] int highest_top() const { return highest_top_; }
    [[nodiscard]] const Surface& surface(const IVec3& at) const { return surfaces_[plot_index(at)]; }
    /// Only at a stride of 1.
    [[nodiscard]] bool lets_caves_out(const IVec3& at) const { return lets_caves_out_[plot_index(at)]; }

private:
    [[nodiscard]] int plot_index(const IVec3& at) const { return plot_z_[at.z + margin_] + plot_x_[at.x + margin_]; }
    void spread_steps(int highest);

    int margin_, side_, highest_top_ = 0;
    std::vector<int> tops_;
    std::vector<int> plot_x_, plot_z_;  ///< What each sample's x and z add to the index of its plot.
    std::vector<Surface> surfaces_;
    std::vector<bool> lets_caves_out_;
};

/// Writes the ground, the sea and the caves.
void add_ground(const Land& land, const Columns& columns, const SampleBox& box, std::span<Cell> cells);

}  // namespace chamfer::voxel
