#include "voxel/landscape/places.hpp"

namespace chamfer::voxel::land {

Places::Places(Grid grid) : grid_(std::move(grid)) {
    for (const int z : grid_.z) {
        x_.insert(x_.end(), grid_.x.begin(), grid_.x.end());
        z_.insert(z_.end(), grid_.x.size(), z);
    }
    pad();
}

Places::Places(std::vector<IVec2> list) : list_(std::move(list)) {
    for (const IVec2& place : list_) {
        x_.push_back(place.x);
        z_.push_back(place.y);
    }
    pad();
}

void Places::pad() {
    size_ = x_.size();
    area_ = {{std::ranges::min(x_), std::ranges::min(z_)}, {std::ranges::max(x_), std::ranges::max(z_)}};
    x_.resize((size_ + 7) / 8 * 8, area_.min.x);
    z_.resize(x_.size(), area_.min.y);
}

Values Places::noise(const Noise& noise) const {
    Values values{list_.empty() ? noise.over(grid_) : noise.over(list_)};
    values.resize(x_.size());
    return values;
}

}  // namespace chamfer::voxel::land
