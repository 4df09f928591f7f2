#pragma once

#include <cstdint>
#include <span>

#include "import/image/decoders.hpp"

namespace chamfer::importer {

struct ImageHeader {
    const char* format = "";
    std::int64_t width = 0;
    std::int64_t height = 0;
    /// False if the file's own structure promises more bytes than there are. Several decoders would fill them in.
    bool whole = true;
    Result<Image> (*decode)(const ByteView& file) = nullptr;
};

/// What can be known of an image file without decoding it.
Result<ImageHeader> read_image_header(std::span<const std::uint8_t> bytes);

}  // namespace chamfer::importer
