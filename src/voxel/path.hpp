#pragma once

#include "voxel/world.hpp"

namespace chamfer::voxel {

struct PathOptions {
    int height = 2;
    int jump = 1;
    int drop = 3;
    bool swim = false;
    bool nearest = false;
    int effort = 20000;
    float step = 0.35f;

    static constexpr std::string_view doc = "What a walker can do. It is less than a cell wide.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"height", &PathOptions::height, "The headroom that it needs.", {.min = 1, .max = 16, .unit = "m"}},
            Field{"jump",
                  &PathOptions::jump,
                  "The highest step that it jumps up; with 0 it keeps to slopes.",
                  {.min = 0, .max = 16, .unit = "m"}},
            Field{"step",
                  &PathOptions::step,
                  "The highest step that it walks up, as a character's step_height; 0.5 takes slabs and stairs.",
                  {.min = 0, .max = 1, .unit = "m"}},
            Field{"drop",
                  &PathOptions::drop,
                  "The farthest that it lets itself fall.",
                  {.min = 0, .max = 64, .unit = "m"}},
            Field{"swim", &PathOptions::swim, "Whether it crosses deep liquid. It always wades through one cell."},
            Field{"nearest", &PathOptions::nearest, "If the goal is out of reach, go as near as possible."},
            Field{"effort",
                  &PathOptions::effort,
                  "The most places to try before giving up.",
                  {.min = 1, .max = 1000000}}};
    }
};

struct PathStep {
    Point position;
    bool jump = false;

    static constexpr std::string_view doc = "One cell along a path.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"position", &PathStep::position, "Where the feet are, in the middle of the cell's floor."},
            Field{"jump", &PathStep::jump, "Whether getting here from the step before takes a jump."}};
    }
};

/// The cheapest way over cells and slopes from the ground at or under one point to that at another, both included.
/// Jumps, falls and liquids cost more than their length.
std::optional<std::vector<PathStep>> find_path(const World& world, const Point& from, const Point& to,
                                               const PathOptions& options = {});

}  // namespace chamfer::voxel
