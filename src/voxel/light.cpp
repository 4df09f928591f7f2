#include "voxel/light.hpp"

#include "voxel/lanes.hpp"
#include "voxel/mesh/select.hpp"

namespace chamfer::voxel {
namespace {

// All that can light a chunk lies in a box of 64 cells a side, so a row of it is one word and a whole row of light
// spreads in a few instructions. Most layers are all sky or all rock, so the work goes by sets of layers.
constexpr int span = 64, margin = 16, rows = span * span;
struct alignas(64) BitBox : std::array<std::uint64_t, rows> {};
using Layer = std::array<std::uint64_t, span>;
using LayerSet = std::uint64_t;
constexpr int sky_channel = 3;

/// The layers, or the cells of a row, that are within some cells of the chunk.
constexpr std::uint64_t within(int cells) {
    return ~0ULL >> 2 * (margin - cells) << (margin - cells);
}

/// Calls `visit(y, first row)`.
void each_layer(LayerSet layers, const auto& visit) {
    for (; layers != 0; layers &= layers - 1) visit(std::countr_zero(layers), std::countr_zero(layers) * span);
}

int box_row(const IVec3& offset, int y, int z) {
    return (offset.y * chunk_size + y + margin) * span + offset.z * chunk_size + z + margin;
}

std::uint64_t widen(std::uint32_t row, int offset_x) {
    return offset_x < 0 ? row >> margin : std::uint64_t{row} << (margin + offset_x * chunk_size);
}

struct Lamp {
    int row;
    std::uint64_t cells;
    std::array<std::uint8_t, 3> levels;
};

/// What stops light and what gives it.
struct Obstacles {
    std::shared_ptr<const Materials> materials;
    BitBox opaque;  ///< Both halves.
    /// The cells with one opaque half, by the two sides that it covers. The last takes what has none, and is not read.
    std::array<BitBox, side_count + 1> shut;
    std::array<BitBox, 3> stops;  ///< Whether prisms keep light from passing from a cell to the next along an axis.
    LayerSet with_prisms = 0;
    std::vector<Lamp> lamps;
    std::array<BitPlane, 3> scratch;
    std::vector<std::array<std::uint8_t, 2>> covered_sides;
    std::array<std::uint16_t, chunk_cells + 8> indices, entries;

    [[nodiscard]] int opaque_halves(Cell cell) const {
        return int{materials->traits(cell.a()).opaque} + int{materials->traits(cell.b()).opaque};
    }

    /// From three chunks in a row along x.
    void add_opaque(const Neighbourhood& around, const IVec3& offset) {
        const CellBox part = part_within(margin, offset);
        std::array<const std::uint32_t*, 3> planes{};
        for (int i = 0; i < 3; ++i)
            planes[i] = select_cells(around.chunk(offset + IVec3(i - 1, 0, 0)), scratch[i],
                                     [&](Cell cell) { return opaque_halves(cell) == 2; }, {part.min.y, part.max.y})
                            .data();
        using Four = Lanes<std::uint64_t, 4>;
        for (int y = part.min.y; y <= part.max.y; ++y)
            for (int z = part.min.z; z <= part.max.z; z += 4) {
                const auto of = [&](int i) {
                    return __builtin_convertvector(load_lanes<Lanes<std::uint32_t, 4>>(planes[i] + y * chunk_size + z),
                                                   Four);
                };
                store_lanes(of(0) >> margin | of(1) << margin | of(2) << (span - margin),
                            &opaque[box_row(offset, y, z)]);
            }
    }

