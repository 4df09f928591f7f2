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

    /// What a cell is after this liquid's turn.
    [[nodiscard]] Cell next(Basins& basins, const IVec3& at, const Basin& own) const {
        if (own.room == Basin::Room::none || (own.liquid != air && own.liquid != liquid)) return own.cell;
        if (own.liquid == liquid) {
            for (const Hardening& hardening : hardenings)
                for (int side = 0; side < side_count; ++side)
                    if (const Basin& beside = basins[at + side_ways[side]];
                        beside.liquid == hardening.liquid && own.opening(side, beside) != 0)
                        return own.holding(own.state == 0 ? hardening.source_becomes : hardening.becomes);
            if (own.state == 0) return own.cell;
        }
        const Basin& above = basins[at + cell_up];
        int state = above.liquid == liquid && own.opening(top_side, above) != 0 ? 1 : range + 1, sources = 0;
        for (const int side : level_sides) {
            const Basin& from = basins[at + side_ways[side]];
            if (from.liquid != liquid || (from.state + 1 >= state && from.state > 0)) continue;
            const Eighths opening = own.opening(side, from);
            const bool is_over_half = 2 * from.state < range + 1;
            if ((is_over_half ? opening : opening & eighths_on_floor(side)) == 0) continue;
            if (from.drains_into(basins[at + side_ways[side] - cell_up])) continue;
            state = from.state + 1;
            sources += from.state == 0;
        }
        if (renews && sources >= 2) {
            const Basin source{.open = own.open, .liquid = liquid};
            if (!source.drains_into(basins[at - cell_up])) state = 0;
        }
        if (state > range) return own.liquid == air ? own.cell : own.holding(air);
        return own.liquid == liquid && own.state == state ? own.cell : own.holding(liquid, state);
    }
};

Basins basins_in(const World& world, const Materials& materials) {
    return {materials, [&world](const IVec3& chunk) { return world.chunk(chunk); }};
}

void stir_liquid(const World& world, MaterialId liquid, std::span<const CellBox> changed, Agendas& agendas) {
    PaletteTest holds_it(world, [&](MaterialId id) { return id == liquid; });
    const IVec3 period = world.wrap();
    IVec3 last(INT32_MAX);
    CellSet* stirred = nullptr;
    const auto stir = [&](const IVec3& chunk, const CellBox& local) {
        if (std::exchange(last, chunk) != chunk) stirred = &agendas.open_for_work(chunk).stirred[liquid];
        stirred->add(local);
    };
    for (const auto& [min, max] : changed) {
        if (!holds_it.may_be_in(CellBox{min, max}.grown(2))) continue;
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
        Basins basins = basins_in(world, materials);
        agendas.each_with_work([&](const IVec3& chunk, Agenda& agenda) {
            if (!agenda.lives || !agenda.stirred.contains(liquid)) return;
            has_work = true;
            if (!rule) return;
            agenda.is_unsaved = true;
            agenda.stirred.extract(liquid).mapped().each(chunk, [&](const IVec3& at) {
                const Basin& own = basins[at];
                if (const Cell next = rule->next(basins, at, own); next != own.cell) changes.push_back({at, next});
            });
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
    Basins basins = basins_in(world, *materials);
    for (auto& [liquid, cells] : agenda.stirred) {
        if (!(*materials)[liquid].flow) continue;
        if (const Result<FlowRule> rule = FlowRule::of(liquid, *materials))
            cells.keep_if(chunk,
                          [&](const IVec3& at) { return rule->next(basins, at, basins[at]) != basins[at].cell; });
    }
}

}  // namespace chamfer::voxel
