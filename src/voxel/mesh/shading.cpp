#include "voxel/mesh/shading.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::uint16_t full = 0xaaaa;

IVec3 corner_at(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

std::uint16_t fill_of(Cell cell, const Materials& materials) {
    const auto casts = [&](MaterialId id) { return id != air && materials.traits(id).pass != Transparency::blend; };
    if (casts(cell.a()) == casts(cell.b())) return casts(cell.a()) ? full : 0;
    const IVec3 inward = half_shape(cell.rotation(), casts(cell.a()) ? Half::a : Half::b).inward;
    std::uint16_t fill = 0;
    for (int corner = 0; corner < 8; ++corner) fill |= (dot(corner_at(corner) * 2 - 1, inward) / 2 + 1) << 2 * corner;
    return fill;
}

/// Sixteen bits for each channel, so that several can be summed.
std::uint64_t spread_channels(std::uint64_t light) {
    light |= light << 24;
    return ((light & 0xff000000ff) * 0x1001) & 0x000f000f000f000f;
}

PackedLight gather_channels(std::uint64_t channels) {
    channels &= 0x000f000f000f000f;
    channels |= channels >> 12;
    return (channels & 0xff) | (channels >> 24 & 0xff00);
}

}  // namespace

bool Shade::even_along(bool u) const {
    const auto same = [&](int a, int b) {
        return light[a] == light[b] && (occlusion >> (20 + 3 * a) & 7) == (occlusion >> (20 + 3 * b) & 7);
    };
    return u ? same(0, 1) && same(3, 2) : same(0, 3) && same(1, 2);
}

Shading::Shading() {
    for (int direction = 0; direction < direction_count; ++direction) {
        const FaceFrame& frame = face_frame(direction);
        const IVec3 front = direction < side_count ? frame.toward : IVec3(0);
        fronts_[direction] = LightVolume::offset(front);
        const std::array points{frame.origin, frame.origin + frame.u, frame.origin + frame.u + frame.v,
                                frame.origin + frame.v};
        for (int i = 0; i < 4; ++i) {
            std::array<int, 8> corners{0, 1, 2, 3, 4, 5, 6, 7};
            const auto rank = [&](int corner) {
                const IVec3 from_front = points[i] - corner_at(corner) - front;
                return std::tuple(dot(corner_at(corner), frame.toward), dot(from_front, from_front), corner);
            };
            std::ranges::sort(corners, {}, rank);
            for (int tap = 0; tap < 6; ++tap)
                taps_[direction][i][tap] = {LightVolume::offset(points[i] - corner_at(corners[tap])), 2 * corners[tap]};
        }
    }
}

void Shading::add_fills(const Chunk& chunk, const IVec3& offset, const Materials& materials) {
    const IVec3 shift = offset * chunk_size;
    const CellBox part = cells_of(IVec3(0)).grown(1).moved(-shift).intersection(cells_of(IVec3(0)));
    const std::uint32_t in_part = ~0U >> (chunk_size - part.size().x) << part.min.x;
    std::vector<std::uint16_t> by_entry;
    bool all_cubes_cast = true;
    for (const Cell cell : chunk.palette()) {
        by_entry.push_back(fill_of(cell, materials));
        all_cubes_cast &= cell.empty() || cell.split() || by_entry.back() == full;
    }
    const BitPlane &cubes = chunk.cubes(), &splits = chunk.splits();
    for (int y = part.min.y; y <= part.max.y; ++y)
        for (int z = part.min.z; z <= part.max.z; ++z) {
            const int row = y * chunk_size + z, first = LightVolume::index(shift + IVec3(0, y, z));
            const std::uint32_t row_cubes = cubes[row];
            if (offset.x != 0)
                fills_[first + part.min.x] = row_cubes & in_part ? full : 0;
            else
                for (int x = 0; x < chunk_size; ++x) fills_[first + x] = row_cubes >> x & 1 ? full : 0;
            for (std::uint32_t left = (splits[row] | (all_cubes_cast ? 0 : row_cubes)) & in_part; left != 0;) {
                const int entry = chunk.entry_at(row, std::countr_zero(left));
                const std::uint32_t alike = chunk.matches(row, entry) & left;
                left &= ~alike;
                if (by_entry[entry] == full && (alike & row_cubes) != 0) continue;
                for (std::uint32_t each = alike; each != 0; each &= each - 1)
                    fills_[first + std::countr_zero(each)] = by_entry[entry];
            }
        }
}

void Shading::prepare(const Neighbourhood& around, const Materials& materials, bool occlusion,
                      const LightVolume* light) {
    occlusion_ = occlusion;
    light_ = light;
    CellBox{IVec3(-1), IVec3(1)}.each([&](const IVec3& offset) { add_fills(around.chunk(offset), offset, materials); });
}

template <int count>
Shade Shading::shade_from(int index, const std::array<Taps, 4>& corners, int front) const {
    constexpr std::array<std::uint64_t, 7> share{0, 256, 128, 85, 64, 51, 43};
    Shade shade;
    for (int corner = 0; corner < 4; ++corner) {
        const Taps& taps = corners[corner];
        std::array<int, count> fill{};
        for (int i = 0; i < count; ++i) fill[i] = fills_[index + taps[i].offset] >> taps[i].shift & 3;
        if constexpr (count == 4) fill[3] = (fill[1] & fill[2]) == 2 ? 2 : fill[3];
        int occlusion = 0;
        // Half of a cell in a cut's own plane is behind the cut.
        for (int i = 0; i < count; ++i) occlusion += count == 6 && i >= 2 ? fill[i] >> 1 : fill[i];
        if (occlusion_) shade.occlusion |= static_cast<std::uint32_t>(std::min(occlusion, 6)) << (20 + 3 * corner);
        if (!light_) continue;
        std::uint64_t sum = 0;
        int open = 0;
        for (int i = 0; i < count; ++i) {
            sum += spread_channels(fill[i] < 2 ? (*light_)[index + taps[i].offset] : 0);
            open += fill[i] < 2;
        }
        shade.light[corner] =
            open == 0 ? (*light_)[index + front] : gather_channels((sum * share[open] + 0x0080008000800080) >> 8);
    }
    return shade;
}

Shade Shading::shade(const IVec3& cell, int direction) const {
    const int index = LightVolume::index(cell);
    return direction < side_count ? shade_from<4>(index, taps_[direction], fronts_[direction])
                                  : shade_from<6>(index, taps_[direction], fronts_[direction]);
}

}  // namespace chamfer::voxel
