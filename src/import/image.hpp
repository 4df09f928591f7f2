#pragma once

#include "assets/texture.hpp"
#include "core/files.hpp"

namespace chamfer::importer {

/// PNG, JPEG, TGA, BMP, GIF (its first frame) or WebP, told apart by content.
Result<Image> read_image(const Path& path);
/// The same from memory. An error names no file.
Result<Image> decode_image(std::span<const std::uint8_t> bytes);
/// An image with the default sampling.
Result<Texture> read_texture(const Path& path);

Result<Bytes> encode_png(const Image& image);
Result<> write_png(const Path& path, const Image& image);

}  // namespace chamfer::importer
