#pragma once

#include "assets/image.hpp"
#include "core/error.hpp"
#include "import/byte_view.hpp"

// Each takes a file whose header has been found whole and within the limits. An error's cause is a few words.
namespace chamfer::importer {

Result<Image> decode_png(const ByteView& file);
Result<Image> decode_jpeg(const ByteView& file);
Result<Image> decode_webp(const ByteView& file);
Result<Image> decode_gif(const ByteView& file);
Result<Image> decode_bmp(const ByteView& file);
Result<Image> decode_tga(const ByteView& file);

}  // namespace chamfer::importer
