#include "voxel/landscape/relief.hpp"

namespace chamfer::voxel::land {
namespace {

constexpr float plain_height = 20, berm_height = 2, bluff_height = 17, ledge_height = 34;

/// Sharp crests from 0 to 1. Finer ones show only on the coarser, which keeps the valleys smooth.
Values crests_at(const LandscapeSettings& settings, const Places& places) {
    Values sum = places.filled(0), strength = places.filled(1);
    Noise noise = noise_for(settings, "crests", 160 + 1.1f * settings.mountains);
    for (const float share : {0.56f, 0.25f, 0.11f, 0.05f, 0.022f, 0.008f}) {
        const Values values = places.noise(noise);
        places.each([&](std::size_t i) {
            const Eight value = values.eight(i), crest = greater(1.03f - 1.35f * root(value * value + 0.0006f), 0);
            const Eight part = crest * crest * strength.eight(i);
            sum.set(i, sum.eight(i) + share * part);
            strength.set(i, lesser(0.25f + 1.3f * part, 1));
        });
        noise = {mix(noise.seed), noise.size * 0.47f};
    }
    return sum;
}

void add_mountains(const LandscapeSettings& settings, const Places& places, const Values& range, Values& height) {
    if (std::ranges::max(range) == 0) return;
    const Values crests = crests_at(settings, places), crags = places.noise(noise_for(settings, "crags", 170, 2));
    const Values summits = places.noise(noise_for(settings, "summits", 80 + settings.mountains));
    places.each([&](std::size_t i) {
        // Without passes and summits, a crest would be level.
        const Eight along = 0.5f + 0.5f * eased(summits.eight(i), -0.7f, 0.7f);
        const Eight rise = settings.mountains * range.eight(i) * (0.06f + 0.94f * crests.eight(i) * along);
        // In patches, the slope is gathered into walls with shelves between them.
        const Eight past = fraction(rise * (1 / ledge_height) + crags.eight(i));
        const Eight walls = (eased(past, 0.25f, 0.75f) - past) * ledge_height * eased(crags.eight(i), -0.05f, 0.35f);
        height.set(i, height.eight(i) + rise + 0.6f * walls * eased(rise, 10, 50));
    });
}

}  // namespace

std::uint64_t seed_for(const LandscapeSettings& settings, std::string_view purpose) {
    return mix(settings.seed.value_or(0), hash_text(purpose));
}

Noise noise_for(const LandscapeSettings& settings, std::string_view purpose, float size, int octaves) {
    return {seed_for(settings, purpose), size, octaves};
}

Outline outline_at(const LandscapeSettings& settings, const Places& places) {
    Outline outline{places.noise(noise_for(settings, "continents", settings.size, 2)),
                    places.noise(noise_for(settings, "coasts", settings.size / 5, 4)),
                    places.noise(noise_for(settings, "ranges", settings.size * 1.5f))};
    const float shore = noise_above(settings.land), has_mountains = settings.mountains > 0 ? 1 : 0;
    places.each([&](std::size_t i) {
        const Eight broad = outline.broad.eight(i) - shore, bays = outline.inland.eight(i);
        outline.broad.set(i, broad);
        outline.inland.set(i, broad + 0.17f * bays);
        // Ranges are long, since they follow the lines where a noise is zero.
        const Eight from_spine = magnitude(outline.range.eight(i) + 0.04f * bays);
        outline.range.set(i,
                          has_mountains * eased(from_spine, 0.24f, -0.02f) * eased(broad + 0.08f * bays, 0.04f, 0.42f));
    });
    return outline;
}

Ground relief_at(const LandscapeSettings& settings, const Places& places) {
    const auto sea = static_cast<float>(settings.sea_level);
    const Outline outline = outline_at(settings, places);
    Ground ground{.height = places.filled(0),
                  .water = places.filled(sea),
                  .heat = places.noise(noise_for(settings, "heat", settings.climate_size, 3)),
                  .wetness = places.noise(noise_for(settings, "wetness", settings.climate_size * 0.7f, 3)),
                  .wobble = places.noise(noise_for(settings, "wobble", 26, 2)),
                  .to_river = places.filled(far_off),
                  .to_plot = places.filled(far_off),
                  .to_path = places.filled(far_off),
                  .path = std::vector<MaterialId>(outline.range.size())};
    const Values bluffs = places.noise(noise_for(settings, "bluffs", 380));
    places.each([&](std::size_t i) {
        const Eight inland = outline.inland.eight(i), wobble = ground.wobble.eight(i), away = magnitude(inland);
        const Eight slope = inland * either(inland < 0, 44 / (away + 0.55f), plain_height / (away + 0.38f));
        const Eight bluff = eased(bluffs.eight(i), 0.1f, 0.45f) * eased(inland + 0.006f * wobble, 0.004f, 0.016f);
        const Eight berm = berm_height * inland / (away + 0.012f);
        ground.height.set(i, sea + slope + berm + bluff_height * bluff + 0.5f * wobble);
    });
    add_mountains(settings, places, outline.range, ground.height);
    places.each([&](std::size_t i) {
        const Eight wobble = 0.012f * ground.wobble.eight(i),
                    chill = 0.003f * greater(ground.height.eight(i) - sea - 30, 0);
        ground.heat.set(i, within(0.5f + 0.7f * ground.heat.eight(i) + wobble - chill, 0, 1));
        ground.wetness.set(i, within(0.5f + 0.7f * ground.wetness.eight(i) - wobble, 0, 1));
    });

    const std::vector<Values> shares = biome_shares(settings, places, ground, 0.2f);
    const Values hills = places.noise(noise_for(settings, "hills", 130, 3)),
                 hummocks = places.noise(noise_for(settings, "hummocks", 5));
    places.each([&](std::size_t i) {
        Eight height = 0;
        for (std::size_t biome = 0; biome < shares.size(); ++biome)
            height += shares[biome].eight(i) * settings.biomes[biome].hills;
        const Eight swell = 0.5f + 0.5f * hills.eight(i);
        const Eight ashore = eased(outline.inland.eight(i), 0.01f, 0.16f);
        // Without hummocks, the steps of a gentle hill would run as evenly as terraces.
        const Eight rough = lesser(0.03f * height, 0.32f) * hummocks.eight(i);
        ground.height.set(i, ground.height.eight(i) + (height * 1.6f * eased(swell, 0.2f, 1.2f) + rough) * ashore);
    });
    return ground;
}

int highest_ground(const LandscapeSettings& settings) {
    const float hills = std::ranges::max(settings.biomes | std::views::transform(&Biome::hills));
    const float mountains = settings.mountains > 0 ? settings.mountains + ledge_height / 4 : 0;
    return settings.sea_level + static_cast<int>(plain_height + berm_height + bluff_height + mountains + 1.6f * hills) +
           2;
}

}  // namespace chamfer::voxel::land
