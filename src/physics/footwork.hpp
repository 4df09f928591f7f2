#pragma once

#include <vector>

#include "physics/facet.hpp"

namespace chamfer::physics {

/// What a character stands on.
struct Support {
    Touch touch;
    Point normal;       ///< Of the ground, which on the edge of a step is not that of the touch.
    double height = 0;  ///< Of the ground.
};

struct Gait {
    Capsule capsule;
    double step_height = 0;
    double max_slope = 0;
    bool steers = false;  ///< Turns along a wall at full speed.
};

/// The moves of a character among the facets round it, for one step.
class Footwork {
public:
    Footwork(const Gait& gait, std::span<const Facet> facets, const Point& feet);

    Point feet;
    std::optional<Support> support;
    std::vector<Touch> bumps;  ///< The walls and ceilings that have stopped it.

    /// Goes down to ground within `reach`, if there is any that it can stand on.
    void find_ground(double reach);
    /// Moves by a level vector over slopes and steps. It loses its support at a ledge.
    void walk(const Point& move);
    /// Moves by a level vector in the air.
    void drift(const Point& move);
    /// False if a ceiling stopped it.
    bool rise(double height);
    /// Slides down what is too steep, and lands on the rest.
    void fall(double depth);

private:
    struct Stride {
        Point feet;
        std::vector<Touch> bumps;
    };

    [[nodiscard]] bool walkable(const Point& normal) const { return normal.y >= least_up_; }
    [[nodiscard]] Stride stride(Point from, const Point& move) const;
    [[nodiscard]] Point along_walls(const Point& move, std::span<const Touch> walls, const Point& slope) const;
    [[nodiscard]] std::optional<Support> floor_below(const Point& point, double reach) const;
    [[nodiscard]] std::optional<Support> tread_behind(const Touch& edge) const;
    [[nodiscard]] bool wedged(const Point& at) const;
    [[nodiscard]] std::optional<Support> support_from(const Point& at, const Touch& touch, bool climbing) const;
    [[nodiscard]] std::optional<std::pair<Point, Support>> drop(const Point& from, double reach, bool climbing) const;
    bool step_up(const Point& move, const Point& unaided);
    void walk_a_little(const Point& move);

    Gait gait_;
    std::span<const Facet> facets_;
    double least_up_;
    double most_rise_;  ///< For each metre forward.
};

}  // namespace chamfer::physics
