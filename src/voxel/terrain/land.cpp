#include "voxel/terrain/land.hpp"

#include "core/hash.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::uint64_t first_relief_use = 1002;
constexpr float border_size = 24;

float patch_share(float noise, float coverage) {
    return glm::smoothstep(-0.25f, 0.25f, noise + (coverage - 0.5f) * 1.3f);
}

float rise_of(const Relief& relief, float share, float noise) {
    const float ridge = 1 - std::abs(noise);
    if (relief.shape == ReliefShape::smooth) return relief.height * share * noise;
    if (relief.shape == ReliefShape::ridges) return relief.height * share * share * ridge * ridge;
    return noise > 0.1f ? relief.height * share : 0;
}

Surface level_surface(const TerrainSettings& settings, float height, float noise) {
    const float whole = std::floor(height), over_sea = std::abs(height - static_cast<float>(settings.sea_level));
    return {.height = static_cast<int>(whole), .level = whole + noise * std::min(1.5f + over_sea / 8, 8.0f)};
}

bool minds_steepness(const TerrainSettings& settings) {
    return std::ranges::any_of(settings.layers, [](const GroundLayer& layer) { return layer.steeper_than > 0; });
}

/// From the heights of the plots before and after along each axis.
float steepness_between(const TerrainSettings& settings, float height, const Vec2& before, const Vec2& after) {
    // The gentler side counts, so that the brink and the foot of a cliff are as level as they look.
    return glm::length(glm::min(glm::abs(after - height), glm::abs(before - height)) /
                       static_cast<float>(settings.terrace));
}

/// Coordinates, each with one a step before and one a step after it, and few of them twice.
struct WithNeighbours {
    std::vector<int> all;
    std::vector<int> places;  ///< Of the given ones, in `all`.

    WithNeighbours(std::span<const int> given, int step) {
        for (const int coordinate : given) {
            if (all.size() < 2 || all.back() != coordinate) {
                if (all.empty() || all.back() != coordinate - step) all.push_back(coordinate - step);
                all.push_back(coordinate);
            }
            places.push_back(static_cast<int>(all.size()) - 1);
            all.push_back(coordinate + step);
        }
    }
};

}  // namespace

Noise Land::noise(std::uint64_t use, float size, int octaves) const {
    return {mix(settings.seed.value_or(0), use), size, octaves, period};
}

template <class Places>
std::vector<float> Land::in_patches(std::uint64_t use, float size, float coverage, const Places& places) const {
    if (coverage >= 1 || coverage <= 0) return std::vector<float>(places.size(), coverage);
    std::vector<float> shares = noise(use, size).over(places);
    for (float& share : shares) share = patch_share(share, coverage);
    return shares;
}

IVec2 Land::plot_of(const IVec2& at) const {
    const IVec2 wrapped(period.x > 0 ? floor_mod(at.x, period.x) : at.x,
                        period.z > 0 ? floor_mod(at.y, period.z) : at.y);
    return IVec2(floor_div(wrapped.x, settings.terrace), floor_div(wrapped.y, settings.terrace)) * settings.terrace +
           settings.terrace / 2;
}

template <class Places>
std::vector<float> Land::elevations(const Places& places) const {
    std::vector<float> heights(places.size(), settings.height);
    for (std::uint64_t use = first_relief_use; const Relief relief : settings.relief) {
        const std::vector<float> shares = in_patches(use, relief.size * 2.5f, relief.coverage, places);
        if (std::ranges::any_of(shares, [](float share) { return share != 0; })) {
            const std::vector<float> values = noise(use + 1, relief.size, relief.octaves).over(places);
            for (std::size_t i = 0; i < heights.size(); ++i) heights[i] += rise_of(relief, shares[i], values[i]);
        }
        use += 2;
    }
    return heights;
}

std::vector<Surface> Land::surfaces(const Plots& plots, std::span<const float> heights) const {
    const std::vector<float> borders = noise(1, border_size).over(plots);
    Plots beside;
    for (std::size_t i = 0; minds_steepness(settings) && i < plots.size(); ++i)
        for (const IVec2 step : {IVec2(-1, 0), IVec2(0, -1), IVec2(1, 0), IVec2(0, 1)})
            beside.push_back(plots[i] + step * settings.terrace);
    const std::vector<float> around = elevations(beside);
    std::vector<Surface> surfaces(plots.size());
    for (std::size_t i = 0; i < plots.size(); ++i) {
        surfaces[i] = level_surface(settings, heights[i], borders[i]);
        if (around.empty()) continue;
        const float* four = &around[4 * i];
        surfaces[i].steepness = steepness_between(settings, heights[i], {four[0], four[1]}, {four[2], four[3]});
    }
    return surfaces;
}

std::vector<Surface> Land::surfaces(const Grid& plots) const {
    const std::vector<float> borders = noise(1, border_size).over(plots);
    std::vector<Surface> surfaces(plots.size());
    if (!minds_steepness(settings)) {
        const std::vector<float> heights = elevations(plots);
        for (std::size_t i = 0; i < surfaces.size(); ++i) surfaces[i] = level_surface(settings, heights[i], borders[i]);
        return surfaces;
    }
    const WithNeighbours xs(plots.x, settings.terrace), zs(plots.z, settings.terrace);
    const std::vector<float> by_x = elevations(Grid{xs.all, plots.z}), by_z = elevations(Grid{plots.x, zs.all});
    const std::ptrdiff_t width = std::ssize(plots.x);
    for (std::size_t z = 0, i = 0; z < plots.z.size(); ++z)
        for (std::ptrdiff_t x = 0; x < width; ++x, ++i) {
            const float *in_x = &by_x[z * xs.all.size() + xs.places[x]], *in_z = &by_z[zs.places[z] * width + x];
            surfaces[i] = level_surface(settings, *in_x, borders[i]);
            surfaces[i].steepness =
                steepness_between(settings, *in_x, {in_x[-1], in_z[-width]}, {in_x[1], in_z[width]});
        }
    return surfaces;
}

MaterialId Land::material(const Surface& surface, int depth) const {
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const GroundLayer& layer = settings.layers[i];
        if (depth < layer.depth && surface.level >= static_cast<float>(layer.above) &&
            surface.level <= static_cast<float>(layer.below) && surface.steepness >= layer.steeper_than)
            return layers[i];
    }
    return layers.back();
}

template std::vector<float> Land::in_patches(std::uint64_t, float, float, const Grid&) const;
template std::vector<float> Land::in_patches(std::uint64_t, float, float, const Plots&) const;
template std::vector<float> Land::elevations(const Plots&) const;

}  // namespace chamfer::voxel
