#include "voxel/mesh/kernels.hpp"

// AVX2 is the engine's baseline, and the variants of AVX-512 add nothing here.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_AVX3))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxel/mesh/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chamfer::voxel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, 16>;
using Rows = hn::Vec<Tag>;
constexpr Tag tag;
constexpr int lanes = hn::MaxLanes(tag);
constexpr int last_layer = chunk_rows - chunk_size;

HWY_INLINE Rows load(const std::uint32_t* rows) {
    return hn::LoadU(tag, rows);
}
HWY_INLINE void store(Rows value, std::uint32_t* rows) {
    hn::StoreU(value, tag, rows);
}

void find_alike(const Chunk& chunk, std::array<BitPlane, 3>& alike) {
    const std::span<const BitPlane> planes = chunk.planes();
    for (int row = 0; row < chunk_rows; row += lanes) {
        Rows x = hn::Zero(tag), y = x, z = x;
        for (const BitPlane& plane : planes) {
            const Rows here = load(&plane[row]);
            x |= here ^ hn::ShiftLeft<1>(here);
            y |= here ^ load(&plane[std::max(row - chunk_size, 0)]);
            z |= here ^ (row == 0 ? hn::Slide1Up(tag, here) : load(&plane[row - 1]));
        }
        store(hn::AndNot(x, hn::Set(tag, ~1U)), &alike[0][row]);
        store(hn::Not(y), &alike[1][row]);
        store(hn::Not(z), &alike[2][row]);
    }
    for (int i = 0; i < chunk_size; ++i) alike[1][i] = alike[2][i * chunk_size] = 0;
}

void find_entries(const Chunk& chunk, std::span<const int> entries, BitPlane& cells) {
    const std::span<const BitPlane> planes = chunk.planes();
    cells.fill(0);
    for (const int entry : entries)
        for (int layer = 0; layer < chunk_rows; layer += chunk_size) {
            std::array<Rows, chunk_size / lanes> differing;
            for (Rows& rows : differing) rows = hn::Zero(tag);
            for (std::size_t bit = 0; bit < planes.size(); ++bit)
                for (int i = 0; i < chunk_size / lanes; ++i)
                    differing[i] |= load(&planes[bit][layer + i * lanes]) ^ hn::Set(tag, -(entry >> bit & 1U));
            for (int i = 0; i < chunk_size / lanes; ++i)
                store(load(&cells[layer + i * lanes]) | hn::Not(differing[i]), &cells[layer + i * lanes]);
        }
}

/// Calls `use(row, neighbours)` for each vector of rows.
template <class Use>
HWY_INLINE void each_toward(int side, const std::uint32_t* own, const std::uint32_t* next, Use use) {
    const auto layers = [&](auto ahead) HWY_ATTR {
        for (int layer = 0; layer < chunk_rows; layer += chunk_size) {
            HWY_UNROLL(4)
            for (int z = 0; z < chunk_size; z += lanes) use(layer + z, ahead(layer, z));
        }
    };
    switch (side) {
    case 0:
        return layers([&](int y, int z) HWY_ATTR {
            return hn::ShiftRight<1>(load(own + y + z)) | hn::ShiftLeft<31>(load(next + y + z));
        });
    case 1:
        return layers([&](int y, int z) HWY_ATTR {
            return hn::ShiftLeft<1>(load(own + y + z)) | hn::ShiftRight<31>(load(next + y + z));
        });
    case 2:
        return layers([&](int y, int z) HWY_ATTR { return load((y == last_layer ? next : own + y + chunk_size) + z); });
    case 3:
        return layers([&](int y, int z)
                          HWY_ATTR { return load((y == 0 ? next + last_layer : own + y - chunk_size) + z); });
    case 4:
        return layers([&](int y, int z) HWY_ATTR {
            if (z + lanes < chunk_size) return load(own + y + z + 1);
            return hn::IfThenElse(hn::FirstN(tag, lanes - 1), hn::Slide1Down(tag, load(own + y + z)),
                                  hn::Set(tag, next[y]));
        });
    default:
        return layers([&](int y, int z) HWY_ATTR {
            if (z > 0) return load(own + y + z - 1);
            return hn::IfThenElse(hn::FirstN(tag, 1), hn::Set(tag, next[y + chunk_size - 1]),
                                  hn::Slide1Up(tag, load(own + y)));
        });
    }
}

void look_toward(int side, const BitPlane& own, const BitPlane& next, BitPlane& ahead) {
    each_toward(side, own.data(), next.data(),
                [&](int row, Rows neighbours) HWY_ATTR { store(neighbours, &ahead[row]); });
}

bool cull(int side, const BitPlane& cells, const BitPlane& blockers, const BitPlane& next_blockers, BitPlane& faces) {
    Rows any = hn::Zero(tag);
    each_toward(side, blockers.data(), next_blockers.data(), [&](int row, Rows neighbours) HWY_ATTR {
        const Rows shown = hn::AndNot(neighbours, load(&cells[row]));
        any |= shown;
        store(shown, &faces[row]);
    });
    return !hn::AllTrue(tag, any == hn::Zero(tag));
}

