#pragma once

#include "core/files.hpp"

namespace chamfer::importer::gltf {

bool is_data_uri(std::string_view uri);
Result<Bytes> data_in(std::string_view uri);
/// The path that a URI stands for, as seen from the model's folder.
Result<std::string> path_in(std::string_view uri, const Path& folder);

}  // namespace chamfer::importer::gltf
