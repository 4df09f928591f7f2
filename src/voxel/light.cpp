#include "voxel/light.hpp"

#include "core/simd.hpp"
#include "voxel/mesh/select.hpp"

namespace chamfer::voxel {
namespace {

// All that can light a chunk lies in a box of 64 cells a side, so a row of it is one word and a whole row of light
// spreads in a few instructions. Most layers are all sky or all rock, so the work goes by sets of layers.
constexpr int span = 64, margin = 16, rows = span * span;
struct alignas(64) BitBox : std::array<std::uint64_t, rows> {};
using Layer = std::array<std::uint64_t, span>;
using FourRows = simd::Lanes<std::uint64_t, 4>;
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

/// What a part covers of each side, as the cell before that side along its axis numbers it. The first is no part's.
using Screen = std::array<Eighths, side_count>;
const std::vector<Screen>& screens() {
    static const auto table = [] {
        std::vector<Screen> all(1);
        for (const Part& part : all_parts())
            all.push_back(
                {part.covers[0], part.hides[1], part.covers[2], part.hides[3], part.covers[4], part.hides[5]});
        return all;
    }();
    return table;
}

/// What stops light and what gives it.
struct Obstacles {
    std::shared_ptr<const Materials> materials;
    BitBox opaque;                ///< Both parts.
    BitBox partial, roofed;       ///< The cells with one opaque part, and those of them whose tops it covers.
    std::array<BitBox, 3> stops;  ///< Whether such parts keep light from passing from a cell to the next along an axis.
    /// Each such cell's part, as its place in `screens`, between two layers to spare. The other cells have 0.
    std::array<std::uint16_t, (span + 2) * rows> parts{};
    std::vector<int> partial_cells;
    LayerSet with_parts = 0;
    std::vector<Lamp> lamps;
    std::array<BitPlane, 3> scratch;
    std::vector<std::uint16_t> entry_parts;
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
        for (int y = part.min.y; y <= part.max.y; ++y)
            for (int z = part.min.z; z <= part.max.z; z += 4) {
                const auto of = [&](int i) {
                    return hn::PromoteTo(simd::tag<FourRows>,
                                         simd::load<simd::Lanes<std::uint32_t, 4>>(planes[i] + y * chunk_size + z));
                };
                simd::store(
                    hn::ShiftRight<margin>(of(0)) | hn::ShiftLeft<margin>(of(1)) | hn::ShiftLeft<span - margin>(of(2)),
                    &opaque[box_row(offset, y, z)]);
            }
    }

