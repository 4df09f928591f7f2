#pragma once

#include <span>

#include "draw/sprite.hpp"

namespace chamfer::draw {

enum class Corners { round, cut };
constexpr auto choices(Corners) {
    return std::array{"round", "cut"};
}

struct ShapeOptions : Style {
    float line = 0;
    float radius = 0;
    Angle angle;
    Corners corners = Corners::round;

    static constexpr std::string_view doc = "How a shape is drawn.";
    static constexpr auto fields() {
        constexpr FieldOptions length{.min = 0, .unit = "px"};
        return std::tuple_cat(
            Style::fields(),
            std::tuple{Field{"line", &ShapeOptions::line, "The width of a line, or of an outline; 0 fills.", length},
                       Field{"radius", &ShapeOptions::radius, "Rounds a rectangle's corners.", length},
                       Field{"angle", &ShapeOptions::angle, "Turns a rectangle or ellipse about its middle."},
                       Field{"corners", &ShapeOptions::corners, "What `radius` does to a rectangle's."}});
    }
};

inline constexpr std::size_t max_polygon_corners = 1024;

// The outline of a rectangle or circle lies inside it; other lines are centred on their points.
void rectangle(Painter& painter, const Rect& box, const ShapeOptions& options = {});
void circle(Painter& painter, Vec2 centre, float radius, const ShapeOptions& options = {});
void ellipse(Painter& painter, Vec2 centre, Vec2 radii, const ShapeOptions& options = {});
void line(Painter& painter, Vec2 from, Vec2 to, const ShapeOptions& options = {});
/// Joined at its corners, so that no pixel is drawn twice.
void polyline(Painter& painter, std::span<const Vec2> points, const ShapeOptions& options = {});
/// Convex or not, and either way round.
Result<> polygon(Painter& painter, std::span<const Vec2> corners, const ShapeOptions& options = {});

/// A polygon itself if it is convex, or else as triangles. None if it has no area.
std::vector<std::vector<Vec2>> convex_parts(std::vector<Vec2> ring);

}  // namespace chamfer::draw