    void add_prisms(const Chunk& chunk, const IVec3& offset) {
        const std::size_t count = list_cells_in(chunk.splits(), part_within(margin, offset), indices.data());
        if (count == 0) return;
        covered_sides.assign(chunk.palette().size(), {side_count, side_count});
        for (std::size_t entry = 0; entry < covered_sides.size(); ++entry) {
            const Cell cell = chunk.palette()[entry];
            if (opaque_halves(cell) != 1) continue;
            const HalfShape& shape =
                half_shape(cell.rotation(), materials->traits(cell.a()).opaque ? Half::a : Half::b);
            for (int side = 0, found = 0; side < side_count; ++side)
                if (shape.covers[side] == whole_side) covered_sides[entry][found++] = side;
        }
        const IVec3 corner = offset * chunk_size + margin;
        LayerSet layers = 0;
        read_entries(chunk, indices.data(), count, entries.data());
        for (std::size_t i = 0; i < count; ++i) {
            const IVec3 at = corner + cell_of_index(indices[i]);
            for (const int side : covered_sides[entries[i]]) shut[side][at.y * span + at.z] |= 1ULL << at.x;
            layers |= 1ULL << at.y;
        }
        with_prisms |= layers;
    }

    void add_lamps(const Chunk& chunk, const IVec3& offset) {
        const CellBox part = part_within(margin, offset);
        for (int entry = 0; entry < std::ssize(chunk.palette()); ++entry) {
            const Cell cell = chunk.palette()[entry];
            std::array<std::uint8_t, 3> levels = materials->traits(cell.a()).light;
            for (int i = 0; i < 3; ++i) levels[i] = std::max(levels[i], materials->traits(cell.b()).light[i]);
            if ((levels[0] | levels[1] | levels[2]) == 0) continue;
            const auto only = static_cast<std::uint16_t>(entry);
            find_cells(chunk, {false, false, {&only, 1}}, {part.min.y, part.max.y}, scratch[0]);
            for (int y = part.min.y; y <= part.max.y; ++y)
                for (int z = part.min.z; z <= part.max.z; ++z)
                    if (const std::uint64_t cells = widen(scratch[0][y * chunk_size + z], offset.x))
                        lamps.push_back({box_row(offset, y, z), cells, levels});
        }
    }

    /// The next cell along the axis is `step` rows on and `shift` bits up.
    template <int axis, int step, int shift>
    void find_stops(int first) {
        const auto facing = [&](int row, int across) {
            const BitBox &up = shut[2 * (across % 3)], &down = shut[2 * (across % 3) + 1];
            return (up[row] & down[row + step] >> shift) | (down[row] & up[row + step] >> shift);
        };
        // Besides a covered side, two opaque triangles that together make a square stop light.
        for (int row = first; row < first + span; ++row)
            stops[axis][row] = shut[2 * axis][row] | shut[2 * axis + 1][row + step] >> shift |
                               (facing(row, axis + 1) & facing(row, axis + 2));
    }

    /// The layers whose `stops` have been worked out. There are none in the rest.
    [[nodiscard]] LayerSet with_stops() const { return (with_prisms | with_prisms >> 1) & ~0ULL >> 1; }

    void gather(const Neighbourhood& around) {
        each_layer(with_stops(), [&](int /*y*/, int first) {
            for (BitBox& box : stops) std::fill_n(&box[first], span, 0);
        });
        each_layer(std::exchange(with_prisms, 0), [&](int /*y*/, int first) {
            for (int side = 0; side < side_count; ++side) std::fill_n(&shut[side][first], span, 0);
        });
        lamps.clear();
        CellBox{IVec3(-1), IVec3(1)}.each([&](const IVec3& offset) {
            if (offset.x == 0) add_opaque(around, offset);
            const Chunk& chunk = around.chunk(offset);
            if (&chunk.splits() != &no_cells) add_prisms(chunk, offset);
            add_lamps(chunk, offset);
        });
        each_layer(with_stops(), [&](int /*y*/, int first) {
            find_stops<0, 0, 1>(first);
            find_stops<1, span, 0>(first);
            find_stops<2, 1, 0>(first);
        });
    }

