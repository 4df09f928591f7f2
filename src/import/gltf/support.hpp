#pragma once

#include "import/gltf/document.hpp"

namespace chamfer::importer::gltf {

/// Refuses a file of another version, or one that requires an extension which is not read. Gives one warning for all
/// the extensions of its materials that are only approximated.
Result<> check_support(Document& document);

}  // namespace chamfer::importer::gltf
