#pragma once

#include <functional>

#include "physics/plane/character2d.hpp"

namespace chamfer::physics {

/// Moves a character's box among the pieces near it. It knows of floors, walls and ladders, but not of time.
class Sweeper {
public:
    Sweeper(const Character2dSettings& settings, const Surroundings& around, const Filter2d& filter, Point2 base);

    struct Stop : Obstacle::Entry {
        const Piece* piece = nullptr;
    };

    Point2 at;
    bool heeds_one_way;
    const double steepest;  ///< How far the steepest floor rises in a pixel.

    /// Fetches what lies within `reach` of the box. Every Stop from before is void.
    void look(double reach);

    [[nodiscard]] bool is_floor(Point2 normal) const { return -normal.y >= least_up_; }
    [[nodiscard]] bool is_free() const;
    /// The first thing in the way.
    [[nodiscard]] std::optional<Stop> probe(Point2 move) const;
    /// Goes as far as that.
    std::optional<Stop> advance(Point2 move);
    /// Goes along whatever is in the way, and gives that.
    std::vector<Stop> slide(Point2 move);
    /// Goes along x, up floors and up steps to this height. Gives the wall that ends that.
    std::optional<Stop> stride(double along, double step_height);
    /// Steps up onto a one-way floor that it has walked into since it was at `from`. On ground that moves, as a rope
    /// bridge does, any that moves too counts.
    void step_onto_one_way(Point2 from, bool ground_moves);

    /// Goes along the wall that lies in the direction `into`, by up to `most`, if that takes it round the wall's end.
    bool round_corner(Point2 into, Point2 most);

    /// Goes with a solid that it stands on, and which has moved. Gives what holds it back.
    std::optional<Touch2d> ride(SolidId ground, Point2 travel);
    /// Gives way to the solids, other than that one, which have moved into it.
    void give_way(SolidId ground, std::vector<Touch2d>& touches);
    /// Leaves what it overlaps. False if solids that move have it wedged.
    bool get_free(bool goes_anywhere);

    /// The x of the middle of a ladder that the middle of the box is at, between these heights from its base.
    [[nodiscard]] std::optional<double> ladder(double top, double bottom) const;
    /// How far below the base the feet belong, so that they are on a slope and not over it.
    [[nodiscard]] double sink(double before, const std::optional<Point2>& ground_normal) const;
    [[nodiscard]] Touch2d touch(const Stop& stop, Point2 velocity) const;
    void add_overlaps(std::vector<Touch2d>& touches) const;

private:
    [[nodiscard]] bool blocks(const Piece& piece, Point2 normal) const;
    [[nodiscard]] bool is_hidden_top(const Piece& piece) const;
    /// Rises out of the one-way floors that it is in by no more than `most` gives, for a piece and its top's normal.
    void mount_one_way(const std::function<double(std::size_t, Point2)>& most);

    const Character2dSettings& settings_;
    const Surroundings& around_;
    const Filter2d& filter_;
    const Convex box_;
    const double least_up_;
    SolidId ignored_ = SolidId::none;
    std::vector<Piece> pieces_;
    std::vector<Obstacle> obstacles_;  ///< One for each piece.
};

}  // namespace chamfer::physics
