#pragma once

#include "voxel/terrain/land.hpp"

namespace chamfer::voxel {

/// A set of cells, each from -4 to 35 on every axis.
class Tunnels {
public:
    [[nodiscard]] bool contains(const IVec3& at) const { return rows_[row_at(at)] >> (at.x + margin) & 1; }
    /// `cells` has a bit for `first` and for each cell after it along x.
    void add(const IVec3& first, std::uint64_t cells) { rows_[row_at(first)] |= cells << (first.x + margin); }
    void remove(const IVec3& at) { rows_[row_at(at)] &= ~(1ULL << (at.x + margin)); }

    /// Calls `visit(position)` for those in a box.
    template <class Visit>
    void each(const CellBox& box, const Visit& visit) const {
        const std::uint64_t in_box = ((1ULL << box.size().x) - 1) << (box.min.x + margin);
        for (int y = box.min.y; y <= box.max.y; ++y)
            for (int z = box.min.z; z <= box.max.z; ++z)
                for (std::uint64_t left = rows_[row_at({0, y, z})] & in_box; left != 0; left &= left - 1)
                    visit(IVec3(std::countr_zero(left) - margin, y, z));
    }

private:
    static constexpr int margin = 4, side = chunk_size + 2 * margin;
    static int row_at(const IVec3& at) { return (at.y + margin) * side + at.z + margin; }

    std::array<std::uint64_t, 1UZ * side * side> rows_{};
};

/// Where tunnels would run through the chunk at `origin` and the cells round it, were it all deep rock.
Tunnels find_tunnels(const Land& land, const Caves& caves, const IVec3& origin);

}  // namespace chamfer::voxel
