#include "voxel/landscape/survey.hpp"

namespace chamfer::voxel::land {
namespace {

/// Cliffs begin to be undercut at this slope, which is over that of any tree's ground. Rock is only taken away, and
/// none under a crest, since what was added over one would float.
constexpr float undercut_slope = 1.15f, max_undercut = 44;

Places corners_of(const SampleBox& box) {
    Grid grid;
    for (int i = 0; i < span; ++i) {
        grid.x.push_back(box.origin.x + (i - rim) * box.stride);
        grid.z.push_back(box.origin.z + (i - rim) * box.stride);
    }
    return Places(std::move(grid));
}

class Surveyor {
public:
    Surveyor(const Plan& plan, const SampleBox& box, Survey& survey)
        : plan_(plan),
          settings_(plan.settings),
          box_(box),
          survey_(survey),
          per_metre_(1 / static_cast<float>(box.stride)),
          places_(corners_of(box)),
          ground_(plan.settlements.ground_at(places_, box.stride)),
          biomes_(biomes_at(settings_, places_, ground_)) {}

    void run() {
        round_heights();
        if (box_.level() >= tree_levels) raise_canopy();
        shape_rock();
        survey_.highest = static_cast<int>(std::floor(survey_.rock.highest)) + mended_rise;
        survey_.stone.fill(std::numeric_limits<std::int16_t>::max());
        for (int z = 0; z < chunk_size; ++z)
            for (int x = 0; x < chunk_size; ++x) {
                const Column& column = survey_.columns[z * chunk_size + x] = column_at((z + rim) * span + x + rim);
                survey_.stone[z] = std::min(survey_.stone[z], column.stone);
                survey_.water = std::max<int>(survey_.water, column.water);
            }
        survey_.highest = std::max(survey_.highest, survey_.water);
    }

private:
    static constexpr int mended_rise = 2;

    void round_heights() {
        for (int i = 0; i < span * span; ++i) {
            float& height = survey_.rock.height[i] = ground_.height[i] * per_metre_ + 0.5f;
            const bool wet = ground_.height[i] + 0.5f < ground_.water[i];
            const int level = rounded(ground_.water[i] * per_metre_);
            // From afar, shallow water is still water.
            if (wet && box_.stride > 1) height = lesser(height, static_cast<float>(level) - 0.5f);
            heights_[i] = static_cast<int>(std::floor(height));
            water_[i] = wet ? level : Column::dry;
        }
    }

    /// How much the ground rises a metre, across the cell from a corner.
    [[nodiscard]] float slope_across(int i) const {
        const float* near = &ground_.height[i];
        const float x = near[1] - near[0] + near[span + 1] - near[span];
        const float z = near[span] - near[0] + near[span + 1] - near[1];
        return std::sqrt(x * x + z * z) * (per_metre_ / 2);
    }

    /// Coarse samples pass over the crags, and so find the land gentler than it is.
    [[nodiscard]] float true_slope(int i) const {
        return slope_across(i) * (1 + 0.012f * static_cast<float>(box_.stride - 1));
    }

    void raise_canopy() {
        canopy_ = plan_.woods.canopy_at(places_, ground_, biomes_);
        for (int i = 0; i < span * (span - 1) - 1; ++i)
            if (true_slope(i) > Woods::steepest) canopy_[i] = air;
        if (box_.level() > tree_levels) return;
        for (int i = span + 1; i < span * span; ++i)
            if (canopy_[i] != air && canopy_[i - 1] != air && canopy_[i - span] != air && canopy_[i - span - 1] != air)
                survey_.rock.height[i] += 1;
    }

