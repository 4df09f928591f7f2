#pragma once

#include "physics/plane/pieces.hpp"
#include "reflect/fields.hpp"

namespace chamfer::physics {

struct Character2dSettings {
    float width = 12;
    float height = 24;
    float gravity = 900;
    float jump_speed = 300;
    float jump_cut = 0.4f;
    float max_speed = max_speed_px;
    float max_fall_speed = max_speed_px;
    std::optional<float> acceleration;
    std::optional<float> air_acceleration;
    float friction = 1200;
    float coyote_seconds = 0.1f;
    float jump_buffer_seconds = 0.12f;
    float step_height = 3;
    Angle max_slope = degrees(50);
    float mass_kg = 10;
    float strength = 16000;

    static constexpr auto fields() {
        using C = Character2dSettings;
        constexpr FieldOptions side{.min = 0.1, .max = 2048, .unit = "px"};
        constexpr FieldOptions speed{.min = 0, .max = max_speed_px, .unit = "px/s"};
        constexpr FieldOptions rate{.min = 0, .max = 1e6, .unit = "px/s²"};
        constexpr FieldOptions moment{.min = 0, .max = 10, .unit = "s"};
        return std::tuple{
            Field{"width", &C::width, "Of its box.", side},
            Field{"height", &C::height, "Of its box.", side},
            Field{"gravity", &C::gravity, "With 0 it is seen from above, and `move` takes both axes.", rate},
            Field{"jump_speed", &C::jump_speed, "How fast it leaves the ground.", speed},
            Field{"jump_cut", &C::jump_cut, "The share of its rise that `cut_jump` leaves.", {.min = 0, .max = 1}},
            Field{"max_speed", &C::max_speed, "The fastest that `move` takes it, whatever a player asks.", speed},
            Field{"max_fall_speed", &C::max_fall_speed, "The fastest that gravity takes it.", speed},
            Field{"acceleration", &C::acceleration, "How quickly it starts, turns and stops; by default at once.",
                  rate},
            Field{"air_acceleration", &C::air_acceleration, "The same in the air; by default as on the ground.", rate},
            Field{"friction", &C::friction, "How quickly a `launch` along the ground wears off.", rate},
            Field{"coyote_time", &C::coyote_seconds, "How long after a ledge it can still jump.", moment},
            Field{"jump_buffer", &C::jump_buffer_seconds, "How long before landing a jump is remembered.", moment},
            Field{"step_height",
                  &C::step_height,
                  "The tallest step that it walks up and down.",
                  {.min = 0, .max = 256, .unit = "px"}},
            Field{"max_slope", &C::max_slope, "The steepest ground that it stands on.", {.min = 0, .max = 80}},
            Field{"mass", &C::mass_kg, "What it weighs on dynamic bodies.", {.min = 0, .max = 1e6, .unit = "kg"}},
            Field{"strength",
                  &C::strength,
                  "The force with which it pushes dynamic bodies.",
                  {.min = 0, .max = 1e9, .unit = "kg px/s²"}}};
    }
};

/// What is asked of a character for one step.
struct Character2dWish {
    Vec2 velocity;  ///< Its y counts only on a ladder or with no gravity.
    bool jump = false;
    bool cut_jump = false;
    bool drop = false;
};

/// Plain data: a copy carries on exactly as the original would.
struct Character2dState {
    // What the last step came to.
    Point2 velocity;  ///< Of its own doing: that of the solid underfoot is left out.
    Point2 ground_normal{0, -1};
    SolidId ground = SolidId::none;
    int wall = 0;  ///< The side on which it touches one.
    bool grounded = false;
    bool ceiling = false;
    bool jumped = false;
    bool landed = false;
    bool climbing = false;
    bool crushed = false;

    // What it remembers.
    Point2 base;      ///< The middle of its box's bottom edge.
    double sink = 0;  ///< On a slope the box rests on a corner, and the feet are this much lower.
    Point2 drive;     ///< The velocity that it tries for, which walls do not lessen.
    Point2 thrown;    ///< From a launch, or from the solid that it left.
    double fall_speed = 0;
    double air_seconds = 0;
    double jump_wait_seconds = 0;
    bool may_jump = false;
    bool may_cut = false;
    bool cuts_next_jump = false;
    bool is_dropping = false;  ///< It has not yet fallen clear of the one-way floor that it let go of.
    bool is_launched = false;  ///< Since its last step.
    bool placed = true;        ///< It has not looked round since it was put here.

    [[nodiscard]] Point2 feet() const { return {base.x, base.y + sink}; }
};

struct Touch2d {
    SolidId solid = SolidId::none;
    Point2 point;
    Point2 normal;     ///< Toward the character.
    double speed = 0;  ///< With which it went, or tries to go, into the solid.
};

/// Measured from its base.
Convex box_of(const Character2dSettings& settings);

/// Changes nothing but `state`, and gives what it touched. Step the solids first.
std::vector<Touch2d> step_character2d(Character2dState& state, const Character2dWish& wish,
                                      const Character2dSettings& settings, const Surroundings& around,
                                      const Filter2d& filter, double seconds);

/// Puts it somewhere else, where it starts to fall afresh.
void teleport_character2d(Character2dState& state, Point2 feet);
/// Moves it, and it goes on as it was going.
void nudge_character2d(Character2dState& state, Point2 by);
/// Finds room for the box of `settings` where it stands with one of `old_size`, as far aside as it has widened. False
/// if there is none, and then nothing has changed.
bool grow_character2d(Character2dState& state, Vec2 old_size, const Character2dSettings& settings,
                      const Surroundings& around, const Filter2d& filter);
/// Throws it. The part along x lasts until it lands or meets a wall.
void launch_character2d(Character2dState& state, const Character2dSettings& settings, Point2 velocity);

}  // namespace chamfer::physics
