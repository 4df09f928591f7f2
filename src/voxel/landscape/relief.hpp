#pragma once

#include "voxel/landscape/places.hpp"
#include "voxel/landscape/settings.hpp"

namespace chamfer::voxel::land {

/// The noise that a landscape has for one purpose.
Noise noise_for(const LandscapeSettings& settings, std::string_view purpose, float size, int octaves = 1);
std::uint64_t seed_for(const LandscapeSettings& settings, std::string_view purpose);

/// The land at some places. Each stage of a landscape changes what the one before gave.
struct Ground {
    Values height;
    Values water;  ///< The level of the water that is here or near.
    Values heat, wetness;
    Values wobble;                 ///< Noise that makes borders ragged.
    Values to_river;               ///< How far off the nearest bank is, up to a limit.
    Values to_plot;                ///< Likewise for a building.
    Values to_path;                ///< Likewise for a path's edge.
    std::vector<MaterialId> path;  ///< What that path is made of.
};
inline constexpr float far_off = 110;

/// The largest features, which rivers follow.
struct Outline {
    Values broad;   ///< Rises inland.
    Values inland;  ///< The same with bays and capes: 0 at the coast.
    Values range;   ///< From 0 on the plains to 1 along a mountain range.
};
Outline outline_at(const LandscapeSettings& settings, const Places& places);

/// Coasts, hills and mountains, with their climate.
Ground relief_at(const LandscapeSettings& settings, const Places& places);
/// No ground is higher.
int highest_ground(const LandscapeSettings& settings);

/// Whether a biome takes its heights in any climate.
bool is_belt(const Biome& biome);
/// For each biome, its share of each place. They add up to 1. `width` is how gradually one climate's gives way.
std::vector<Values> biome_shares(const LandscapeSettings& settings, const Places& places, const Ground& ground,
                                 float width = 0.05f);
/// The one biome whose ground and trees each place has: where several share it, they take patches.
std::vector<std::uint8_t> biomes_at(const LandscapeSettings& settings, const Places& places, const Ground& ground);

}  // namespace chamfer::voxel::land
