#include "voxel/mesh/shading.hpp"

#include "core/simd.hpp"
#include "voxel/mesh/select.hpp"

namespace chamfer::voxel {
namespace {

/// One number for each of eight faces or cells.
using Samples = simd::Lanes<std::uint32_t, 8>;
constexpr auto eight_samples = simd::tag<Samples>;

Samples all(std::uint32_t number) {
    return simd::splat<Samples>(number);
}

Samples load_widened(const std::uint16_t* numbers) {
    return hn::PromoteTo(eight_samples, simd::load<simd::Lanes<std::uint16_t, 8>>(numbers));
}

constexpr std::uint32_t full_fill = 0xaaaa;
constexpr int fill_shift = 16;

bool is_diagonal(int direction) {
    return direction >= side_count && direction < first_middle;
}

bool casts_shade(MaterialId id, const Materials& materials) {
    return materials.traits(id).pass != Transparency::blend && id != air && !materials.traits(id).model;
}

/// A byte for each channel, so that several can be summed.
Samples spread_channels(Samples sample) {
    sample &= all(0xffff);
    return (sample | hn::ShiftLeft<12>(sample)) & all(0x0f0f0f0f);
}

Samples mean_light(Samples sum, Samples count) {
    constexpr std::array<std::uint32_t, 8> shares{0, 256, 128, 85, 64, 51, 43, 0};
    const Samples share =
        hn::TableLookupLanes(simd::load<Samples>(shares.data()), hn::IndicesFromVec(eight_samples, count));
    const auto scaled = [&](Samples two) {
        return ((two & all(0x00ff00ff)) * share + all(0x00800080)) & all(0x0f000f00);
    };
    const Samples channels = hn::ShiftRight<8>(scaled(sum)) | scaled(hn::ShiftRight<8>(sum));
    return (channels | hn::ShiftRight<12>(channels)) & all(0xffff);
}

/// From the corners' lights, with their occlusions above them.
Samples evenness(const std::array<Samples, 4>& corners) {
    const auto along = [&](int a, int b, int c, int d, std::uint32_t flag) {
        return hn::IfThenElseZero(((corners[a] ^ corners[b]) | (corners[c] ^ corners[d])) == all(0), all(flag));
    };
    return along(0, 1, 3, 2, Shades::even_along_u) | along(0, 3, 1, 2, Shades::even_along_v);
}

void store_lights(const std::array<Samples, 4>& corners, FaceLight* lights) {
    const auto pair = [&](int first) { return (corners[first] & all(0xffff)) | hn::ShiftLeft<16>(corners[first + 1]); };
    simd::store(hn::InterleaveWholeLower(eight_samples, pair(0), pair(2)), lights);
    simd::store(hn::InterleaveWholeUpper(eight_samples, pair(0), pair(2)), lights + 4);
}

}  // namespace

Shading::Shading() {
    for (int direction = 0; direction < direction_count; ++direction) {
        const FaceFrame& frame = face_frame(direction);
        const IVec3 front = direction < side_count ? frame.toward : IVec3(0);
        std::vector<int>& offsets = stencils_[direction].offsets = {LightVolume::offset(front)};
        // A middle is shaded as the side that faces the same way from behind the cell, by the far corners of its cells.
        const bool is_middle = direction >= first_middle && direction < first_corner_cut;
        const IVec3 origin = frame.origin - (is_middle ? Vec3(frame.toward) / 2.0f : Vec3(0));
        const int far = is_middle ? 1 << (direction - first_middle) / 2 : 0;
        std::array points{origin, origin + frame.u, origin + frame.u + frame.v, origin + frame.v};
        if (direction >= first_corner_cut) points[2] = points[3] = origin + (frame.u + frame.v) / 2;
        for (int i = 0; i < 4; ++i) {
            std::array<int, 8> corners{0, 1, 2, 3, 4, 5, 6, 7};
            const auto rank = [&](int corner) {
                const IVec3 from_front = points[i] - corner_at(corner) - front;
                return std::tuple(dot(corner_at(corner), frame.toward), dot(from_front, from_front), corner);
            };
            std::ranges::sort(corners, {}, rank);
            for (int tap = 0; tap < (is_diagonal(direction) ? 6 : 4); ++tap) {
                const int offset = LightVolume::offset(points[i] - corner_at(corners[tap]));
                if (!std::ranges::contains(offsets, offset)) offsets.push_back(offset);
                stencils_[direction].corners[i][tap] = {
                    static_cast<int>(std::ranges::find(offsets, offset) - offsets.begin()),
                    fill_shift + 2 * (corners[tap] ^ far)};
            }
        }
    }
}

void Shading::add_cubes(const Chunk& chunk, const IVec3& offset, const Materials& materials) {
    const CellBox part = part_within(1, offset);
    const auto is_full = [&](Cell cell) { return !cell.split() && casts_shade(cell.a(), materials); };
    const BitPlane& cubes = select_cells(chunk, scratch_, is_full, {part.min.y, part.max.y});
    const int down = offset.x < 0 ? chunk_size - 1 : 0, up = offset.x < 0 ? 0 : offset.x * chunk_size + 1;
    for (int y = part.min.y; y <= part.max.y; ++y) {
        const std::uint32_t* from = &cubes[y * chunk_size + part.min.z];
        std::uint64_t* to = &full_rows_[(offset.y * chunk_size + y + 1) * 34 + offset.z * chunk_size + part.min.z + 1];
        if (offset.z != 0)
            *to |= std::uint64_t{*from >> down} << up;
        else
            for (int z = 0; z < chunk_size; ++z) to[z] |= std::uint64_t{from[z] >> down} << up;
    }
}

void Shading::add_splits(const Chunk& chunk, const IVec3& offset, const Materials& materials) {
    if (&chunk.splits() == &no_cells) return;
    std::uint32_t* first = samples_.data() + LightVolume::index(IVec3(0));
    const std::size_t count = list_cells_in(chunk.splits(), part_within(1, offset), indices_.data());
    read_entries(chunk, indices_.data(), count, entries_.data());
    if (count == 0) return;
    entry_fills_.clear();
    for (const Cell cell : chunk.palette()) {
        const bool a = casts_shade(cell.a(), materials), b = casts_shade(cell.b(), materials);
        entry_fills_.push_back((a == b ? a * full_fill : part_of(cell, a ? Half::a : Half::b).fills) << fill_shift);
    }
    for (std::size_t i = 0; i < count; ++i)
        first[LightVolume::offset(offset * chunk_size + cell_of_index(indices_[i]))] |= entry_fills_[entries_[i]];
}

void Shading::prepare(const Neighbourhood& around, const Materials& materials, bool occlusion,
                      const LightVolume* light) {
    has_occlusion_ = occlusion;
    has_light_ = light != nullptr;
    constexpr CellBox offsets{IVec3(-1), IVec3(1)};
    full_rows_.fill(0);
    offsets.each([&](const IVec3& offset) {
        if (!around.chunk(offset).empty()) add_cubes(around.chunk(offset), offset, materials);
    });
    for (int row = 0; row < std::ssize(full_rows_); ++row) {
        const std::uint64_t cells = full_rows_[row];
#pragma unroll
        for (int eighth = 0; eighth < 5; ++eighth) {
            const int x = std::min(8 * eighth, 26);
            const Samples bit_of_cell = all(1) << hn::Iota(eight_samples, 0);
            Samples eight = hn::IfThenElseZero(hn::TestBit(all(static_cast<std::uint32_t>(cells >> x)), bit_of_cell),
                                               all(full_fill << fill_shift));
            if (light) eight |= load_widened(&(*light)[row * 34 + x]);
            simd::store(eight, &samples_[row * 34 + x]);
        }
    }
    offsets.each([&](const IVec3& offset) { add_splits(around.chunk(offset), offset, materials); });
}

template <int taps, bool with_light>
void Shading::shade_from(const Stencil& stencil, std::size_t count, Shades& shades) const {
    const std::uint32_t most_occlusion = has_occlusion_ ? 6 : 0;
    std::fill_n(&shades.cells[count], 7, 0);
    for (std::size_t first = 0; first < count; first += 8) {
        const Samples cells = load_widened(&shades.cells[first]);
        std::array<std::uint32_t, 8> places;
        simd::store(
            cells + (hn::ShiftRight<4>(cells) & all(62)) + hn::ShiftRight<10>(cells) * all(34 * 34 - chunk_rows),
            places.data());
        std::array<Samples, 27> near, channels;
        for (std::size_t cell = 0; cell < stencil.offsets.size(); ++cell) {
            const std::uint32_t* from = &samples_[LightVolume::index(IVec3(0)) + stencil.offsets[cell]];
            near[cell] = simd::gathered<Samples>([&](int i) { return from[places[i]]; });
            if constexpr (with_light) channels[cell] = spread_channels(near[cell]);
        }
        std::array<Samples, 4> corners;
        Samples marks = all(0);
#pragma unroll
        for (int corner = 0; corner < 4; ++corner) {
            const std::array<Tap, 6>& at = stencil.corners[corner];
            std::array<Samples, taps> fill;
            Samples occlusion = all(0), sum = all(0), open = all(0);
#pragma unroll
            for (int i = 0; i < taps; ++i) {
                fill[i] = hn::ShiftRightSame(near[at[i].cell], at[i].shift) & all(3);
                if (taps == 4 && i == 3) fill[i] = hn::Max(fill[i], fill[1] & fill[2] & all(2));
                // Half of a cell in a cut's own plane is behind the cut.
                occlusion += taps == 6 && i >= 2 ? hn::ShiftRight<1>(fill[i]) : fill[i];
                const Samples is_open = hn::VecFromMask(eight_samples, fill[i] != all(2));
                if constexpr (with_light) sum += channels[at[i].cell] & is_open;
                open -= is_open;
            }
            occlusion = hn::Min(occlusion, all(most_occlusion));
            marks |= hn::ShiftLeftSame(occlusion, 20 + 3 * corner);
            corners[corner] = hn::ShiftLeft<16>(occlusion);
            if constexpr (with_light)
                corners[corner] |= hn::IfThenElse(open == all(0), near[0] & all(0xffff), mean_light(sum, open));
        }
        simd::store(marks | evenness(corners), &shades.marks[first]);
        if constexpr (with_light) store_lights(corners, &shades.lights[first]);
    }
}

void Shading::shade(int direction, std::size_t count, Shades& shades) const {
    const Stencil& stencil = stencils_[direction];
    if (!is_diagonal(direction))
        return has_light_ ? shade_from<4, true>(stencil, count, shades) : shade_from<4, false>(stencil, count, shades);
    return has_light_ ? shade_from<6, true>(stencil, count, shades) : shade_from<6, false>(stencil, count, shades);
}

}  // namespace chamfer::voxel
