#include "voxel/terrain/planting.hpp"

#include "core/hash.hpp"

namespace chamfer::voxel {
namespace {

/// Squares along one axis, which repeat if the world does.
struct Squares {
    Squares(int spacing, int period)
        : count(period > 0 ? std::max(1, period / spacing) : 0),
          span(count > 0 ? period : spacing),
          parts(std::max(count, 1)) {}

    [[nodiscard]] int holding(int coordinate) const {
        return static_cast<int>(std::floor(1.0 * coordinate * parts / span));
    }
    [[nodiscard]] int name(int square) const { return count > 0 ? floor_mod(square, count) : square; }
    /// Somewhere in the middle two thirds, so that neighbours keep apart.
    [[nodiscard]] int spot(int square, float share) const {
        return floor_div(square, parts) * span +
               static_cast<int>((floor_mod(square, parts) + 0.17 + 0.66 * share) * span / parts);
    }

    int count, span, parts;
};

/// Places where something may yet stand. The cheaper tests come first, and each is made for all of them at once.
struct Candidates {
    std::vector<std::uint64_t> hashes;
    Plots spots, plots;
    std::vector<float> elevations;

    [[nodiscard]] int ground(std::size_t i) const { return static_cast<int>(std::floor(elevations[i])); }

    void keep(const auto& suits) {
        elevations.resize(plots.size());
        std::size_t kept = 0;
        for (std::size_t i = 0; i < plots.size(); ++i) {
            if (!suits(i)) continue;
            std::tie(hashes[kept], spots[kept], plots[kept], elevations[kept]) =
                std::tie(hashes[i], spots[i], plots[i], elevations[i]);
            ++kept;
        }
        hashes.resize(kept);
        spots.resize(kept);
        plots.resize(kept);
        elevations.resize(kept);
    }
};

Candidates by_chance(const Land& land, const Planting& planting, std::uint64_t use, const SampleBox& box) {
    const Squares along_x(planting.scatter.spacing, box.period.x), along_z(planting.scatter.spacing, box.period.z);
    const CellBox near =
        CellBox{box.origin, box.origin + chunk_size * box.stride}.grown(planting.reach + 2 * box.stride);
    const CellBox squares{{along_x.holding(near.min.x), 0, along_z.holding(near.min.z)},
                          {along_x.holding(near.max.x), 0, along_z.holding(near.max.z)}};
    const std::uint64_t seed = mix(land.settings.seed.value_or(0), use);
    Candidates found;
    squares.each([&](const IVec3& square) {
        const std::uint64_t hash = mix(mix(seed, along_x.name(square.x)), along_z.name(square.z));
        if (unit_random(hash) >= planting.scatter.chance) return;
        found.hashes.push_back(hash);
        found.spots.emplace_back(along_x.spot(square.x, unit_random(mix(hash, 1))),
                                 along_z.spot(square.z, unit_random(mix(hash, 2))));
        found.plots.push_back(land.plot_of(found.spots.back()));
    });
    return found;
}

}  // namespace

void find_plants(const Land& land, const Planting& planting, std::size_t kind, const SampleBox& box,
                 std::vector<Plant>& plants) {
    const Scatter& scatter = planting.scatter;
    const std::uint64_t use = 100 + kind;
    Candidates found = by_chance(land, planting, use, box);
    const std::vector<float> shares = land.in_patches(use, 110, scatter.coverage, found.plots);
    found.keep([&](std::size_t i) { return unit_random(found.hashes[i]) < scatter.chance * shares[i]; });

    found.elevations = land.elevations(found.plots);
    const std::vector<float> in_entrances = land.in_entrances(found.plots);
    found.keep([&](std::size_t i) {
        const int ground = found.ground(i);
        const bool is_too_wet = planting.on.empty() && land.sea != air && ground < land.settings.sea_level;
        return !is_too_wet && ground >= scatter.above && ground <= scatter.below && ground > land.settings.bottom &&
               !land.lets_caves_out(ground, in_entrances[i]);
    });
    if (!planting.on.empty()) {
        const std::vector<Surface> surfaces = land.surfaces(found.plots, found.elevations);
        found.keep([&](std::size_t i) { return std::ranges::contains(planting.on, land.material(surfaces[i], 0)); });
    }
    for (std::size_t i = 0; i < found.spots.size(); ++i)
        plants.push_back({&planting,
                          &planting.stamps[found.hashes[i] % planting.stamps.size()][box.level()],
                          {found.spots[i].x, found.ground(i) - planting.sink + box.stride / 2, found.spots[i].y}});
}

}  // namespace chamfer::voxel