    void add_parts(const Chunk& chunk, const IVec3& offset) {
        const std::size_t count = list_cells_in(chunk.splits(), part_within(margin, offset), indices.data());
        if (count == 0) return;
        entry_parts.clear();
        for (const Cell cell : chunk.palette()) {
            const Half half = materials->traits(cell.a()).opaque ? Half::a : Half::b;
            entry_parts.push_back(opaque_halves(cell) == 1 ? 1 + part_number(cell.shape(), cell.rotation(), half) : 0);
        }
        const IVec3 corner = offset * chunk_size + margin;
        const Screen* of_part = screens().data();
        LayerSet layers = 0;
        read_entries(chunk, indices.data(), count, entries.data());
        for (std::size_t i = 0; i < count; ++i) {
            if (entry_parts[entries[i]] == 0) continue;
            const IVec3 at = corner + cell_of_index(indices[i]);
            parts[rows + partial_cells.emplace_back((at.y * span + at.z) * span + at.x)] = entry_parts[entries[i]];
            partial[at.y * span + at.z] |= 1ULL << at.x;
            if (of_part[entry_parts[entries[i]]][top_side] == whole_side) roofed[at.y * span + at.z] |= 1ULL << at.x;
            layers |= 1ULL << at.y;
        }
        with_parts |= layers;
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

    /// Light is stopped where the parts on both sides of a face cover all of it between them. Under the open sky it has
    /// nowhere to spread, so this is done only near the layers that it may spread into.
    void find_stops(LayerSet reached) {
        const Screen* of_part = screens().data();
        const LayerSet layers = reached | reached << 1 | reached >> 1;
        for (const int cell : std::span(partial_cells).first(layers != 0 ? partial_cells.size() : 0)) {
            const int row = cell / span;
            if (!(layers >> row / span & 1)) continue;
            const std::uint64_t bit = 1ULL << cell % span;
            const std::uint16_t* part = &parts[rows + cell];
            const Screen& own = of_part[*part];
            const auto where = [&](int eighths) { return eighths == whole_side ? bit : 0; };
            stops[0][row] |= where(own[0] | of_part[part[1]][1]) | where(own[1]) >> 1;
            stops[1][row] |= where(own[2] | of_part[part[rows]][3]);
            stops[2][row] |= where(own[4] | of_part[part[span]][5]);
            if (row >= span) stops[1][row - span] |= where(own[3]);
            if (row % span > 0) stops[2][row - 1] |= where(own[5]);
        }
        for (const int cell : partial_cells) parts[rows + cell] = 0;
        partial_cells.clear();
    }

    /// The layers that may have `stops`.
    [[nodiscard]] LayerSet with_stops() const { return with_parts | with_parts >> 1; }

    void gather(const Neighbourhood& around) {
        each_layer(with_stops(), [&](int /*y*/, int first) {
            for (BitBox* box : {&stops[0], &stops[1], &stops[2], &partial, &roofed})
                std::fill_n(&(*box)[first], span, 0);
        });
        lamps.clear();
        with_parts = 0;
        CellBox{IVec3(-1), IVec3(1)}.each([&](const IVec3& offset) {
            if (offset.x == 0) add_opaque(around, offset);
            const Chunk& chunk = around.chunk(offset);
            if (&chunk.splits() != &no_cells) add_parts(chunk, offset);
            add_lamps(chunk, offset);
        });
    }

    /// Takes the columns that a chunk's layers from `lowest` up roof over out of `open`. False once none is open.
    bool add_roof(const Chunk& chunk, const IVec3& offset, int lowest, Layer& open) {
        if (chunk.empty()) return true;
        const BitPlane& roof = select_cells(chunk, scratch[0], [&](Cell cell) { return opaque_halves(cell) > 0; },
                                            {lowest, chunk_size - 1});
        using Rows = simd::Lanes<std::uint32_t, 8>;
        std::array<std::uint32_t, chunk_size> covered;
        for (int z = 0; z < chunk_size; z += 8) {
            auto eight = simd::splat<Rows>(0);
            for (int y = lowest; y < chunk_size; ++y) eight |= simd::load<Rows>(&roof[y * chunk_size + z]);
            simd::store(eight, &covered[z]);
        }
        const CellBox part = part_within(margin, {offset.x, 0, offset.z});
        std::uint64_t any = 0;
        for (int z = part.min.z; z <= part.max.z; ++z) {
            std::uint64_t& row = open[offset.z * chunk_size + z + margin];
            row &= ~widen(covered[z], offset.x);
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

    /// Whether the sky shines straight down into all that is open of one column of chunks, within a cell of the middle.
    bool is_under_sky(const Neighbourhood& around, const IVec3& column, const Layer& open) {
        using Rows = simd::Lanes<std::uint32_t, 8>;
        const CellBox part = part_within(1, column);
        const std::uint32_t in_row = ~0U >> (chunk_size - part.size().x) << part.min.x;
        std::array<std::uint32_t, chunk_size> wanted{}, covered{};
        for (int z = part.min.z; z <= part.max.z; ++z) {
            const std::uint64_t row = ~open[column.z * chunk_size + z + margin];
            wanted[z] = in_row;
            covered[z] = column.x < 0 ? row << margin : row >> (margin + column.x * chunk_size);
        }
        auto dark = simd::splat<Rows>(0);
        for (int level = 1; level >= -1; --level) {
            const Chunk& chunk = around.chunk(column + IVec3(0, level, 0));
            const IVec2 layers(level < 0 ? chunk_size - 1 : 0, level > 0 ? margin - 1 : chunk_size - 1);
            const auto with_halves = [&](int least) -> const BitPlane& {
                return select_cells(
                    chunk, scratch[least], [&](Cell cell) { return opaque_halves(cell) >= least; }, layers);
            };
            const BitPlane &roof = with_halves(1), &full = with_halves(2);
            for (int z = part.min.z & ~7; z <= part.max.z; z += 8) {
                auto above = simd::load<Rows>(&covered[z]), shaded = simd::splat<Rows>(0);
                for (int y = layers.y; y >= layers.x; --y) {
                    if (level < 1 || y == 0) shaded |= hn::AndNot(simd::load<Rows>(&full[y * chunk_size + z]), above);
                    above |= simd::load<Rows>(&roof[y * chunk_size + z]);
                }
                simd::store(above, &covered[z]);
                dark |= shaded & simd::load<Rows>(&wanted[z]);
            }
            if (!hn::AllTrue(simd::tag<Rows>, dark == simd::splat<Rows>(0))) return false;
        }
        return true;
    }

    /// A lamp, or a part that is its own cell's roof.
    [[nodiscard]] bool breaks_daylight(Cell cell) const {
        const MaterialTraits &a = materials->traits(cell.a()), &b = materials->traits(cell.b());
        return a.light != decltype(a.light){} || b.light != decltype(b.light){} ||
               (a.opaque != b.opaque && part_of(cell, a.opaque ? Half::a : Half::b).covers[top_side] == whole_side);
    }

    bool is_in_daylight(const Neighbourhood& around, const Layer& open) {
        for (const IVec2 column : {IVec2(0, 0), {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}})
            if (!is_under_sky(around, {column.x, 0, column.y}, open)) return false;
        return std::ranges::none_of(around.chunks, [&](const ChunkPtr& chunk) {
            return std::ranges::any_of(chunk->palette(), [&](Cell cell) { return breaks_daylight(cell); });
        });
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
            if (with_parts >> y & 1)
                for (int z = 0, row = y * span; z < span; ++z, ++row) {
                    lit[row] &= ~roofed[row];
                    open[z] &= ~partial[row];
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
        constexpr auto four = simd::tag<FourRows>;
        FourRows any = hn::Zero(four);
#pragma unroll 2
        for (int z = 0; z < span; z += 4) {
            const auto at = [&](const BitBox& box, int step) {
                return simd::load<FourRows>(box.data() + first + z + step);
            };
            const auto past = [&](FourRows light, int axis, int step) {
                return has_stops ? hn::AndNot(at(stops[axis], step), light) : light;
            };
            const FourRows here = at(lit, 0);
            FourRows before = past(at(lit, -1), 2, -1), after = past(at(lit, 1), 2, 0);
            if (z == 0) before = hn::IfThenZeroElse(hn::FirstN(four, 1), before);
            if (z == span - 4) after = hn::IfThenElseZero(hn::FirstN(four, 3), after);
            const FourRows reached = hn::ShiftLeft<1>(past(here, 0, 0)) | past(hn::ShiftRight<1>(here), 0, 0) | before |
                                     after | past(at(lit, -span), 1, -span) | past(at(lit, span), 1, 0);
            const FourRows fresh = hn::AndNot(at(opaque, 0) | here, reached);
            simd::store(fresh, &spread[first + z]);
            any |= fresh;
        }
        return !hn::AllTrue(four, any == hn::Zero(four));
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
        using Cells = simd::Lanes<PackedLight, 16>;
        constexpr std::array<PackedLight, 16> bits{1,   2,   4,    8,    16,   32,   64,    128,
                                                   256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
        const auto bit_of_cell = simd::load<Cells>(bits.data());
        const bool is_sky = channel == sky_channel;
        each_layer(is_sky ? within(1) : graded, [&](int y, int first) {
            const bool is_graded = graded >> y & 1;
            PackedLight* cells = &volume[LightVolume::index({-1, y - margin, -1})];
            for (int row = first + margin - 1; row <= first + margin + chunk_size; ++row, cells += chunk_size + 2)
#pragma unroll
                for (const int x : {0, 16, 18}) {
                    const auto where = [&](const BitBox& box, int level) {
                        const auto set = simd::splat<Cells>(static_cast<PackedLight>(box[row] >> (margin - 1 + x)));
                        return hn::IfThenElseZero(hn::TestBit(set, bit_of_cell),
                                                  simd::splat<Cells>(level << 4 * channel));
                    };
                    Cells levels = is_sky ? simd::splat<Cells>(0) : simd::load<Cells>(cells + x);
                    if (!is_graded) levels |= where(lit, 15);
                    for (int bit = 0; is_graded && bit < 4; ++bit) levels |= where(level_bits[bit], 1 << bit);
                    simd::store(levels, cells + x);
                }
        });
    }

    /// `open` is the columns that the sky reaches at the top of the box.
    const LightVolume& light_all(const Neighbourhood& around, const Layer& open) {
        gather(around);
        graded = 0;
        const bool spreads = shine_down(open);
        find_stops(!lamps.empty() ? ~0ULL : spreads ? dark : 0);
        if (spreads)
            for (int level = 14; level > 0; --level) spread_once(level);
        write_levels(sky_channel);
        for (int channel = 0; channel < sky_channel; ++channel) {
            if (std::ranges::none_of(lamps, [&](const Lamp& lamp) { return lamp.levels[channel] > 0; })) continue;
            spread_lamps(channel);
            write_levels(channel);
        }
        return volume;
    }
};

const LightVolume& daylight() {
    static const LightVolume volume = [] {
        LightVolume all;
        all.fill(open_sky);
        return all;
    }();
    return volume;
}

Lighter::Lighter() : state_(std::make_unique<State>()) {}
Lighter::~Lighter() = default;

const LightVolume& Lighter::light(const World& world, const IVec3& position, const Neighbourhood& around) {
    state_->materials = world.materials();
    return state_->light_all(around, state_->open_above(world, position, around));
}

const LightVolume& Lighter::light_faces(const World& world, const IVec3& position, const Neighbourhood& around) {
    state_->materials = world.materials();
    const Layer open = state_->open_above(world, position, around);
    return state_->is_in_daylight(around, open) ? daylight() : state_->light_all(around, open);
}

}  // namespace chamfer::voxel
