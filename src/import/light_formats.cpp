#include "import/format_row.hpp"
#include "import/lut.hpp"
#include "import/panorama.hpp"

namespace chamfer::importer {
namespace {

Value inspect_lut(const Lut& lut) {
    return Value::Table{{"kind", to_value(lut.kind)},
                        {"size", lut.size},
                        {"domain_min", lut.domain_min},
                        {"domain_max", lut.domain_max}};
}

Value inspect_panorama(const Panorama& panorama) {
    return Value::Table{{"width", panorama.picture.size.x}, {"height", panorama.picture.size.y}};
}

}  // namespace

std::vector<Format> light_formats() {
    return {format_row<read_lut, inspect_lut>({".cube"}, "lut"),
            format_row<read_panorama, inspect_panorama>({".hdr"}, "panorama")};
}

}  // namespace chamfer::importer
