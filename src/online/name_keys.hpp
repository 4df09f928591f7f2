#pragma once

#include "core/text.hpp"
#include "voxel/records.hpp"

namespace chamfer::online {

/// Where a world keeps the fingerprint of the key that a name belongs to, beside what it has saved under that name.
inline voxel::RecordKey key_record_of(std::string_view name) {
    return {.kind = "player key", .name = to_lower(trim(name))};
}

}  // namespace chamfer::online
