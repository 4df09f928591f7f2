#pragma once

#include "voxel/landscape/woods.hpp"

namespace chamfer::voxel::land {

/// What the ground of a column is made of, over the stone.
struct Covering {
    std::vector<MaterialId> layers;  ///< One for each cell, from the top.
    std::vector<MaterialId> bands;   ///< If there are any, they take the place of the layers, by height.
};

/// A biome with its materials looked up.
struct Country {
    Covering dry, wet, steep;
    std::vector<MaterialId> plants;
};

/// Heights are in samples.
struct Column {
    static constexpr std::int16_t dry = std::numeric_limits<std::int16_t>::min();

    const Covering* covering = nullptr;
    std::int16_t top = 0;      ///< The lowest cell that shows from above.
    std::int16_t stone = 0;    ///< The highest cell of plain stone.
    std::int16_t water = dry;  ///< The first cell over the water.
    MaterialId surface = air;  ///< In place of the covering from `top` up: a path, or far trees.
    MaterialId plant = air;    ///< Stands on `top`, if that is level.
};

/// What all boxes of one column share, and most of the work of making any of them.
struct Survey {
    RockTop rock;
    std::array<Column, chunk_rows> columns;
    std::array<std::int16_t, chunk_size> stone;  ///< The least of each row's columns.
    int water = Column::dry;                     ///< The greatest of the columns'.
    int highest = 0;                             ///< Of ground, water and plants.
    std::vector<Tree> trees;
    Towns towns;
};

/// A landscape's settings, and its stages as they are prepared from them.
struct Plan {
    explicit Plan(LandscapeSettings given) : settings(std::move(given)) {}
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;

    Result<> prepare(const Materials& materials);

    LandscapeSettings settings;
    Waters waters{settings};
    Settlements settlements{settings, waters};
    Woods woods{settings, settlements};
    MaterialId stone = air, sea = air;
    std::vector<Country> countries;
    std::vector<std::pair<MaterialId, MaterialId>> ores;  ///< Each with what it is in.
};

Survey survey(const Plan& plan, const SampleBox& box);

/// Writes ground, water and plants into a box of air.
void fill_ground(const Plan& plan, const Survey& survey, const SampleBox& box, std::span<Cell> cells);
void add_veins(const Plan& plan, const SampleBox& box, std::span<Cell> cells);
/// Wood takes the place of leaves, and either that of a plant.
void add_trees(const Plan& plan, const Survey& survey, const SampleBox& box, std::span<Cell> cells);

}  // namespace chamfer::voxel::land
