#include "voxel/landscape/landscape.hpp"

#include "voxel/landscape/survey.hpp"

namespace chamfer::voxel {

struct Landscape::State {
    State(LandscapeSettings settings, Value described) : plan(std::move(settings)), description(std::move(described)) {}

    /// Calls `visit(structure, plot)`.
    void each_plot(const CellBox& box, const auto& visit) const {
        const land::Area area{{box.min.x, box.min.z}, {box.max.x, box.max.z}};
        for (const auto& town : plan.settlements.near(area))
            for (const land::Plot& plot : town->plots)
                if (plot.area.meets(area)) visit(town->kind, plot);
    }

    /// Calls `visit(places, ground, index)` for parts of a grid, so that each looks only at the rivers and buildings
    /// near it. `index(i)` is where a place of the part is in the whole.
    void each_tile(const Grid& grid, const auto& visit) const {
        static constexpr std::size_t side = 48;
        const auto part = [](const std::vector<int>& all, std::size_t first) {
            return all | std::views::drop(first) | std::views::take(side) | std::ranges::to<std::vector>();
        };
        for (std::size_t z = 0; z < grid.z.size(); z += side)
            for (std::size_t x = 0; x < grid.x.size(); x += side) {
                const land::Places places(Grid{part(grid.x, x), part(grid.z, z)});
                const std::size_t width = std::min(side, grid.x.size() - x);
                visit(places, plan.settlements.ground_at(places),
                      [&](std::size_t i) { return (z + i / width) * grid.x.size() + x + i % width; });
            }
    }

    land::Plan plan;
    Value description;
    int top = 0;
    land::Memo<land::Survey> surveys{320};
};

Landscape::Landscape(std::unique_ptr<State> state) : state_(std::move(state)) {}
Landscape::~Landscape() = default;

Result<std::shared_ptr<const Landscape>> Landscape::make(LandscapeSettings settings, const Materials& materials,
                                                         Value description) {
    auto state = std::make_unique<State>(std::move(settings), std::move(description));
    land::Plan& plan = state->plan;
    TRY(plan.prepare(materials));
    state->top = land::highest_ground(plan.settings) + std::max({plan.woods.tallest(), plan.settlements.tallest(), 3});
    if (!plan.settings.script.empty()) state->top = std::max(state->top, plan.settings.top);
    return std::shared_ptr<const Landscape>(new Landscape(std::move(state)));
}

Result<> Landscape::check_wrap(const IVec3& period) const {
    if (period == IVec3(0)) return {};
    return fail("a landscape of biomes cannot wrap, since its rivers and coasts would break at the seam",
                "leave out world.wrap, or call world.generate without 'biomes'");
}

Result<> Landscape::generate(const SampleBox& box, std::span<Cell> cells) const {
    TRY(check_wrap(box.period));
    const land::Plan& plan = state_->plan;
    const auto survey =
        state_->surveys.get({box.origin.x, box.stride, box.origin.z}, [&] { return land::survey(plan, box); });
    land::fill_ground(plan, *survey, box, cells);
    if (box.stride == 1 && box.origin.y <= survey->highest) land::add_veins(plan, box, cells);
    land::add_trees(plan, *survey, box, cells);
    for (const auto& town : survey->towns)
        for (const land::Plot& plot : town->plots) land::build(plot, box, cells);
    return {};
}

IVec2 Landscape::heights(const SampleBox& box) const {
    return {settings().bottom, state_->top + 4 * box.stride};
}

Value Landscape::description() const {
    return state_->description;
}

const LandscapeSettings& Landscape::settings() const {
    return state_->plan.settings;
}

GeneratedData Landscape::data_in(const CellBox& cells) const {
    GeneratedData data;
    state_->each_plot(cells, [&](int /*structure*/, const land::Plot& plot) {
        for (const auto& [offset, value] : plot.blueprint->data)
            if (cells.contains(plot.corner() + offset)) data.emplace_back(plot.corner() + offset, &value);
    });
    return data;
}

std::vector<PlacedBuilding> Landscape::buildings_in(const CellBox& box) const {
    std::vector<PlacedBuilding> buildings;
    state_->each_plot(box, [&](int structure, const land::Plot& plot) {
        const land::Blueprint& blueprint = *plot.blueprint;
        buildings.push_back({structure,
                             plot.building,
                             blueprint.levels[0].box().moved(plot.corner()),
                             {blueprint.front.x, 0, blueprint.front.y}});
    });
    return buildings;
}

std::vector<Locale> Landscape::locales(const Grid& columns) const {
    std::vector<Locale> found(columns.size());
    state_->each_tile(columns, [&](const land::Places& places, const land::Ground& ground, const auto& index) {
        const std::vector<std::uint8_t> biomes = land::biomes_at(settings(), places, ground);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const bool wet = state_->plan.sea != air && ground.height[i] + 0.5f < ground.water[i];
            found[index(i)] = {biomes[i], ground.height[i],
                               wet ? std::optional(land::rounded(ground.water[i])) : std::nullopt, ground.heat[i],
                               ground.wetness[i]};
        }
    });
    return found;
}

std::vector<std::vector<float>> Landscape::blend(const Grid& columns) const {
    std::vector shares(settings().biomes.size(), std::vector<float>(columns.size()));
    state_->each_tile(columns, [&](const land::Places& places, const land::Ground& ground, const auto& index) {
        const std::vector<land::Values> own = land::biome_shares(settings(), places, ground);
        for (std::size_t biome = 0; biome < shares.size(); ++biome)
            for (std::size_t i = 0; i < places.size(); ++i) shares[biome][index(i)] = own[biome][i];
    });
    return shares;
}

}  // namespace chamfer::voxel
