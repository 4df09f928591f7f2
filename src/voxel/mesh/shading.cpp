#include "voxel/mesh/shading.hpp"

#include "voxel/lanes.hpp"
#include "voxel/mesh/select.hpp"

namespace chamfer::voxel {
namespace {

/// One number for each of eight faces or cells.
using Samples = Lanes<std::uint32_t, 8>;

constexpr std::uint32_t full_fill = 0xaaaa;
constexpr int fill_shift = 16;

IVec3 corner_at(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

bool casts_shade(MaterialId id, const Materials& materials) {
    return materials.traits(id).pass != Transparency::blend && id != air;
}

/// A byte for each channel, so that several can be summed.
Samples spread_channels(Samples sample) {
    sample &= 0xffff;
    return (sample | sample << 12) & 0x0f0f0f0f;
}

Samples mean_light(Samples sum, Samples count) {
    const Samples share = __builtin_shufflevector(Samples{0, 256, 128, 85, 64, 51, 43, 0}, count);
    const auto scaled = [&](Samples two) { return ((two & 0x00ff00ff) * share + 0x00800080) & 0x0f000f00; };
    const Samples channels = scaled(sum) >> 8 | scaled(sum >> 8);
    return (channels | channels >> 12) & 0xffff;
}

/// From the corners' lights, with their occlusions above them.
Samples evenness(const std::array<Samples, 4>& corners) {
    const auto along = [&](int a, int b, int c, int d, std::uint32_t flag) {
        return Samples(((corners[a] ^ corners[b]) | (corners[c] ^ corners[d])) == 0) & flag;
    };
    return along(0, 1, 3, 2, Shades::even_along_u) | along(0, 3, 1, 2, Shades::even_along_v);
}

void store_lights(const std::array<Samples, 4>& corners, FaceLight* lights) {
    const Samples low = (corners[0] & 0xffff) | corners[1] << 16, high = (corners[2] & 0xffff) | corners[3] << 16;
    store_lanes(__builtin_shufflevector(low, high, 0, 8, 1, 9, 2, 10, 3, 11), lights);
    store_lanes(__builtin_shufflevector(low, high, 4, 12, 5, 13, 6, 14, 7, 15), lights + 4);
}

}  // namespace

Shading::Shading() {
    for (int direction = 0; direction < direction_count; ++direction) {
        const FaceFrame& frame = face_frame(direction);
        const IVec3 front = direction < side_count ? frame.toward : IVec3(0);
        std::vector<int>& offsets = stencils_[direction].offsets = {LightVolume::offset(front)};
        const std::array points{frame.origin, frame.origin + frame.u, frame.origin + frame.u + frame.v,
                                frame.origin + frame.v};
        for (int i = 0; i < 4; ++i) {
            std::array<int, 8> corners{0, 1, 2, 3, 4, 5, 6, 7};
            const auto rank = [&](int corner) {
                const IVec3 from_front = points[i] - corner_at(corner) - front;
                return std::tuple(dot(corner_at(corner), frame.toward), dot(from_front, from_front), corner);
            };
            std::ranges::sort(corners, {}, rank);
            for (int tap = 0; tap < (direction < side_count ? 4 : 6); ++tap) {
                const int offset = LightVolume::offset(points[i] - corner_at(corners[tap]));
                if (!std::ranges::contains(offsets, offset)) offsets.push_back(offset);
                stencils_[direction].corners[i][tap] = {
                    static_cast<int>(std::ranges::find(offsets, offset) - offsets.begin()),
                    fill_shift + 2 * corners[tap]};
            }
        }
    }
    prism_fills_ = {};
    for (int rotation = 0; rotation < rotation_count; ++rotation)
        for (const Half half : both_halves)
            for (int corner = 0; corner < 8; ++corner)
                prism_fills_[rotation][static_cast<int>(half)] |=
                    (dot(corner_at(corner) * 2 - 1, half_shape(rotation, half).inward) / 2 + 1) << 2 * corner;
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

void Shading::add_prisms(const Chunk& chunk, const IVec3& offset, const Materials& materials) {
    if (&chunk.splits() == &no_cells) return;
    std::uint32_t* first = samples_.data() + LightVolume::index(IVec3(0));
    const std::size_t count = list_cells_in(chunk.splits(), part_within(1, offset), indices_.data());
    read_entries(chunk, indices_.data(), count, entries_.data());
    for (std::size_t i = 0; i < count; ++i) {
        const Cell cell = chunk.palette()[entries_[i]];
        std::uint32_t fill = 0;
        // The two halves add up to a full cell.
        for (const Half half : both_halves)
            fill += casts_shade(cell.material(half), materials) * prism_fills_[cell.rotation()][static_cast<int>(half)];
        first[LightVolume::offset(offset * chunk_size + cell_of_index(indices_[i]))] |= fill << fill_shift;
    }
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
            const Samples bits = static_cast<std::uint32_t>(cells >> x) >> Samples{0, 1, 2, 3, 4, 5, 6, 7} & 1;
            Samples eight = -bits & full_fill << fill_shift;
            if (light)
                eight |= __builtin_convertvector(load_lanes<Lanes<PackedLight, 8>>(&(*light)[row * 34 + x]), Samples);
            store_lanes(eight, &samples_[row * 34 + x]);
        }
    }
    offsets.each([&](const IVec3& offset) { add_prisms(around.chunk(offset), offset, materials); });
}

template <int taps, bool with_light>
void Shading::shade_from(const Stencil& stencil, std::size_t count, Shades& shades) const {
    const std::uint32_t most_occlusion = has_occlusion_ ? 6 : 0;
    std::fill_n(&shades.cells[count], 7, 0);
    for (std::size_t first = 0; first < count; first += 8) {
        const Samples cells =
            __builtin_convertvector(load_lanes<Lanes<std::uint16_t, 8>>(&shades.cells[first]), Samples);
        const Samples places = cells + (cells >> 5 & 31) * 2 + (cells >> 10) * (34 * 34 - chunk_rows);
        std::array<Samples, 27> near, channels;
        for (std::size_t cell = 0; cell < stencil.offsets.size(); ++cell) {
            const std::uint32_t* from = &samples_[LightVolume::index(IVec3(0)) + stencil.offsets[cell]];
            Samples eight;
            for (int i = 0; i < 8; ++i) eight[i] = from[places[i]];
            near[cell] = eight;
            if constexpr (with_light) channels[cell] = spread_channels(eight);
        }
        std::array<Samples, 4> corners;
        Samples marks = 0;
#pragma unroll
        for (int corner = 0; corner < 4; ++corner) {
            const std::array<Tap, 6>& at = stencil.corners[corner];
            std::array<Samples, taps> fill;
            Samples occlusion = 0, sum = 0, open = 0;
#pragma unroll
            for (int i = 0; i < taps; ++i) {
                fill[i] = near[at[i].cell] >> at[i].shift & 3;
                if (taps == 4 && i == 3) fill[i] = __builtin_elementwise_max(fill[i], fill[1] & fill[2] & 2);
                // Half of a cell in a cut's own plane is behind the cut.
                occlusion += taps == 6 && i >= 2 ? fill[i] >> 1 : fill[i];
                const auto is_open = Samples(fill[i] != 2);
                if constexpr (with_light) sum += channels[at[i].cell] & is_open;
                open -= is_open;
            }
            occlusion = __builtin_elementwise_min(occlusion, Samples(most_occlusion));
            marks |= occlusion << (20 + 3 * corner);
            corners[corner] = occlusion << 16;
            if constexpr (with_light) corners[corner] |= open == 0 ? near[0] & 0xffff : mean_light(sum, open);
        }
        store_lanes(marks | evenness(corners), &shades.marks[first]);
        if constexpr (with_light) store_lights(corners, &shades.lights[first]);
    }
}

void Shading::shade(int direction, std::size_t count, Shades& shades) const {
    const Stencil& stencil = stencils_[direction];
    if (direction < side_count)
        return has_light_ ? shade_from<4, true>(stencil, count, shades) : shade_from<4, false>(stencil, count, shades);
    return has_light_ ? shade_from<6, true>(stencil, count, shades) : shade_from<6, false>(stencil, count, shades);
}

}  // namespace chamfer::voxel
