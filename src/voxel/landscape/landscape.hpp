#pragma once

#include "voxel/generator.hpp"
#include "voxel/landscape/settings.hpp"
#include "voxel/terrain/noise.hpp"

namespace chamfer::voxel {

/// What a landscape has at one column.
struct Locale {
    int biome = 0;             ///< The one whose ground is there, by its place in the settings.
    float height = 0;          ///< Of the ground at the column's lowest corner, before overhangs and caves.
    std::optional<int> water;  ///< The level of the water over it.
    float heat = 0, wetness = 0;
};

struct PlacedBuilding {
    int structure = 0, building = 0;  ///< Their places in the settings.
    CellBox box;
    IVec3 front;
};

/// The generator of biomes. All of it is safe from any thread, and makes no chunk unless asked for one.
class Landscape final : public Generator {
public:
    /// The materials that the settings name must be in the table. `description` is what a saved world keeps.
    static Result<std::shared_ptr<const Landscape>> make(LandscapeSettings settings, const Materials& materials,
                                                         Value description = {});
    ~Landscape() override;

    [[nodiscard]] Result<> generate(const SampleBox& box, std::span<Cell> cells) const override;
    [[nodiscard]] IVec2 heights(const SampleBox& box) const override;
    [[nodiscard]] Value description() const override;
    [[nodiscard]] Result<> check_wrap(const IVec3& period) const override;
    [[nodiscard]] GeneratedData data_in(const CellBox& cells) const override;
    [[nodiscard]] const Landscape* landscape() const override { return this; }

    [[nodiscard]] const LandscapeSettings& settings() const;
    /// With x running fastest. A grid of many columns costs far less for each than one does.
    [[nodiscard]] std::vector<Locale> locales(const Grid& columns) const;
    /// For each biome, its share of each column. They add up to 1, and change smoothly.
    [[nodiscard]] std::vector<std::vector<float>> blend(const Grid& columns) const;
    /// Those that reach into the box's columns, at whatever height. The order is fixed.
    [[nodiscard]] std::vector<PlacedBuilding> buildings_in(const CellBox& box) const;

private:
    struct State;
    explicit Landscape(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace chamfer::voxel
