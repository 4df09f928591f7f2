#pragma once

#include "core/files.hpp"
#include "voxel/chunk.hpp"
#include "voxel/material.hpp"

// A chunk as it is saved: one zstd frame with a checksum, round little-endian numbers.
//     u32 0
//     u32 names, each: u32 length, bytes        the first is air's, and empty
//     u32 entries, each: u16 name of A, u16 name of B, u8 rotation, u8 shape, u8 state, u8 state of B
//     the planes of bits that so many entries need, 4,096 bytes each
// Those of version 1 lack the 0, and their entries end with the rotation. A world may hold both kinds.
namespace chamfer::voxel {

Bytes encode_chunk(const Chunk& chunk, const Materials& materials);
/// Every name in it must be in `materials`.
Result<std::shared_ptr<Chunk>> decode_chunk(std::span<const std::uint8_t> bytes, const Materials& materials);

}  // namespace chamfer::voxel
