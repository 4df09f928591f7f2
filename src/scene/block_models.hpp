#pragma once

#include "assets/model.hpp"
#include "voxel/forms.hpp"

namespace chamfer::scene {

/// A model at rest, with its origin at the middle of the cell's floor. One that would reach out of the cell is shrunk
/// and moved until it does not.
Result<voxel::ModelFile> block_model_of(const Model& model);

}  // namespace chamfer::scene
