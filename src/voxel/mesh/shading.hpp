#pragma once

#include "voxel/light.hpp"

namespace chamfer::voxel {

/// What is shaded at the corners of one cell's face.
struct Shade {
    std::uint32_t occlusion = 0;  ///< As `Face::look` holds it.
    FaceLight light = daylit_face;

    bool operator==(const Shade&) const = default;
    /// Whether it is the same all along the frame's u, or v, so that a stretched face looks like its cells.
    [[nodiscard]] bool even_along(bool u) const;
};

/// Ambient occlusion and smooth light, from the cells that meet at each corner of a face.
class Shading {
public:
    Shading();

    /// `light` may be null, for daylight.
    void prepare(const Neighbourhood& around, const Materials& materials, bool occlusion, const LightVolume* light);
    [[nodiscard]] Shade shade(const IVec3& cell, int direction) const;

private:
    /// A cell beside a face's corner, and where that corner's bits are in its fill.
    struct Tap {
        int offset;
        int shift;
    };
    /// For a side: the cell in front, the two beside that, and the one across. For a cut: the two in front, and the
    /// four that its plane runs through.
    using Taps = std::array<Tap, 6>;

    void add_fills(const Chunk& chunk, const IVec3& offset, const Materials& materials);
    template <int count>
    [[nodiscard]] Shade shade_from(int index, const std::array<Taps, 4>& corners, int front) const;

    std::array<std::array<Taps, 4>, direction_count> taps_{};
    std::array<int, direction_count> fronts_{};
    /// Two bits for each corner of a cell: 0, 1 or 2 halves of the space at it are filled.
    Padded<std::uint16_t> fills_{};
    const LightVolume* light_ = nullptr;
    bool occlusion_ = false;
};

}  // namespace chamfer::voxel
