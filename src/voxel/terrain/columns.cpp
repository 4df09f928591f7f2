#include "voxel/terrain/columns.hpp"

namespace chamfer::voxel {
namespace {

int top_sample(const Land& land, int height, const SampleBox& box) {
    const int stride = box.stride, level = box.level();
    const int top = (height + stride / 4) >> level, sea_top = (land.settings.sea_level + stride / 2) >> level;
    if (land.sea == air) return top;
    // From afar, a coast must stay where it is.
    return height < land.settings.sea_level ? std::min(top, sea_top - 1) : std::max(top, sea_top);
}

}  // namespace

Columns::Columns(const Land& land, const SampleBox& box)
    : margin_(land.settings.terrace / box.stride + 2), side_(chunk_size + 2 * margin_) {
    Grid plots;
    for (int i = 0; i < side_; ++i) {
        const IVec2 plot =
            land.plot_of(IVec2(box.origin.x, box.origin.z) + (i - margin_) * box.stride + box.stride / 2);
        if (i == 0 || plot.x != plots.x.back()) plots.x.push_back(plot.x);
        if (i == 0 || plot.y != plots.z.back()) plots.z.push_back(plot.y);
        plot_x_.push_back(static_cast<int>(plots.x.size()) - 1);
        plot_z_.push_back(static_cast<int>(plots.z.size()) - 1);
    }
    for (int& z : plot_z_) z *= static_cast<int>(plots.x.size());
    surfaces_ = land.surfaces(plots);
    if (box.stride == 1)
        for (const float in_entrance : land.in_entrances(plots))
            lets_caves_out_.push_back(land.lets_caves_out(surfaces_[lets_caves_out_.size()].height, in_entrance));

    tops_.resize(1UZ * side_ * side_);
    for (int z = 0; z < side_; ++z)
        for (int x = 0; x < side_; ++x)
            tops_[z * side_ + x] = top_sample(land, surfaces_[plot_z_[z] + plot_x_[x]].height, box);
    const int plot_samples = land.settings.terrace / box.stride;
    for (int pass = 1; land.settings.smooth && pass < plot_samples; ++pass) spread_steps(plot_samples);
    highest_top_ = std::ranges::max(tops_);
}

/// Turns a step between plots into a flight of single ones, unless it is high enough to be a cliff.
void Columns::spread_steps(int highest) {
    const std::vector<int> before = tops_;
    const int side = side_;
    for (int z = 1; z < side - 1; ++z)
        for (int i = z * side + 1; i < (z + 1) * side - 1; ++i) {
            int top = before[i];
            for (const int step : {1, side, -1, -side})
                top = before[i + step] - before[i] <= highest ? std::max(top, before[i + step] - 1) : top;
            tops_[i] = top;
        }
}

}  // namespace chamfer::voxel
