#include "voxel/light.hpp"

#include "voxel/mesh/select.hpp"

namespace chamfer::voxel {
namespace {

// All that can light a chunk lies in a box of 64 cells a side, so a row of it is one word and a whole row of light
// spreads in a few instructions.
constexpr int span = 64, margin = 16, rows = span * span;
using BitBox = std::array<std::uint64_t, rows>;
using Layer = std::array<std::uint64_t, span>;

/// The part of a neighbouring chunk that lies in the box, in its own cells.
CellBox part_in_box(const IVec3& offset) {
    return CellBox{IVec3(-margin), IVec3(span - margin - 1)}
        .moved(-offset * chunk_size)
        .intersection(cells_of(IVec3(0)));
}

int box_row(const IVec3& offset, int y, int z) {
    return (offset.y * chunk_size + y + margin) * span + offset.z * chunk_size + z + margin;
}

std::uint64_t widen(std::uint32_t row, int offset_x) {
    return offset_x < 0 ? row >> margin : std::uint64_t{row} << (margin + offset_x * chunk_size);
}

void add_to_box(const BitPlane& plane, const IVec3& offset, BitBox& field) {
    const CellBox part = part_in_box(offset);
    for (int y = part.min.y; y <= part.max.y; ++y)
        for (int z = part.min.z; z <= part.max.z; ++z)
            field[box_row(offset, y, z)] |= widen(plane[y * chunk_size + z], offset.x);
}

struct Lamp {
    int row;
    std::uint64_t cells;
    std::array<std::uint8_t, 3> levels;
};

}  // namespace

struct Lighter::State {
    std::shared_ptr<const Materials> materials;
    BitBox opaque;                        ///< Both halves.
    std::array<BitBox, side_count> shut;  ///< The cells with one opaque half, by the two sides that it covers.
    std::array<BitBox, 3> passes;         ///< Whether light passes from a cell to the next along an axis.
    BitBox lit, spread;
    std::array<BitBox, 4> level_bits;
    std::vector<Lamp> lamps;
    BitPlane scratch;
    LightVolume volume;

    [[nodiscard]] int opaque_halves(Cell cell) const {
        return int{materials->traits(cell.a()).opaque} + int{materials->traits(cell.b()).opaque};
    }

    void add_prisms(const Chunk& chunk, const IVec3& offset) {
        std::vector<unsigned> covered(chunk.palette().size());
        for (std::size_t entry = 0; entry < covered.size(); ++entry) {
            const Cell cell = chunk.palette()[entry];
            if (opaque_halves(cell) != 1) continue;
            const HalfShape& shape =
                half_shape(cell.rotation(), materials->traits(cell.a()).opaque ? Half::a : Half::b);
            for (int side = 0; side < side_count; ++side)
                covered[entry] |= unsigned{shape.covers[side] == whole_side} << side;
        }
        const CellBox part = part_in_box(offset);
        const BitPlane& splits = chunk.splits();
        const std::uint32_t in_box = ~0U >> (chunk_size - part.size().x) << part.min.x;
        for (int y = part.min.y; y <= part.max.y; ++y)
            for (int z = part.min.z; z <= part.max.z; ++z)
                for (std::uint32_t left = splits[y * chunk_size + z] & in_box; left != 0; left &= left - 1)
                    for (unsigned sides = covered[chunk.entry_at(y * chunk_size + z, std::countr_zero(left))];
                         sides != 0; sides &= sides - 1)
                        shut[std::countr_zero(sides)][box_row(offset, y, z)] |= widen(left & -left, offset.x);
    }

