#include "import/format_row.hpp"
#include "import/vox.hpp"

namespace chamfer::importer {

std::vector<Format> block_formats() {
    return {format_row<read_vox, inspect_vox>({".vox"}, "vox")};
}

}  // namespace chamfer::importer
