#include "import/image.hpp"

#include "fuzz.hpp"
#include "import/image_header.hpp"

namespace chamfer::fuzz {

void feed(Input input) {
    // A few bytes can rightly stand for a picture that takes seconds to fill.
    const auto header = importer::read_image_header(input);
    if (header && header->width <= 512 && header->height <= 512) std::ignore = importer::decode_image(input);
}

}  // namespace chamfer::fuzz
