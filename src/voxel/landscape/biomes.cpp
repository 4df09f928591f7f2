// Which biomes a place belongs to.
#include "voxel/landscape/relief.hpp"

namespace chamfer::voxel::land {

bool is_belt(const Biome& biome) {
    return !biome.heat && !biome.wetness && (biome.above != Biome().above || biome.below != Biome().below);
}

std::vector<Values> biome_shares(const LandscapeSettings& settings, const Places& places, const Ground& ground,
                                 float width) {
    const std::vector<Biome>& biomes = settings.biomes;
    std::vector<Values> shares(biomes.size(), places.filled(0));
    std::vector<std::size_t> belts, climates;
    for (std::size_t b = 0; b < biomes.size(); ++b) (is_belt(biomes[b]) ? belts : climates).push_back(b);
    places.each([&](std::size_t i) {
        // A border by height is crisp at the shore, and ragged high up.
        const Eight over_sea = magnitude(ground.height.eight(i) - static_cast<float>(settings.sea_level));
        const Eight height = ground.height.eight(i) + ground.wobble.eight(i) * (0.6f + 0.12f * over_sea);
        const Eight per_metre = 1 / (width * (6 + 2 * over_sea));
        const auto outside = [&](const Biome& biome) {
            return greater(static_cast<float>(biome.above) - height, height - static_cast<float>(biome.below)) *
                   per_metre;
        };
        Eight left = 1, least = std::numeric_limits<float>::max(), total = 0;
        for (const std::size_t b : belts) {
            const Eight share = left * eased(outside(biomes[b]), 0.5f, -0.5f);
            shares[b].set(i, share);
            left -= share;
        }
        for (const std::size_t b : climates) {
            const Eight heat = ground.heat.eight(i) - biomes[b].heat.value_or(0.5f);
            const Eight wetness = ground.wetness.eight(i) - biomes[b].wetness.value_or(0.5f);
            const Eight misfit =
                root(heat * heat + wetness * wetness) * (1 / width) + 2 * greater(outside(biomes[b]), 0);
            shares[b].set(i, misfit);
            least = lesser(least, misfit);
        }
        for (const std::size_t b : climates) {
            const Eight fit = greater(1 - (shares[b].eight(i) - least), 0);
            shares[b].set(i, fit * fit);
            total += fit * fit;
        }
        const Eight scale = left / total;
        for (const std::size_t b : climates) shares[b].set(i, shares[b].eight(i) * scale);
    });
    return shares;
}

std::vector<std::uint8_t> biomes_at(const LandscapeSettings& settings, const Places& places, const Ground& ground) {
    const std::vector<Values> shares = biome_shares(settings, places, ground);
    const Values patches = places.noise(noise_for(settings, "patches", 6));
    Values biomes = places.filled(0);
    places.each([&](std::size_t i) {
        Eight left = within(0.5f + 0.8f * patches.eight(i), 0.02f, 0.98f);
        Eight passed = 0;
        for (std::size_t b = 0; b + 1 < shares.size(); ++b) {
            left -= shares[b].eight(i);
            passed += either(left > 0, 1, 0);
        }
        biomes.set(i, passed);
    });
    return {biomes.begin(), biomes.end()};
}

}  // namespace chamfer::voxel::land
