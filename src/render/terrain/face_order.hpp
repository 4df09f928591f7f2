#pragma once

#include "voxel/face.hpp"

namespace chamfer::render {

/// The indices of a mesh's blended faces, furthest first from an eye in this cell, which is counted from the chunk's
/// corner. It is exact for faces of one cell each.
std::vector<std::uint32_t> blended_back_to_front(const voxel::ChunkMesh& mesh, const IVec3& eye_cell);

/// Whether the segment from `from` to `from + along` passes through the rectangle round a face.
bool crosses(voxel::Face face, const Vec3& from, const Vec3& along);

}  // namespace chamfer::render