    void add_lamps(const Chunk& chunk, const IVec3& offset) {
        const CellBox part = part_in_box(offset);
        for (int entry = 0; entry < std::ssize(chunk.palette()); ++entry) {
            const Cell cell = chunk.palette()[entry];
            std::array<std::uint8_t, 3> levels = materials->traits(cell.a()).light;
            for (int i = 0; i < 3; ++i) levels[i] = std::max(levels[i], materials->traits(cell.b()).light[i]);
            if (levels == decltype(levels){}) continue;
            for (int y = part.min.y; y <= part.max.y; ++y)
                for (int z = part.min.z; z <= part.max.z; ++z)
                    if (const std::uint64_t cells = widen(chunk.matches(y * chunk_size + z, entry), offset.x))
                        lamps.push_back({box_row(offset, y, z), cells, levels});
        }
    }

    void gather(const Neighbourhood& around) {
        opaque.fill(0);
        for (BitBox& field : shut) field.fill(0);
        lamps.clear();
        CellBox{IVec3(-1), IVec3(1)}.each([&](const IVec3& offset) {
            const Chunk& chunk = around.chunk(offset);
            if (chunk.empty()) return;
            add_to_box(select_cells(chunk, scratch, [&](Cell cell) { return opaque_halves(cell) == 2; }), offset,
                       opaque);
            if (std::ranges::any_of(chunk.palette(), &Cell::split)) add_prisms(chunk, offset);
            add_lamps(chunk, offset);
        });
    }

    /// The next cell along the axis is `step` rows on and `shift` bits up.
    void find_passes(int axis, int step, int shift) {
        const auto facing = [&](int row, int across) {
            const BitBox &up = shut[2 * (across % 3)], &down = shut[2 * (across % 3) + 1];
            return (up[row] & down[row + step] >> shift) | (down[row] & up[row + step] >> shift);
        };
        // Besides a covered side, two opaque triangles that together make a square stop light.
        for (int row = 0; row < rows - span; ++row)
            passes[axis][row] = ~(shut[2 * axis][row] | shut[2 * axis + 1][row + step] >> shift |
                                  (facing(row, axis + 1) & facing(row, axis + 2)));
        if (axis == 2)
            for (int row = span - 1; row < rows; row += span) passes[axis][row] = 0;
    }

    /// Takes the columns that a chunk's layers from `lowest` up roof over out of `open`. False once none is open.
    bool add_roof(const Chunk& chunk, const IVec3& offset, int lowest, Layer& open) {
        const BitPlane& roof = select_cells(chunk, scratch, [&](Cell cell) { return opaque_halves(cell) > 0; });
        const CellBox part = part_in_box({offset.x, 0, offset.z});
        std::uint64_t any = 0;
        for (int z = part.min.z; z <= part.max.z; ++z) {
            std::uint32_t covered = 0;
            for (int y = lowest; y < chunk_size; ++y) covered |= roof[y * chunk_size + z];
            std::uint64_t& row = open[offset.z * chunk_size + z + margin];
            row &= ~widen(covered, offset.x);
            any |= row & widen(~0U, offset.x);
        }
        return any != 0;
    }

    Layer open_above(const World& world, const IVec3& position, const Neighbourhood& around) {
        Layer open;
        open.fill(~0ULL);
        CellBox{{-1, 1, -1}, {1, 1, 1}}.each([&](const IVec3& offset) {
            // A world that wraps upward has no top, so its sky starts just above each chunk.
            const int top =
                world.wrap().y > 0 ? position.y : world.column_extent({position.x + offset.x, position.z + offset.z}).y;
            bool any = add_roof(around.chunk(offset), offset, margin, open);
            for (int y = position.y + 2; any && y <= top; ++y) {
                const ChunkPtr chunk = world.chunk({position.x + offset.x, y, position.z + offset.z});
                materials = world.materials();
                if (!chunk->empty()) any = add_roof(*chunk, offset, 0, open);
            }
        });
        return open;
    }

