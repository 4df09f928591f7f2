#include "import/formats.hpp"

namespace chamfer::importer {

std::vector<Format> block_formats() {
    return {};
}

}  // namespace chamfer::importer