    /// Takes the columns that a chunk's layers from `lowest` up roof over out of `open`. False once none is open.
    bool add_roof(const Chunk& chunk, const IVec3& offset, int lowest, Layer& open) {
        if (chunk.empty()) return true;
        const BitPlane& roof = select_cells(chunk, scratch[0], [&](Cell cell) { return opaque_halves(cell) > 0; },
                                            {lowest, chunk_size - 1});
        using Rows = Lanes<std::uint32_t, 8>;
        std::array<Rows, chunk_size / 8> covered{};
        for (int y = lowest; y < chunk_size; ++y)
            for (int z = 0; z < chunk_size; z += 8) covered[z / 8] |= load_lanes<Rows>(&roof[y * chunk_size + z]);
        const CellBox part = part_within(margin, {offset.x, 0, offset.z});
        std::uint64_t any = 0;
        for (int z = part.min.z; z <= part.max.z; ++z) {
            std::uint64_t& row = open[offset.z * chunk_size + z + margin];
            row &= ~widen(covered[z / 8][z % 8], offset.x);
            any |= row & widen(~0U, offset.x);
        }
        return any != 0;
    }

    Layer open_above(const World& world, const IVec3& position, const Neighbourhood& around) {
        Layer open;
        open.fill(~0ULL);
        // A world that wraps upward has no top, so its sky starts just above each chunk.
        const bool has_top = world.wrap().y == 0;
        CellBox{{-1, 1, -1}, {1, 1, 1}}.each([&](const IVec3& offset) {
            if (!add_roof(around.chunk(offset), offset, margin, open) || !has_top) return;
            const int top = world.column_extent({position.x + offset.x, position.z + offset.z}).y;
            for (int y = position.y + 2; y <= top; ++y) {
                const ChunkPtr chunk = world.chunk({position.x + offset.x, y, position.z + offset.z});
                if (!chunk->empty()) materials = world.materials();
                if (!add_roof(*chunk, offset, 0, open)) return;
            }
        });
        return open;
    }
};

}  // namespace

struct Lighter::State : Obstacles {
    BitBox lit, spread;
    /// The level of each lit cell near the chunk, in the `graded` layers. In the others, all that is lit is at 15.
    std::array<BitBox, 4> level_bits;
    LayerSet graded = 0;
    LayerSet changed = 0;  ///< By the last step.
    LayerSet dark = 0;     ///< Those with open cells that the sky does not shine straight down on.
    LightVolume volume;

    /// False if it leaves no open cell of the volume dark.
    bool shine_down(Layer open) {
        std::uint64_t dark_in_volume = 0;
        changed = dark = 0;
        for (int y = span - 1; y >= 0; --y) {
            std::uint64_t any_lit = 0, any_dark = 0;
            for (int z = 0, row = y * span; z < span; ++z, ++row) any_lit |= lit[row] = open[z] &= ~opaque[row];
            if (with_prisms >> y & 1)
                for (int z = 0, row = y * span; z < span; ++z, ++row) {
                    lit[row] &= ~shut[2][row];
                    // A prism covers two sides on different axes, so at least one is not along z.
                    open[z] = lit[row] & ~(shut[0][row] | shut[1][row] | shut[3][row]);
                }
            for (int row = y * span; row < (y + 1) * span; ++row) any_dark |= ~(lit[row] | opaque[row]);
            changed |= LayerSet{any_lit != 0} << y;
            dark |= LayerSet{any_dark != 0} << y;
            if (within(1) >> y & 1) dark_in_volume |= any_dark & within(1);
        }
        return dark_in_volume != 0;
    }

    /// Puts the cells that light reaches next into `spread`. False if there are none.
    template <bool has_stops>
    bool reach_layer(int first) {
        using Four = Lanes<std::uint64_t, 4>;
        Four any = 0;
#pragma unroll 2
        for (int z = 0; z < span; z += 4) {
            const auto at = [&](const BitBox& box, int step) { return load_lanes<Four>(&box[first + z + step]); };
            const auto passes = [&](int axis, int step) { return has_stops ? ~at(stops[axis], step) : ~Four(0); };
            const Four here = at(lit, 0);
            Four before = at(lit, -1) & passes(2, -1), after = at(lit, 1) & passes(2, 0);
            if (z == 0) before[0] = 0;
            if (z == span - 4) after[3] = 0;
            const Four reached = (here & passes(0, 0)) << 1 | (here >> 1 & passes(0, 0)) | before | after |
                                 (at(lit, -span) & passes(1, -span)) | (at(lit, span) & passes(1, 0));
            const Four fresh = reached & ~(at(opaque, 0) | here);
            store_lanes(fresh, &spread[first + z]);
            any |= fresh;
        }
        return __builtin_reduce_or(any) != 0;
    }

