#pragma once

#include "assets/mesh.hpp"

namespace chamfer::render {

/// Whether a point is inside a mesh, as a lamp is inside its bulb or shade: along most of the six axes, the first
/// thing seen from it is the back of a face. The mesh need not be closed. All its indices have to be valid.
bool encloses(const Mesh& mesh, const Vec3& point);

}  // namespace chamfer::render