/// One step of transposing by blocks, among `count` layers that are `shift / spacing` apart in `layers`.
template <int shift, int spacing, std::size_t count>
HWY_INLINE void swap_blocks(std::array<Rows, count>& layers) {
    constexpr std::size_t apart = shift / spacing;
    const Rows low_blocks = hn::Set(tag, ~0U / ((1U << shift) + 1));
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < count; ++i) {
        if (i & apart) continue;
        const Rows swapped = (hn::ShiftRight<shift>(layers[i]) ^ layers[i | apart]) & low_blocks;
        layers[i | apart] ^= swapped;
        layers[i] ^= hn::ShiftLeft<shift>(swapped);
    }
}

void transpose(const BitPlane& from, BitPlane& to) {
    // Two sweeps, each with as many layers as fit in registers.
    for (int row = 0; row < 8 * chunk_size; row += lanes) {
        std::array<Rows, 4> layers;
        for (int i = 0; i < 4; ++i) layers[i] = load(&from[row + i * 8 * chunk_size]);
        swap_blocks<16, 8>(layers);
        swap_blocks<8, 8>(layers);
        for (int i = 0; i < 4; ++i) store(layers[i], &to[row + i * 8 * chunk_size]);
    }
    for (int block = 0; block < chunk_rows; block += 8 * chunk_size)
        for (int row = block; row < block + chunk_size; row += lanes) {
            std::array<Rows, 8> layers;
            for (int i = 0; i < 8; ++i) layers[i] = load(&to[row + i * chunk_size]);
            swap_blocks<4, 1>(layers);
            swap_blocks<2, 1>(layers);
            swap_blocks<1, 1>(layers);
            for (int i = 0; i < 8; ++i) store(layers[i], &to[row + i * chunk_size]);
        }
}

std::size_t list_cells(const BitPlane& cells, std::uint16_t* indices) {
    std::uint16_t* end = indices;
    for (int block = 0; block < chunk_rows; block += 128) {
        // Rows go in pairs. Writing four indices whether or not there are four keeps the branches predictable.
        const hn::Repartition<std::uint64_t, Tag> pairs;
        std::uint64_t empty = 0;
        for (int row = 0; row < 128; row += lanes)
            empty |= hn::BitsFromMask(pairs, hn::BitCast(pairs, load(&cells[block + row])) == hn::Zero(pairs))
                     << row / 2;
        for (std::uint64_t left = ~empty; left != 0; left &= left - 1) {
            const int row = block + 2 * std::countr_zero(left);
            std::uint64_t bits = 0;
            hwy::CopyBytes<8>(&cells[row], &bits);
            std::uint16_t* next = end;
            end += std::popcount(bits);
            do {
                HWY_UNROLL(4)
                for (int i = 0; i < 4; ++i, bits &= bits - 1) next[i] = row * chunk_size + std::countr_zero(bits);
                next += 4;
            } while (next < end);
        }
    }
    return end - indices;
}

/// Runs of faces along rows. A run is known by the bit of its last face.
struct Runs {
    BitPlane starts;
    BitPlane firsts;  ///< The runs that begin a rectangle.
    /// The runs that repeat the one in the row before; then rows of none, where every look ahead ends.
    alignas(64) std::array<std::uint32_t, chunk_rows + 4 * chunk_size> repeats;
};

template <int stride>
HWY_INLINE void find_runs(const MergeInput& input, Runs& runs) {
    const std::uint32_t* faces = input.faces.data();
    const std::uint32_t* joins_bit = input.joins_bit.data();
    const std::uint32_t* joins_row = input.joins_row.data();
    const auto step = [&](int row, Rows before, Rows joins_before) HWY_ATTR {
        const Rows here = load(faces + row);
        const Rows joined = here & hn::ShiftLeft<1>(here) & load(joins_bit + row);
        const Rows starts = hn::AndNot(joined, here), ends = hn::AndNot(hn::ShiftRight<1>(joined), here);
        const Rows unlike = joined ^ (before & hn::ShiftLeft<1>(before) & joins_before);
        const Rows fits = hn::AndNot(unlike | hn::ShiftRight<1>(unlike), here & before & load(joins_row + row));
        // A carry from a run's start reaches its end only if every face on the way fits.
        const Rows repeats = (hn::AndNot(ends, fits) + starts) & ends & fits;
        store(starts, &runs.starts[row]);
        store(repeats, &runs.repeats[row]);
        store(hn::AndNot(repeats, ends), &runs.firsts[row]);
    };
    int row = 0;
    for (; row < stride; row += lanes)
        step(row, hn::Slide1Up(tag, load(faces + row)), hn::Slide1Up(tag, load(joins_bit + row)));
    for (; row < chunk_rows; row += lanes) step(row, load(faces + row - stride), load(joins_bit + row - stride));
    std::fill(runs.repeats.begin() + chunk_rows, runs.repeats.end(), 0);
}

