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

void find_cells(const Chunk& chunk, const CellChoice& choice, const IVec2& layers, BitPlane& cells) {
    const std::span<const BitPlane> planes = chunk.planes();
    const BitPlane &cubes = choice.cubes ? chunk.cubes() : no_cells,
                   &splits = choice.splits ? chunk.splits() : no_cells;
    for (int layer = layers.x * chunk_size; layer <= layers.y * chunk_size; layer += chunk_size) {
        std::array<Rows, chunk_size / lanes> found;
        for (int i = 0; i < chunk_size / lanes; ++i)
            found[i] = load(&cubes[layer + i * lanes]) | load(&splits[layer + i * lanes]);
        for (const int entry : choice.exceptions) {
            std::array<Rows, chunk_size / lanes> differing;
            for (Rows& rows : differing) rows = hn::Zero(tag);
            for (std::size_t bit = 0; bit < planes.size(); ++bit)
                for (int i = 0; i < chunk_size / lanes; ++i)
                    differing[i] |= load(&planes[bit][layer + i * lanes]) ^ hn::Set(tag, -(entry >> bit & 1U));
            for (int i = 0; i < chunk_size / lanes; ++i) found[i] ^= hn::Not(differing[i]);
        }
        for (int i = 0; i < chunk_size / lanes; ++i) store(found[i], &cells[layer + i * lanes]);
    }
}

