#pragma once

#include "voxel/landscape/memo.hpp"
#include "voxel/landscape/relief.hpp"

namespace chamfer::voxel::land {

/// A straight stretch of a river, before it is made to wind.
struct Reach {
    IVec2 from, to;
    float from_radius = 0, to_radius = 0;
};

struct Lake {
    IVec2 centre;
    int radius = 0;
    int level = 0;

    /// All that it changes.
    [[nodiscard]] Area area() const;
};

/// Rivers and lakes. A river is traced downhill from its spring over a coarse net of points, and is there only if it
/// arrives at the sea, at whose level it lies. A lake has a level of its own, and a rim that holds it.
class Waters {
public:
    /// The settings must outlive it.
    explicit Waters(const LandscapeSettings& settings);

    /// The relief, with valleys and basins.
    [[nodiscard]] Ground ground_at(const Places& places) const;
    [[nodiscard]] std::vector<Reach> reaches_near(const Area& area) const;
    [[nodiscard]] std::vector<Lake> lakes_near(const Area& area) const;

private:
    [[nodiscard]] std::vector<Reach> trace_rivers(const IVec2& district) const;
    [[nodiscard]] std::optional<Lake> find_lake(const IVec2& square) const;
    void carve_rivers(const Places& places, Ground& ground) const;
    void dig_lakes(const Places& places, Ground& ground) const;

    const LandscapeSettings& settings_;
    int net_spacing_;
    Memo<std::vector<Reach>> districts_{256};
    Memo<std::optional<Lake>> lakes_{4096};
};

}  // namespace chamfer::voxel::land
