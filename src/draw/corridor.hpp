#pragma once

#include "draw/sprite.hpp"

namespace chamfer::draw {

struct CorridorSettings {
    std::vector<std::shared_ptr<Texture>> images;
    int count = 8;
    float start = 3200;
    float length = 3200;
    Vec3 velocity{0, 0, -25};
    Angle spin;
    float focal = 300;
    float overshoot = 100;
    Vec2 offset{0};
    float fade_start = 300;
    float fade_length = 2900;
    float scale = 1;

    static constexpr std::string_view doc = "Flight down a passage made of pictures with a hole in the middle.";
    static constexpr auto fields() {
        using C = CorridorSettings;
        constexpr FieldOptions depth{.min = 1, .max = 1e6};
        return std::tuple{
            Field{"images", &C::images, "The walls take these in turn."},
            Field{"count", &C::count, "How many walls there are.", {.min = 1, .max = 10000}},
            Field{"start", &C::start, "The depth at which the first wall starts.", depth},
            Field{"length", &C::length, "The walls are spread over this depth, and move back by it.", depth},
            Field{
                "velocity", &C::velocity, "Added to each wall's x, y and z at each update.", {.min = -1e6, .max = 1e6}},
            Field{"spin", &C::spin, "Added to each wall's angle at each update."},
            Field{"focal", &C::focal, "The depth at which a wall has its natural size.", depth},
            Field{"overshoot", &C::overshoot, "How far past that a wall comes.", {.min = -1e6, .max = 1e6}},
            Field{"offset", &C::offset, "Shifts the view; near walls move most."},
            Field{"fade_start", &C::fade_start, "Walls nearer than this are fully bright.", {.min = 0, .max = 1e6}},
            Field{"fade_length", &C::fade_length, "This much further on, they are black.", depth},
            Field{"scale", &C::scale, "Enlarges the images.", {.min = 0}}};
    }
};

struct Wall {
    float x = 0;
    float y = 0;
    float z = 0;
    Angle angle;
    int image = 1;

    static constexpr std::string_view doc = "One wall of a corridor.";
    static constexpr auto fields() {
        return std::tuple{Field{"x", &Wall::x, "Right of the middle."}, Field{"y", &Wall::y, "Below the middle."},
                          Field{"z", &Wall::z, "Its depth."}, Field{"angle", &Wall::angle, "Clockwise."},
                          Field{"image", &Wall::image, "Which of the images it shows, from 1."}};
    }
};

/// A corridor's walls, in flight.
class CorridorFlight : public CorridorSettings {
public:
    void update();
    void drain() { draining_ = true; }
    void restart();
    [[nodiscard]] std::vector<Wall> walls() const;
    [[nodiscard]] bool is_draining() const { return draining_; }
    [[nodiscard]] bool is_empty() const { return walls_ && walls_->empty(); }

    /// Where a point in the passage appears, and how much it is enlarged. Nothing at or behind the eye.
    [[nodiscard]] std::optional<Vec3> to_screen(Vec3 point, Vec2 screen) const;
    /// The point at a depth that appears at this pixel.
    [[nodiscard]] Vec2 from_screen(Vec2 pixel, float z, Vec2 screen) const;
    [[nodiscard]] float brightness(float z) const;
    Result<> paint(Painter& painter, const Style& style) const;

    static constexpr auto fields() {
        using C = CorridorFlight;
        return std::tuple_cat(
            CorridorSettings::fields(),
            std::tuple{Method{"drain", &C::drain, "", "From now on, walls that pass the eye do not come back."},
                       Method{"restart", &C::restart, "", "Puts every wall back at its start, and stops draining."},
                       Method{"walls", &C::walls, "", "A copy of each wall that is left."},
                       Method{"draining", &C::is_draining, "", "Whether it has been told to drain."},
                       Method{"empty", &C::is_empty, "", "Whether the last wall has gone."},
                       Method{"brightness", &C::brightness, "z", "From 0 to 1, at this depth."}});
    }

private:
    std::optional<std::vector<Wall>> walls_;  ///< Nothing until the first update, so they follow the settings.
    bool draining_ = false;
};

}  // namespace chamfer::draw
