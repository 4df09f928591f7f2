#include "voxel/life/flood.hpp"

#include "voxel/liquid/basins.hpp"

namespace chamfer::voxel {
namespace {

/// A `Flow` with its names looked up.
struct FlowRule {
    struct Hardening {
        MaterialId liquid, becomes, source_becomes;
    };

    MaterialId liquid = air;
    int range = 0;
    bool renews = false;
    std::vector<Hardening> hardenings;

    static Result<FlowRule> of(MaterialId id, const Materials& materials) {
        const Flow& flow = *materials[id].flow;
        FlowRule rule{id, flow.range, flow.renews};
        const auto find = [&](const std::string& name) {
            Result<MaterialId> found = materials.find(name);
            if (!found) found.error().place = fmt::format("material '{}', flow.meets", materials[id].name);
            return found;
        };
        for (const auto& [liquid, becomes, source_becomes] : flow.meets)
            rule.hardenings.push_back(
                {TRY(find(liquid)), TRY(find(becomes)), TRY(find(source_becomes.empty() ? becomes : source_becomes))});
        return rule;
    }

    /// What a cell is after this liquid's turn. `around(offset)` gives the basins of its neighbours.
    [[nodiscard]] Cell next(const Basin& own, const auto& around) const {
        if (own.room == Basin::Room::none || (own.liquid != air && own.liquid != liquid)) return own.cell;
        if (own.liquid == liquid) {
            for (const Hardening& hardening : hardenings)
                for (int side = 0; side < side_count; ++side)
                    if (const Basin& beside = around(side_ways[side]);
                        beside.liquid == hardening.liquid && own.opening(side, beside) != 0)
                        return own.holding(own.state == 0 ? hardening.source_becomes : hardening.becomes);
            if (own.state == 0) return own.cell;
        }
        const Basin& above = around(cell_up);
        int state = above.liquid == liquid && own.opening(top_side, above) != 0 ? 1 : range + 1, sources = 0;
#pragma clang loop unroll(full)
        for (const int side : level_sides) {
            const Basin& from = around(side_ways[side]);
            if (from.liquid != liquid || (from.state + 1 >= state && from.state > 0)) continue;
            const Eighths opening = own.opening(side, from);
            const bool is_over_half = 2 * from.state < range + 1;
            if ((is_over_half ? opening : opening & eighths_on_floor(side)) == 0) continue;
            if (from.drains_into(around(side_ways[side] - cell_up))) continue;
            state = from.state + 1;
            sources += from.state == 0;
        }
        if (renews && sources >= 2) {
            const Basin source{.open = own.open, .liquid = liquid};
            if (!source.drains_into(around(-cell_up))) state = 0;
        }
        if (state > range) return own.liquid == air ? own.cell : own.holding(air);
        return own.liquid == liquid && own.state == state ? own.cell : own.holding(liquid, state);
    }
};

/// The cells of a row that are empty among empty neighbours, and so have nothing to be given.
std::uint32_t cells_in_the_open(const Chunk& chunk, int row) {
    const int y = row / chunk_size, z = row % chunk_size;
    if (y == chunk_size - 1 || z == 0 || z == chunk_size - 1) return 0;
    const BitPlane &cubes = chunk.cubes(), &splits = chunk.splits();
    const auto filled = [&](int at) { return cubes[at] | splits[at]; };
    constexpr std::uint32_t ends = 0x8000'0001;
    const std::uint32_t own = filled(row);
    return ~(ends | own | own << 1 | own >> 1 | filled(row - 1) | filled(row + 1) | filled(row + chunk_size));
}

/// One liquid's turn, chunk by chunk. A cell is looked at from several sides, so its row is unpacked once.
class FloodTurn {
public:
    FloodTurn(const World& world, const Materials& materials)
        : world_(world), beyond_(materials, [&world](const IVec3& chunk) { return world.chunk(chunk); }) {}

    /// Adds those of a chunk's cells that would change, with what they become.
    void find_changes(const FlowRule& rule, const IVec3& position, const CellSet& cells, std::vector<CellAt>& changes) {
        chunk_ = world_.chunk(position);
        kinds_.clear();
        for (const Cell cell : chunk_->palette()) kinds_.push_back(basin_of(cell, beyond_.materials()));
        if (!entries_) entries_ = std::make_unique_for_overwrite<Entries>();
        is_unpacked_.fill(false);
        cells.each_row([&](int row, std::uint32_t left) {
            const int y = row / chunk_size, z = row % chunk_size;
            for (left &= ~cells_in_the_open(*chunk_, row); left != 0; left &= left - 1) {
                const int x = std::countr_zero(left);
                const Basin& own = basin_at(row, x);
                if (own.room == Basin::Room::none) continue;
                const IVec3 at = position * chunk_size + IVec3(x, y, z);
                const auto inside = [&](const IVec3& way) -> const Basin& {
                    return basin_at(row + row_of(way), x + way.x);
                };
                const auto anywhere = [&](const IVec3& way) -> const Basin& {
                    const auto outside = static_cast<unsigned>((x + way.x) | (y + way.y) | (z + way.z)) / chunk_size;
                    return outside == 0 ? inside(way) : beyond_[at + way];
                };
                const bool is_inner = std::min({x, y, z}) > 0 && std::max({x, y, z}) < chunk_size - 1;
                const Cell next = is_inner ? rule.next(own, inside) : rule.next(own, anywhere);
                if (next != own.cell) changes.push_back({at, next});
            }
        });
    }

private:
    using Entries = std::array<std::array<std::uint16_t, chunk_size>, chunk_rows>;