/// Calls `use(row, neighbours)` for each vector of rows of some slabs, and `finish(slab)` after each slab.
template <class Use, class Finish>
HWY_INLINE void each_toward(int side, Slabs slabs, const std::uint32_t* own, const std::uint32_t* next, Use use,
                            Finish finish) {
    const auto layers = [&](auto ahead) HWY_ATTR {
        for (int slab = 0; slab < slab_count; ++slab) {
            if (!(slabs >> slab & 1)) continue;
            for (int layer = slab * slab_rows; layer < (slab + 1) * slab_rows; layer += chunk_size) {
                HWY_UNROLL(4)
                for (int z = 0; z < chunk_size; z += lanes) use(layer + z, ahead(layer, z));
            }
            finish(slab);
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

void look_toward(int side, Slabs slabs, const BitPlane& own, const BitPlane& next, BitPlane& ahead) {
    each_toward(
        side, slabs, own.data(), next.data(),
        [&](int row, Rows neighbours) HWY_ATTR { store(neighbours, &ahead[row]); }, [](int /*slab*/) {});
}

Slabs cull(int side, Slabs slabs, const BitPlane& cells, const BitPlane& blockers, const BitPlane& next_blockers,
           BitPlane& faces) {
    Rows any = hn::Zero(tag);
    Slabs found = 0;
    const auto keep_shown = [&](int row, Rows neighbours) HWY_ATTR {
        const Rows shown = hn::AndNot(neighbours, load(&cells[row]));
        any |= shown;
        store(shown, &faces[row]);
    };
    each_toward(side, slabs, blockers.data(), next_blockers.data(), keep_shown, [&](int slab) HWY_ATTR {
        found |= Slabs{!hn::AllTrue(tag, any == hn::Zero(tag))} << slab;
        any = hn::Zero(tag);
    });
    return found;
}

Slabs slabs_with(const BitPlane& cells) {
    Slabs found = 0;
    for (int slab = 0; slab < slab_count; ++slab) {
        Rows any = hn::Zero(tag);
        for (int row = 0; row < slab_rows; row += lanes) any |= load(&cells[slab * slab_rows + row]);
        found |= Slabs{!hn::AllTrue(tag, any == hn::Zero(tag))} << slab;
    }
    return found;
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

/// Rows go in pairs: `in_pair` has the bits that count in each, and `in_slab` the pairs that count.
HWY_INLINE std::uint16_t* list_slab(const BitPlane& cells, int first, std::uint64_t in_pair, std::uint64_t in_slab,
                                    std::uint16_t* end) {
    const hn::Repartition<std::uint64_t, Tag> pairs;
    std::uint64_t empty = 0;
    for (int row = 0; row < slab_rows; row += lanes) {
        const auto found = hn::BitCast(pairs, load(&cells[first + row])) & hn::Set(pairs, in_pair);
        empty |= hn::BitsFromMask(pairs, found == hn::Zero(pairs)) << row / 2;
    }
    for (std::uint64_t left = ~empty & in_slab; left != 0; left &= left - 1) {
        const int row = first + 2 * std::countr_zero(left);
        std::uint64_t bits = 0;
        hwy::CopyBytes<8>(&cells[row], &bits);
        bits &= in_pair;
        // Writing four indices whether or not there are four keeps the branches predictable.
        std::uint16_t* next = end;
        end += std::popcount(bits);
        do {
            HWY_UNROLL(4)
            for (int i = 0; i < 4; ++i, bits &= bits - 1) next[i] = row * chunk_size + std::countr_zero(bits);
            next += 4;
        } while (next < end);
    }
    return end;
}

std::size_t list_cells(const BitPlane& cells, Slabs slabs, std::uint16_t* indices) {
    std::uint16_t* end = indices;
    for (; slabs != 0; slabs &= slabs - 1)
        end = list_slab(cells, std::countr_zero(slabs) * slab_rows, ~0ULL, ~0ULL, end);
    return end - indices;
}

std::size_t list_cells_in(const BitPlane& cells, const CellBox& part, std::uint16_t* indices) {
    const auto from_to = [](int first, int last) { return ~0ULL >> (63 - (last - first)) << first; };
    // A part that is thinner than a pair is one row.
    const std::uint64_t rows = part.size().z > 1 ? 0x100000001 : 1ULL << 32 * (part.min.z & 1);
    const std::uint64_t in_pair = from_to(part.min.x, part.max.x) * rows;
    const std::uint64_t in_layers = from_to(part.min.z / 2, part.max.z / 2) * 0x0001000100010001;
    std::uint16_t* end = indices;
    for (int y = part.min.y & ~3; y <= part.max.y; y += 4) {
        const std::uint64_t layers = from_to(16 * std::max(part.min.y - y, 0), 16 * std::min(part.max.y - y, 3) + 15);
        end = list_slab(cells, y * chunk_size, in_pair, in_layers & layers, end);
    }
    return end - indices;
}

/// One number for each of eight cells or faces.
constexpr hn::FixedTag<std::uint32_t, 8> eight;
constexpr hn::FixedTag<std::uint16_t, 8> eight_indices;
using Eight = hn::Vec<decltype(eight)>;

HWY_INLINE Eight all(std::uint32_t number) {
    return hn::Set(eight, number);
}
HWY_INLINE Eight load_indices(const std::uint16_t* indices) {
    return hn::PromoteTo(eight, hn::LoadU(eight_indices, indices));
}
HWY_INLINE void store_indices(Eight numbers, std::uint16_t* indices) {
    hn::StoreU(hn::TruncateTo(eight_indices, numbers), eight_indices, indices);
}

/// Eight plain loads are quicker than the processor's own gather.
struct EightRows {
    std::array<std::size_t, 8> rows;

    HWY_INLINE explicit EightRows(const std::uint16_t* indices) {
        for (int i = 0; i < 8; ++i) rows[i] = indices[i] >> 5;
    }
    HWY_INLINE Eight of(const std::uint32_t* plane) const {
        const auto four = [&](int i) HWY_ATTR {
            return hn::Dup128VecFromValues(hn::Half<decltype(eight)>(), plane[rows[i]], plane[rows[i + 1]],
                                           plane[rows[i + 2]], plane[rows[i + 3]]);
        };
        return hn::Combine(eight, four(4), four(0));
    }
    /// The same for these rows and the three after each, in as many loads.
    HWY_INLINE std::array<Eight, 4> four_of(const std::uint32_t* plane) const {
        constexpr hn::Half<decltype(eight)> four;
        std::array<Eight, 4> in;
        for (int i = 0; i < 4; ++i)
            in[i] = hn::Combine(eight, hn::LoadU(four, plane + rows[i + 4]), hn::LoadU(four, plane + rows[i]));
        const auto low = [](Eight a, Eight b) HWY_ATTR { return hn::InterleaveLower(eight, a, b); };
        const auto high = [](Eight a, Eight b) HWY_ATTR { return hn::InterleaveUpper(eight, a, b); };
        const Eight a = low(in[0], in[2]), b = low(in[1], in[3]), c = high(in[0], in[2]), d = high(in[1], in[3]);
        return {low(a, b), high(a, b), low(c, d), high(c, d)};
    }
};

void read_entries(const Chunk& chunk, std::uint16_t* indices, std::size_t count, std::uint16_t* entries) {
    const std::span<const BitPlane> planes = chunk.planes();
    std::fill_n(indices + count, 8, 0);
    for (std::size_t first = 0; first < count; first += 8) {
        const EightRows rows(indices + first);
        const Eight bits = load_indices(indices + first) & all(31);
        Eight found = all(0);
        for (std::size_t plane = planes.size(); plane-- > 0;)
            found += found + (rows.of(planes[plane].data()) >> bits & all(1));
        store_indices(found, entries + first);
    }
}

/// Runs of faces along rows. A run is known by the bit of its last face.
struct Runs {
    BitPlane starts;
    BitPlane firsts;  ///< The runs that begin a rectangle.
    /// The runs that repeat the one in the row before. After a slab with faces comes a layer of none, where every look
    /// ahead ends; what is read past that counts for nothing.
    alignas(64) std::array<std::uint32_t, 2 * chunk_rows + 4 * chunk_size> repeats;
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
    for (Slabs left = input.slabs; left != 0; left &= left - 1) {
        int row = std::countr_zero(left) * slab_rows;
        const int end = row + slab_rows;
        // Nothing joins across the chunk's border, so whatever stands for the rows before the first will do.
        for (; row < stride; row += lanes)
            step(row, hn::Slide1Up(tag, load(faces + row)), hn::Slide1Up(tag, load(joins_bit + row)));
        for (; row < end; row += lanes) step(row, load(faces + row - stride), load(joins_bit + row - stride));
        std::fill_n(&runs.repeats[end], chunk_size, 0);
    }
}

/// How many rows after their own repeat the runs that end at these bits.
template <int stride>
HWY_INLINE Eight count_repeats(const std::uint32_t* repeats, const EightRows& rows, Eight bits) {
    Eight going = all(1) << bits, count = all(0);
    do {
        const auto look_at = [&](Eight next) HWY_ATTR {
            going &= next;
            count += going >> bits;
        };
        if constexpr (stride == 1) {
            for (const Eight next : rows.four_of(repeats + 1)) look_at(next);
            repeats += 4;
        } else {
            for (int i = 0; i < 3; ++i) look_at(rows.of(repeats += stride));
        }
    } while (!hn::AllTrue(eight, going == all(0)));
    return count;
}

template <int axis>
std::size_t merge_along(const MergeInput& input, Face* HWY_RESTRICT out) {
    constexpr int stride = axis == 2 ? chunk_size : 1;
    Runs runs;
    find_runs<stride>(input, runs);
    std::array<std::uint16_t, chunk_cells + 8> cells, entries;
    const std::size_t count = HWY_NAMESPACE::list_cells(runs.firsts, input.slabs, cells.data());
    std::fill_n(&cells[count], 8, count > 0 ? cells[0] : 0);
    const bool bits_along_u = std::abs(face_frame(input.side).u[axis == 0 ? 1 : 0]) == 1;
    const int width_shift = bits_along_u ? 15 : 20, height_shift = bits_along_u ? 20 : 15;
    std::array<std::uint32_t, chunk_cells + 8> places;
    for (std::size_t first = 0; first < count; first += 8) {
        const EightRows rows(&cells[first]);
        const Eight ends = load_indices(&cells[first]), last = ends & all(31);
        const Eight width = hn::LeadingZeroCount(rows.of(runs.starts.data()) << (last ^ all(31)));
        const Eight height = count_repeats<stride>(runs.repeats.data(), rows, last);
        const Eight cell =
            axis == 0 ? hn::ShiftLeft<10>(last - width) | (ends & all(0x3e0)) | hn::ShiftRight<10>(ends) : ends - width;
        hn::StoreU(cell | hn::ShiftLeftSame(width, width_shift) | hn::ShiftLeftSame(height, height_shift), eight,
                   &places[first]);
        if (axis == 0) store_indices(cell, &cells[first]);
    }
    HWY_NAMESPACE::read_entries(input.chunk, cells.data(), count, entries.data());
    const Face* looks = input.looks;
#pragma clang loop vectorize(disable) unroll_count(4)
    for (std::size_t i = 0; i < count; ++i)
        out[i] = std::bit_cast<Face>(std::bit_cast<std::uint64_t>(looks[entries[i]]) | places[i]);
    return count;
}

std::size_t merge_faces(const MergeInput& input, Face* out) {
    if (input.side < 2) return merge_along<0>(input, out);
    return input.side < 4 ? merge_along<1>(input, out) : merge_along<2>(input, out);
}

}  // namespace
}  // namespace chamfer::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chamfer::voxel {

HWY_EXPORT(find_alike);
HWY_EXPORT(find_cells);
HWY_EXPORT(look_toward);
HWY_EXPORT(cull);
HWY_EXPORT(slabs_with);
HWY_EXPORT(read_entries);
HWY_EXPORT(transpose);
HWY_EXPORT(list_cells);
HWY_EXPORT(list_cells_in);
HWY_EXPORT(merge_faces);

void find_alike(const Chunk& chunk, std::array<BitPlane, 3>& alike) {
    HWY_DYNAMIC_DISPATCH(find_alike)(chunk, alike);
}

void find_cells(const Chunk& chunk, const CellChoice& choice, const IVec2& layers, BitPlane& cells) {
    HWY_DYNAMIC_DISPATCH(find_cells)(chunk, choice, layers, cells);
}

void look_toward(int side, Slabs slabs, const BitPlane& own, const BitPlane& next, BitPlane& ahead) {
    HWY_DYNAMIC_DISPATCH(look_toward)(side, slabs, own, next, ahead);
}

Slabs cull(int side, Slabs slabs, const BitPlane& cells, const BitPlane& blockers, const BitPlane& next_blockers,
           BitPlane& faces) {
    return HWY_DYNAMIC_DISPATCH(cull)(side, slabs, cells, blockers, next_blockers, faces);
}

Slabs slabs_with(const BitPlane& cells) {
    return HWY_DYNAMIC_DISPATCH(slabs_with)(cells);
}

void read_entries(const Chunk& chunk, std::uint16_t* indices, std::size_t count, std::uint16_t* entries) {
    HWY_DYNAMIC_DISPATCH(read_entries)(chunk, indices, count, entries);
}

void transpose(const BitPlane& from, BitPlane& to) {
    HWY_DYNAMIC_DISPATCH(transpose)(from, to);
}

std::size_t list_cells(const BitPlane& cells, Slabs slabs, std::uint16_t* indices) {
    return HWY_DYNAMIC_DISPATCH(list_cells)(cells, slabs, indices);
}

std::size_t list_cells_in(const BitPlane& cells, const CellBox& part, std::uint16_t* indices) {
    return HWY_DYNAMIC_DISPATCH(list_cells_in)(cells, part, indices);
}

std::size_t merge_faces(const MergeInput& input, Face* out) {
    return HWY_DYNAMIC_DISPATCH(merge_faces)(input, out);
}

}  // namespace chamfer::voxel
#endif