    void shape_rock() {
        RockTop& rock = survey_.rock;
        rock.undercut.fill(0);
        rock.roof.fill(static_cast<float>(settings_.bottom));
        const Values mouths = box_.stride == 1 ? cave_mouths_at(settings_, places_, ground_) : places_.filled(0);
        for (int z = 1; box_.stride <= 2 && z < span - 1; ++z)
            for (const int x : {1, 9, 17, 25, span - 9}) {
                const int i = z * span + x;
                const auto height = [&](int off) { return ground_.height.eight(i + off); };
                Eight low = height(0);
                for (const int off : {-span - 1, -span, -span + 1, -1, 1, span - 1, span, span + 1})
                    low = lesser(low, height(off));
                // Neither a cave nor a ledge touches a cell that holds water.
                const Eight dryness = greater(low - ground_.water.eight(i) - 3, 0);
                const Eight dx = height(1) - height(-1), dz = height(span) - height(-span);
                const Eight slope = root(dx * dx + dz * dz) * (per_metre_ / 2);
                const Eight undercut = within((slope - undercut_slope) * 18, 0, lesser(dryness, max_undercut));
                (undercut * eased(ground_.to_plot.eight(i), 4, 12) * per_metre_).store(&rock.undercut[i]);
                (low - 4 + 12 * lesser(mouths.eight(i), dryness * 0.25f)).store(&rock.roof[i]);
            }
        Eight lowest = rock.height[0], highest = lowest, roof = rock.roof[0], undercut = 0;
        for (int i = 0; i < span * span; i += 8) {
            const auto height = Eight::load(&rock.height[i]), own_undercut = Eight::load(&rock.undercut[i]);
            lowest = lesser(lowest, height - own_undercut);
            highest = greater(highest, height);
            roof = greater(roof, Eight::load(&rock.roof[i]));
            undercut = greater(undercut, own_undercut);
        }
        rock.lowest = lowest.least() - 1;
        rock.highest = highest.most() + 1;
        rock.highest_roof = roof.most();
        rock.is_undercut = undercut.most() > 0;
    }

    MaterialId plant_at(int i) {
        const Biome& biome = settings_.biomes[biomes_[i]];
        float roll = Dice(plant_seed_, places_[i]).share();
        for (std::size_t kind = 0; kind < biome.plants.size(); ++kind) {
            const PlantKind& plant = biome.plants[kind];
            float chance = plant.chance;
            if (plant.coverage < 1) {
                if (patches_.size() <= kind) patches_.resize(kind + 1);
                if (patches_[kind].empty()) patches_[kind] = places_.noise({mix(plant_seed_, kind), 30});
                chance *= eased(patches_[kind][i] - noise_above(plant.coverage), -0.1f, 0.1f);
            }
            roll -= chance;
            if (roll < 0) return plan_.countries[biomes_[i]].plants[kind];
        }
        return air;
    }

    Column column_at(int i) {
        const auto [low, high] =
            std::minmax({heights_[i], heights_[i + 1], heights_[i + span], heights_[i + span + 1]});
        const int water = std::max({water_[i], water_[i + 1], water_[i + span], water_[i + span + 1]});
        const Country& country = plan_.countries[biomes_[i]];
        const bool steep = true_slope(i) + 0.25f * ground_.wobble[i] > settings_.biomes[biomes_[i]].cliff_slope &&
                           ground_.to_plot[i] > 2;
        const bool floor_shows = low == high || settings_.corners == SlopeCorners::facets || box_.stride > 1;
        const int top = floor_shows ? low - 1 : low;
        // From afar, the bank of a river is all that its cell shows.
        const bool sunk = box_.stride == 1 ? water != Column::dry : high < water;
        const Covering& covering = steep ? country.steep : sunk ? country.wet : country.dry;
        const int depth = (static_cast<int>(covering.layers.size()) + box_.stride - 1) >> box_.level();
        Column column{&covering, static_cast<std::int16_t>(top),
                      static_cast<std::int16_t>(depth > 0 ? top - depth : std::numeric_limits<std::int16_t>::max()),
                      static_cast<std::int16_t>(water)};
        if (!canopy_.empty() && water == Column::dry) column.surface = canopy_[i];
        if (&covering == &country.dry && ground_.path[i] != air) column.surface = ground_.path[i];
        if (column.surface != air) column.stone = static_cast<std::int16_t>(std::min<int>(column.stone, top - 1));
        if (box_.stride == 1 && low == high && &covering == &country.dry && column.surface == air &&
            ground_.to_plot[i] > 0)
            column.plant = plant_at(i);
        return column;
    }

    const Plan& plan_;
    const LandscapeSettings& settings_;
    const SampleBox& box_;
    Survey& survey_;
    float per_metre_;
    Places places_;
    Ground ground_;
    std::vector<std::uint8_t> biomes_;
    std::array<int, span * span> heights_{}, water_{};
    std::vector<MaterialId> canopy_;
    std::uint64_t plant_seed_ = seed_for(settings_, "plants");
    std::vector<Values> patches_;
};

}  // namespace

Survey survey(const Plan& plan, const SampleBox& box) {
    Survey found;
    Surveyor(plan, box, found).run();
    if (box.level() < tree_levels) found.trees = plan.woods.trees_in(box);
    const IVec2 origin(box.origin.x, box.origin.z);
    found.towns = plan.settlements.near({origin, origin + chunk_size * box.stride}, box.stride);
    return found;
}

}  // namespace chamfer::voxel::land