    /// Lights the cells of `spread` in some rows of one layer.
    template <int count>
    void light_up(int first, int level) {
        const int y = first / span;
        if (within(1) >> y & 1) {
            if (!(graded >> y & 1))
                for (BitBox& bits : level_bits) std::copy_n(&lit[y * span], span, &bits[y * span]);
            graded |= 1ULL << y;
            for (int bit = 0; bit < 4; ++bit)
                if (level >> bit & 1)
                    for (int i = 0; i < count; ++i) level_bits[bit][first + i] |= spread[first + i];
        }
        for (int i = 0; i < count; ++i) lit[first + i] |= spread[first + i];
        changed |= 1ULL << y;
    }

    /// Light of this level can only still reach the chunk from the layers that it is near enough to.
    void spread_once(int level) {
        const LayerSet near_stops = with_stops() | with_stops() << 1;
        LayerSet reached = 0;
        each_layer((changed | changed << 1 | changed >> 1) & dark & within(level), [&](int y, int first) {
            reached |= LayerSet{near_stops >> y & 1 ? reach_layer<true>(first) : reach_layer<false>(first)} << y;
        });
        changed = 0;
        each_layer(reached, [&](int /*y*/, int first) { light_up<span>(first, level); });
    }

    void spread_lamps(int channel) {
        lit.fill(0);
        graded = changed = 0;
        dark = ~0ULL;
        for (int level = 15; level > 0; --level) {
            spread_once(level);
            for (const Lamp& lamp : lamps) {
                if (lamp.levels[channel] != level) continue;
                spread[lamp.row] = lamp.cells & ~lit[lamp.row];
                light_up<1>(lamp.row, level);
            }
        }
    }

    /// The sky's come first, and replace what the volume held.
    void write_levels(int channel) {
        using Cells = Lanes<PackedLight, 16>;
        constexpr Cells bit_of_cell{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
        const bool is_sky = channel == sky_channel;
        each_layer(is_sky ? within(1) : graded, [&](int y, int first) {
            const bool is_graded = graded >> y & 1;
            PackedLight* cells = &volume[LightVolume::index({-1, y - margin, -1})];
            for (int row = first + margin - 1; row <= first + margin + chunk_size; ++row, cells += chunk_size + 2)
#pragma unroll
                for (const int x : {0, 16, 18}) {
                    const auto where = [&](const BitBox& box, int level) {
                        const Cells bits = static_cast<PackedLight>(box[row] >> (margin - 1 + x));
                        return Cells((bits & bit_of_cell) == bit_of_cell) &
                               static_cast<PackedLight>(level << 4 * channel);
                    };
                    Cells levels = is_sky ? 0 : load_lanes<Cells>(cells + x);
                    if (!is_graded) levels |= where(lit, 15);
                    for (int bit = 0; is_graded && bit < 4; ++bit) levels |= where(level_bits[bit], 1 << bit);
                    store_lanes(levels, cells + x);
                }
        });
    }
};

Lighter::Lighter() : state_(std::make_unique<State>()) {}
Lighter::~Lighter() = default;

const LightVolume& Lighter::light(const World& world, const IVec3& position, const Neighbourhood& around) {
    State& state = *state_;
    state.materials = world.materials();
    state.gather(around);
    state.graded = 0;
    if (state.shine_down(state.open_above(world, position, around)))
        for (int level = 14; level > 0; --level) state.spread_once(level);
    state.write_levels(sky_channel);
    for (int channel = 0; channel < sky_channel; ++channel) {
        if (std::ranges::none_of(state.lamps, [&](const Lamp& lamp) { return lamp.levels[channel] > 0; })) continue;
        state.spread_lamps(channel);
        state.write_levels(channel);
    }
    return state.volume;
}

}  // namespace chamfer::voxel