/// How many rows after this one repeat the run that ends at `bit`.
template <int stride>
HWY_INLINE std::uint32_t count_repeats(const std::uint32_t* repeats, std::uint32_t bit) {
    for (std::uint32_t count = 0;;) {
        if constexpr (stride == 1) {
            const hn::CappedTag<std::uint32_t, 8> eight;
            const auto tops = hn::ShiftLeftSame(hn::LoadU(eight, repeats + count + 1), static_cast<int>(31 - bit));
            const hn::RebindToSigned<decltype(eight)> with_sign;
            const int more = std::countr_one(hn::BitsFromMask(with_sign, hn::IsNegative(hn::BitCast(with_sign, tops))));
            count += more;
            if (HWY_LIKELY(more < 8)) return count;
        } else {
            const std::uint32_t* rows = repeats + count * stride;
            const std::uint32_t one = rows[stride] >> bit & 1, two = rows[2 * stride] >> bit & one;
            const std::uint32_t three = rows[3 * stride] >> bit & two;
            count += one + two + three;
            if (HWY_LIKELY(three == 0)) return count;
        }
    }
}

/// `plane_count` is 0 for any number.
template <int axis, int plane_count>
std::size_t merge_along(const MergeInput& input, Face* HWY_RESTRICT out) {
    constexpr int stride = axis == 2 ? chunk_size : 1;
    Runs runs;
    find_runs<stride>(input, runs);
    std::array<std::uint16_t, chunk_cells + 8> ends;
    const std::size_t count = HWY_NAMESPACE::list_cells(runs.firsts, ends.data());
    const bool bits_along_u = std::abs(face_frame(input.side).u[axis == 0 ? 1 : 0]) == 1;
    const int width_shift = bits_along_u ? 15 : 20, height_shift = bits_along_u ? 20 : 15;
    const BitPlane* planes = input.chunk.planes().data();
    const std::size_t bits = plane_count > 0 ? plane_count : input.chunk.planes().size();
    const Face* looks = input.looks;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t row = ends[i] >> 5, last = ends[i] & 31;
        const std::uint32_t width = std::countl_zero(runs.starts[row] << (31 - last));
        const std::uint32_t height = count_repeats<stride>(&runs.repeats[row], last);
        const std::uint32_t cell = axis == 0 ? (last - width) << 10 | (ends[i] & 0x3e0) | row >> 5 : ends[i] - width;
        std::uint32_t entry = 0;
        for (std::size_t bit = bits; bit-- > 0;) entry = 2 * entry + (planes[bit][cell >> 5] >> (cell & 31) & 1);
        const std::uint32_t place = cell | width << width_shift | height << height_shift;
        out[i] = std::bit_cast<Face>(std::bit_cast<std::uint64_t>(looks[entry]) | place);
    }
    return count;
}

template <int axis>
std::size_t merge_by_palette(const MergeInput& input, Face* out) {
    switch (input.chunk.planes().size()) {
    case 2: return merge_along<axis, 2>(input, out);
    case 3: return merge_along<axis, 3>(input, out);
    default: return merge_along<axis, 0>(input, out);
    }
}

std::size_t merge_faces(const MergeInput& input, Face* out) {
    if (input.side < 2) return merge_by_palette<0>(input, out);
    return input.side < 4 ? merge_by_palette<1>(input, out) : merge_by_palette<2>(input, out);
}

}  // namespace
}  // namespace chamfer::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chamfer::voxel {

HWY_EXPORT(find_alike);
HWY_EXPORT(find_entries);
HWY_EXPORT(look_toward);
HWY_EXPORT(cull);
HWY_EXPORT(transpose);
HWY_EXPORT(list_cells);
HWY_EXPORT(merge_faces);

void find_alike(const Chunk& chunk, std::array<BitPlane, 3>& alike) {
    HWY_DYNAMIC_DISPATCH(find_alike)(chunk, alike);
}

void find_entries(const Chunk& chunk, std::span<const int> entries, BitPlane& cells) {
    HWY_DYNAMIC_DISPATCH(find_entries)(chunk, entries, cells);
}

void look_toward(int side, const BitPlane& own, const BitPlane& next, BitPlane& ahead) {
    HWY_DYNAMIC_DISPATCH(look_toward)(side, own, next, ahead);
}

bool cull(int side, const BitPlane& cells, const BitPlane& blockers, const BitPlane& next_blockers, BitPlane& faces) {
    return HWY_DYNAMIC_DISPATCH(cull)(side, cells, blockers, next_blockers, faces);
}

void transpose(const BitPlane& from, BitPlane& to) {
    HWY_DYNAMIC_DISPATCH(transpose)(from, to);
}

std::size_t list_cells(const BitPlane& cells, std::uint16_t* indices) {
    return HWY_DYNAMIC_DISPATCH(list_cells)(cells, indices);
}

std::size_t merge_faces(const MergeInput& input, Face* out) {
    return HWY_DYNAMIC_DISPATCH(merge_faces)(input, out);
}

}  // namespace chamfer::voxel
#endif
