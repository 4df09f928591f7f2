#pragma once

#include <span>

#include "voxel/material.hpp"

// How a material's images become the square layers of a texture array.
namespace chamfer::voxel {

/// Which of its material's images a face shows. The sides toward -X and -Z are last, since a strip has none for them.
enum class ImageRole : std::uint8_t { top, bottom, side_x, side_z, cut, left, front };
inline constexpr int image_role_count = 7;
inline constexpr int max_frames = 255;

/// Equal sources give equal layers, so they can share one.
struct LayerSource {
    std::string path;               ///< Empty if the material has no image.
    std::optional<ImageRole> part;  ///< Which part of a strip; nothing for a whole image.
    int index = 0;
    int columns = 1;
    int strip_height = 0;       ///< 0 if the image is a single strip.
    int frame = 0, frames = 1;  ///< Of a whole image that is a column of them.

    auto operator<=>(const LayerSource&) const = default;
};
LayerSource layer_source(const MaterialImages& images, ImageRole role, bool upright);

/// How many frames it has if it is played: 1, unless it is a whole image that is a column of squares.
int frames_in(const LayerSource& source, const IVec2& image_size);

/// The side of the layer that keeps all of the source's detail.
int natural_layer_size(const LayerSource& source, const IVec2& image_size);

/// Refuses a strip that the image does not have.
Result<> check_layer(const LayerSource& source, const IVec2& image_size);

/// `size` x `size` RGBA pixels, taken from the nearest of the image's and never from a neighbouring part or strip.
Result<std::vector<std::uint8_t>> cut_layer(const LayerSource& source, std::span<const std::uint8_t> rgba,
                                            const IVec2& image_size, int size);

}  // namespace chamfer::voxel