    bool shine_down(Layer open) {
        std::uint64_t any = 0;
        for (int y = span - 1; y >= 0; --y)
            for (int z = 0; z < span; ++z) {
                const int row = y * span + z;
                any |= lit[row] = open[z] & ~opaque[row] & ~shut[2][row];
                // A prism covers two sides on different axes, so at least one is not along z.
                open[z] = lit[row] & ~(shut[0][row] | shut[1][row] | shut[3][row]);
            }
        return any != 0;
    }

    /// Light of this level can only still reach the chunk from the layers that it is near enough to.
    bool spread_once(int level) {
        const int first = (margin - level) * span, end = std::min((span - margin + level) * span, rows - span);
        const auto& [along_x, along_y, along_z] = passes;
        std::uint64_t any = 0;
        for (int row = first; row < end; ++row) {
            const std::uint64_t reached = (lit[row] & along_x[row]) << 1 | (lit[row] >> 1 & along_x[row]) |
                                          (lit[row - span] & along_y[row - span]) | (lit[row + span] & along_y[row]) |
                                          (lit[row - 1] & along_z[row - 1]) | (lit[row + 1] & along_z[row]);
            any |= spread[row] = reached & ~opaque[row] & ~lit[row];
        }
        for (int row = first; row < end; ++row) lit[row] |= spread[row];
        return any != 0;
    }

    /// Spreads what is `lit` at level 15 and the lamps of a channel (3 for none), and adds the levels to the volume.
    void flood(int channel) {
        constexpr int first = (margin - 1) * span, end = (span - margin + 1) * span;
        for (BitBox& bits : level_bits) std::fill(&bits[first], &bits[end], 0);
        spread = lit;
        for (int level = 15; level > 0; --level) {
            if (level < 15 && !spread_once(level) && channel == 3) break;
            for (const Lamp& lamp : lamps) {
                if (channel == 3 || lamp.levels[channel] != level) continue;
                spread[lamp.row] |= lamp.cells & ~lit[lamp.row];
                lit[lamp.row] |= lamp.cells;
            }
            for (int bit = 0; bit < 4; ++bit)
                if (level >> bit & 1)
                    for (int row = first; row < end; ++row) level_bits[bit][row] |= spread[row];
        }
        write_levels(4 * channel);
    }

    void write_levels(int shift) {
        for (int y = -1; y <= chunk_size; ++y)
            for (int z = -1; z <= chunk_size; ++z) {
                const int row = box_row(IVec3(0), y, z);
                if (lit[row] == 0) continue;
                PackedLight* cells = &volume[LightVolume::index({-1, y, z})];
                for (int x = 0; x < 36; x += 4) {
                    // Multiplying puts four bits of a row into four 16-bit cells.
                    std::uint64_t four = 0, old = 0;
                    const std::uint64_t wanted = x < 32 ? 15 : 12;
                    const int from = std::min(x, 30);
                    for (int bit = 0; bit < 4; ++bit)
                        four |=
                            ((level_bits[bit][row] >> (margin - 1 + from) & wanted) * 0x200040008001 & 0x1000100010001)
                            << bit;
                    std::memcpy(&old, cells + from, sizeof old);
                    old |= four << shift;
                    std::memcpy(cells + from, &old, sizeof old);
                }
            }
    }
};

Lighter::Lighter() : state_(std::make_unique<State>()) {}
Lighter::~Lighter() = default;

const LightVolume& Lighter::light(const World& world, const IVec3& position, const Neighbourhood& around) {
    State& state = *state_;
    state.materials = world.materials();
    state.volume.fill(0);
    state.gather(around);
    state.find_passes(0, 0, 1);
    state.find_passes(1, span, 0);
    state.find_passes(2, 1, 0);
    if (state.shine_down(state.open_above(world, position, around))) state.flood(3);
    for (int channel = 0; channel < 3; ++channel) {
        if (std::ranges::none_of(state.lamps, [&](const Lamp& lamp) { return lamp.levels[channel] > 0; })) continue;
        state.lit.fill(0);
        state.flood(channel);
    }
    return state.volume;
}

}  // namespace chamfer::voxel
