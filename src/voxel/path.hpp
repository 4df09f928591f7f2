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
    int width = 1;
    bool climb = false;
    bool dive = false;
    bool land = true;
    std::vector<std::string> doors, avoid;

    static constexpr std::string_view doc = "What a walker can do.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"height", &PathOptions::height, "The headroom that it needs.", {.min = 1, .max = 16, .unit = "m"}},
            Field{
                "width", &PathOptions::width, "It is a little less wide than this.", {.min = 1, .max = 8, .unit = "m"}},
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
            Field{"dive", &PathOptions::dive, "Whether it swims under the surface too."},
            Field{"land", &PathOptions::land, "With false it keeps to liquid, as a fish does."},
            Field{"climb", &PathOptions::climb, "Whether it takes ladders and the like, if its width is 1."},
            Field{"doors", &PathOptions::doors, "The materials that it can open, and so get through."},
            Field{"avoid", &PathOptions::avoid, "The materials that it neither enters nor stands on."},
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
    bool climb = false;
    bool swim = false;
    std::optional<Point> door;

    static constexpr std::string_view doc = "One cell along a path.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"position", &PathStep::position, "Where the feet are, in the middle of the cell's floor."},
            Field{"jump", &PathStep::jump, "Whether getting here from the step before takes a jump."},
            Field{"climb", &PathStep::climb, "Whether it takes a ladder."},
            Field{"swim", &PathStep::swim, "Whether liquid holds the walker here, and no floor."},
            Field{"door", &PathStep::door, "The lowest cell of a door on the way, which may be shut."}};
    }
};

using FoundPath = std::optional<std::vector<PathStep>>;

/// The cheapest way over cells and slopes from the ground at or under one point to that at another, both included.
/// Jumps, falls and liquids cost more than their length.
FoundPath find_path(const World& world, const Point& from, const Point& to, const PathOptions& options = {});

/// The same, a little at a time. Each part sees the cells as they are then.
class PathSearch {
public:
    PathSearch(const World& world, const Point& from, const Point& to, const PathOptions& options);
    ~PathSearch();

    /// Tries about so many places, and gives how many it did.
    int advance(int places);
    [[nodiscard]] bool is_done() const;
    FoundPath take_path();

private:
    class Work;
    std::unique_ptr<Work> work_;
};

/// Whether one step of a path still leads to the next.
bool can_take_step(const World& world, const Point& from, const Point& to, const PathOptions& options);
/// Refuses a name that is no material's.
Result<> check_materials(const PathOptions& options, const Materials& materials);

}  // namespace chamfer::voxel