    const Basin& basin_at(int row, int x) {
        if (!is_unpacked_[row]) unpack(row);
        return kinds_[(*entries_)[row][x]];
    }
    [[gnu::noinline]] void unpack(int row) {
        static constexpr auto lanes = [] {
            std::array<std::uint16_t, 16> bits{};
            for (int x = 0; x < 16; ++x) bits[x] = 1 << x;
            return bits;
        }();
        std::array<std::uint16_t, chunk_size> entries{};
        for (std::uint16_t bit = 1; const BitPlane& plane : chunk_->planes()) {
            const std::uint16_t low = plane[row], high = plane[row] >> 16;
            for (int x = 0; x < 16; ++x) entries[x] |= (low & lanes[x]) != 0 ? bit : 0;
            for (int x = 0; x < 16; ++x) entries[16 + x] |= (high & lanes[x]) != 0 ? bit : 0;
            bit <<= 1;
        }
        (*entries_)[row] = entries;
        is_unpacked_[row] = true;
    }

    const World& world_;
    Basins beyond_;
    ChunkPtr chunk_;
    std::vector<Basin> kinds_;  ///< By palette entry.
    std::unique_ptr<Entries> entries_;
    std::array<bool, chunk_rows> is_unpacked_{};
};

void stir_liquid(const World& world, MaterialId liquid, std::span<const CellBox> changed, Agendas& agendas) {
    PaletteTest holds_it(world, [&](MaterialId id) { return id == liquid; });
    const IVec3 period = world.wrap();
    IVec3 last(INT32_MAX);
    CellSet* stirred = nullptr;
    const auto stirred_in = [&](const IVec3& chunk) -> CellSet& {
        if (std::exchange(last, chunk) != chunk) stirred = &agendas.open_for_work(chunk).stirred[liquid];
        return *stirred;
    };
    const auto stir = [&](const IVec3& chunk, const CellBox& local) { stirred_in(chunk).add(local); };
    for (const auto& [min, max] : changed) {
        // The common case of what follows: one cell, with all its neighbours in its chunk.
        if (const IVec3 chunk = chunk_of(min);
            min == max && chunk_of(min - 1) == chunk_of(min + 1) && holds_it.may_be_in(chunk)) {
            CellSet& cells = stirred_in(chunk);
            const int row = row_of(within_chunk(min));
            const std::uint32_t own = 1U << within_chunk(min).x;
            for (const int level : {row, row + chunk_size}) {
                cells.add_row(level, own | own << 1 | own >> 1);
                cells.add_row(level - 1, own);
                cells.add_row(level + 1, own);
            }
            cells.add_row(row - chunk_size, own);
            continue;
        }
        if (!holds_it.may_be_in(chunk_of(min)) && !holds_it.may_be_in(CellBox{min, max}.grown(2))) continue;
        // Its neighbours; and those of the cell above, which may now drain into it or no longer.
        each_chunk_part({min - IVec3(1, 0, 0), max + IVec3(1, 1, 0)}, period, stir);
        each_chunk_part({min - IVec3(0, 0, 1), max + IVec3(0, 1, 1)}, period, stir);
        each_chunk_part({min - cell_up, {max.x, min.y - 1, max.z}}, period, stir);
    }
}

Result<> flow_liquid(World& world, const Materials& materials, MaterialId liquid, Agendas& agendas) {
    const Result<FlowRule> rule = FlowRule::of(liquid, materials);
    std::vector<CellAt> changes;
    bool has_work = false;
    {
        FloodTurn turn(world, materials);
        agendas.each_with_work([&](const IVec3& chunk, Agenda& agenda) {
            if (!agenda.lives || !agenda.stirred.contains(liquid)) return;
            has_work = true;
            if (!rule) return;
            agenda.is_unsaved = true;
            turn.find_changes(*rule, chunk, agenda.stirred.extract(liquid).mapped(), changes);
        });
    }
    // Until then, what it meets may still be declared.
    if (has_work && !rule) return fail(rule.error());
    return world.apply(edit::Scatter{changes});
}

}  // namespace

void stir_liquids(const World& world, std::span<const CellBox> changed, Agendas& agendas) {
    const std::shared_ptr<const Materials> materials = world.materials();
    for (const MaterialId liquid : materials->flowing()) stir_liquid(world, liquid, changed, agendas);
}

Result<> flow_liquids(World& world, WorldStep now, Agendas& agendas) {
    const std::shared_ptr<const Materials> materials = world.materials();
    for (const MaterialId liquid : materials->flowing())
        if (now % std::max(std::lround((*materials)[liquid].flow->delay_s * steps_per_second), 1L) == 0)
            TRY(flow_liquid(world, *materials, liquid, agendas));
    return {};
}

void settle_liquids(const World& world, const IVec3& chunk, Agenda& agenda) {
    const std::shared_ptr<const Materials> materials = world.materials();
    FloodTurn turn(world, *materials);
    for (auto& [liquid, cells] : agenda.stirred) {
        if (!(*materials)[liquid].flow) continue;
        const Result<FlowRule> rule = FlowRule::of(liquid, *materials);
        if (!rule) continue;
        std::vector<CellAt> changes;
        turn.find_changes(*rule, chunk, std::exchange(cells, {}), changes);
        for (const CellAt& change : changes) cells.add({within_chunk(change.position), within_chunk(change.position)});
    }
}

}  // namespace chamfer::voxel
