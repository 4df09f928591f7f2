#pragma once

#include "reflect/reader.hpp"
#include "script/api.hpp"
#include "sim/together/packing.hpp"
#include "voxel/cell.hpp"

namespace chamfer::sim::together {

/// In all the regions of one batch.
inline constexpr std::int64_t max_sent_region_cells = 1 << 24;

/// What a client needs to make the objects that `pack_object` has written.
struct ObjectMaker {
    script::Api& api;
    const ObjectLoader* load;
    std::function<voxel::Cell(Unpacker&)> read_cell;
    std::int64_t cells_left = max_sent_region_cells;

    /// An asset that is only a file comes as its path. One that cannot be made is null.
    Value operator()(Unpacker& in);
};

}  // namespace chamfer::sim::together
