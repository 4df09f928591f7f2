#include "import/formats.hpp"

namespace chamfer::importer {

std::vector<Format> model_formats() {
    return {};
}

}  // namespace chamfer::importer
