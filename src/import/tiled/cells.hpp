#pragma once

#include "import/tiled/element.hpp"

namespace chamfer::importer::tiled {

/// Exactly `count` cells from the data of `holder`: a layer, or one of the chunks of `layer`.
Result<std::vector<std::uint32_t>> read_cells(const Element& layer, const Element& holder, std::size_t count);

}  // namespace chamfer::importer::tiled
