#pragma once

#include "voxel/light.hpp"

namespace chamfer::voxel {

/// What is shaded at the corners of a list of faces, each of one cell.
struct Shades {
    /// They are shaded eight at a time.
    static constexpr std::size_t capacity = chunk_cells + 8;
    /// Set where a face is the same all along its frame's u, or v, so that stretched it looks like its cells.
    static constexpr std::uint32_t even_along_u = 1, even_along_v = 2;

    std::array<std::uint16_t, capacity> cells;  ///< As `index_of` gives them.
    std::array<std::uint32_t, capacity> marks;  ///< The occlusion, as `Face::look` holds it, and the flags above.
    std::array<FaceLight, capacity> lights;     ///< Only written if there is light.

    [[nodiscard]] std::uint32_t occlusion(std::size_t face) const { return marks[face] >> 20 << 20; }
    /// Whether two faces look the same, and have the flag `even`.
    [[nodiscard]] bool join(std::size_t face, std::size_t another, std::uint32_t even, bool with_light) const {
        std::uint64_t differing = (marks[face] ^ marks[another]) | (~marks[face] & even);
        if (with_light)
            differing |= std::bit_cast<std::uint64_t>(lights[face]) ^ std::bit_cast<std::uint64_t>(lights[another]);
        return differing == 0;
    }
};

/// Ambient occlusion and smooth light, from the cells that meet at each corner of a face.
class Shading {
public:
    Shading();

    /// `light` may be null, for daylight.
    void prepare(const Neighbourhood& around, const Materials& materials, bool occlusion, const LightVolume* light);
    /// Shades the faces of the first `count` of `shades.cells`.
    void shade(int direction, std::size_t count, Shades& shades) const;

private:
    /// A cell beside a face's corner, and where that corner's bits are in its sample.
    struct Tap {
        int cell;
        int shift;
    };
    /// The cells that the faces of one direction are shaded from.
    struct Stencil {
        std::vector<int> offsets;  ///< The first is the cell in front, or the cut's own.
        /// For a square: the cell in front, the two beside that, and the one across. For a diagonal: the two in front,
        /// and the four that its plane runs through. For a corner's cut: the four that are mostly in front.
        std::array<std::array<Tap, 6>, 4> corners;
    };

    void add_cubes(const Chunk& chunk, const IVec3& offset, const Materials& materials);
    void add_splits(const Chunk& chunk, const IVec3& offset, const Materials& materials);
    template <int taps, bool with_light>
    void shade_from(const Stencil& stencil, std::size_t count, Shades& shades) const;

    std::array<Stencil, direction_count> stencils_;
    std::vector<std::uint32_t> entry_fills_;
    /// A cell's light, and above that its fill: two bits for each corner, for how many halves of the space at it are
    /// filled.
    Padded<std::uint32_t> samples_;
    std::array<std::uint64_t, 34UZ * 34> full_rows_;
    BitPlane scratch_;
    std::array<std::uint16_t, chunk_cells + 8> indices_, entries_;
    bool has_light_ = false, has_occlusion_ = false;
};

}  // namespace chamfer::voxel
