#pragma once

#include "assets/panorama.hpp"
#include "core/files.hpp"

namespace chamfer::importer {

/// A Radiance picture (RGBE), run-length encoded or plain. An error names no file.
Result<SkyImage> decode_radiance(std::span<const std::uint8_t> bytes);

/// A Radiance picture, or any plain image.
Result<Panorama> read_panorama(const Path& path);

}  // namespace chamfer::importer
