#pragma once

#include "assets/image.hpp"
#include "reflect/value.hpp"

namespace chamfer {

enum class LutKind { cube3d, cube1d, strip, hald };
constexpr auto choices(LutKind) {
    return std::array{"cube3d", "cube1d", "strip", "hald"};
}

inline constexpr int max_lut_size = 256;
inline constexpr int max_curve_size = 65536;

/// A colour table, from display values to display values.
struct Lut : Object {
    LutKind kind = LutKind::cube3d;
    int size = 0;               ///< Entries along each axis: at least 2, once loaded.
    std::vector<Vec3> entries;  ///< Red runs fastest, then green. A one-dimensional table has only `size` of them.
    Vec3 domain_min{0}, domain_max{1};

    static Lut neutral(int size);
    [[nodiscard]] std::size_t memory_bytes() const override;
    /// Whether green falls where it should rise, as in a strip that was saved with green running up.
    [[nodiscard]] bool looks_flipped() const;

    static constexpr std::string_view doc = "A colour table: a .cube file, a Hald image or a strip.";
};

/// A neutral strip, `size` squared wide and `size` high.
Image neutral_strip(int size);

/// The side of the table that `with_neutral_table` adds.
inline constexpr int embedded_table_size = 32;
/// The picture above a neutral table. Once both are graded, the whole file can be loaded as a table.
Image with_neutral_table(const Image& picture);

/// A strip, a Hald image, or a picture from `with_neutral_table`.
Result<Lut> lut_from_image(const Image& image);

}  // namespace chamfer
