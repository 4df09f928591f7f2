#include "import/formats.hpp"

namespace chamfer::importer {

std::vector<Format> light_formats() {
    return {};
}

}  // namespace chamfer::importer
