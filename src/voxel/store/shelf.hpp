#pragma once

#include "core/files.hpp"
#include "voxel/records.hpp"

// Saved worlds as files. None of this writes to a world, and all of it refuses one that another process has open.
namespace chamfer::voxel {

/// One record, as it was last saved.
Result<std::optional<std::string>> peek_at_record(const Path& file, const RecordKey& key);
/// Its last save. Nothing may be at `to`, and after a failure nothing is.
Result<> copy_world_file(const Path& from, const Path& to);
/// A damaged one too. This process must not have it open.
Result<> delete_world_file(const Path& file);

}  // namespace chamfer::voxel
