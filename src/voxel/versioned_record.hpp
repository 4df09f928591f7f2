#pragma once

#include "voxel/records.hpp"

namespace chamfer::voxel {

/// A record that is a table with a `version`, or null. One that cannot be understood is reported, and its bytes move to
/// the kind "damaged KIND", so that play goes on and nothing is lost. An error only if the file cannot be read.
Result<Value> read_or_set_aside(Records& records, const RecordKey& key, int newest);

}  // namespace chamfer::voxel
