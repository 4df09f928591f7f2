#pragma once

#include "physics/space.hpp"
#include "reflect/fields.hpp"

namespace chamfer::physics {

enum class WallSlide { slide, steer };
constexpr auto choices(WallSlide /*which*/) {
    return std::array{"slide", "steer"};
}

struct CharacterSettings {
    float radius_m = 0.3f;
    float height_m = 1.8f;
    float walk_speed = 4;
    float sprint_speed = 7;
    float acceleration = 80;
    float air_acceleration = 30;
    float jump_speed = 5;
    float gravity = 9.81f;
    float coyote_seconds = 0.1f;
    float jump_buffer_seconds = 0.12f;
    float step_height_m = 0.35f;
    Angle max_slope = degrees(50);
    WallSlide wall_slide = WallSlide::slide;
    float strength_n = 500;
    float swim_speed = 2.5f;

    static constexpr auto fields() {
        using C = CharacterSettings;
        constexpr FieldOptions speed{.min = 0, .max = max_speed, .unit = "m/s"};
        constexpr FieldOptions rate{.min = 0, .max = 10000, .unit = "m/s²"};
        constexpr FieldOptions moment{.min = 0, .max = 10, .unit = "s"};
        return std::tuple{
            Field{"radius", &C::radius_m, "Of its capsule.", {.min = 0.01, .max = 8, .unit = "m"}},
            Field{"height",
                  &C::height_m,
                  "Of its capsule, at least twice the radius.",
                  {.min = 0.02, .max = 16, .unit = "m"}},
            Field{"walk_speed", &C::walk_speed, "How fast `walk` goes.", speed},
            Field{"sprint_speed", &C::sprint_speed, "How fast `walk` goes when sprinting.", speed},
            Field{"acceleration", &C::acceleration, "How quickly it starts, turns and stops on the ground.", rate},
            Field{"air_acceleration", &C::air_acceleration, "The same in the air and in liquids.", rate},
            Field{"jump_speed", &C::jump_speed, "How fast it leaves the ground.", speed},
            Field{"gravity", &C::gravity, "With 0 it flies, and `move` takes it up and down too.", rate},
            Field{"coyote_time", &C::coyote_seconds, "How long after a ledge it can still jump.", moment},
            Field{"jump_buffer", &C::jump_buffer_seconds, "How long before landing a jump is remembered.", moment},
            Field{"step_height",
                  &C::step_height_m,
                  "The tallest step that it walks up and down.",
                  {.min = 0, .max = 4, .unit = "m"}},
            Field{"max_slope",
                  &C::max_slope,
                  "The steepest ground that it stands on.",
                  {.min = 0, .max = 80, .unit = "°"}},
            Field{"wall_slide", &C::wall_slide,
                  "At a wall it keeps its speed along it, or steers along it at full speed."},
            Field{"strength",
                  &C::strength_n,
                  "The force with which it pushes dynamic bodies.",
                  {.min = 0, .max = 1e6, .unit = "N"}},
            Field{"swim_speed", &C::swim_speed, "Its top speed in a liquid; with 0 it sinks and walks.", speed}};
    }
};

struct CharacterState {
    // What the caller asks for.
    Vec3 wanted;  ///< A velocity. Its y counts only when swimming, climbing or flying.
    bool jump_pressed = false;
    Layers layers;
    Owner owner = 0;
    std::uint64_t life = 0;  ///< As a body's.

    // What the last step came to.
    Point feet;
    Vec3 velocity;  ///< Of its own doing: a platform's is left out.
    Vec3 ground_normal{0, 1, 0};
    BodyId ground = BodyId::none;
    float turned = 0;  ///< By the platform, in radians about Y.
    bool grounded = false;
    bool jumped = false;
    bool falling = false;  ///< It has been in the air for longer than the coyote time.
    bool swimming = false;
    bool climbing = false;

    // What it remembers.
    Point drive;      ///< The velocity that it tries for, which walls do not lessen.
    Point inherited;  ///< From the platform that it left, or from a launch.
    float air_seconds = 0;
    float jump_wait_seconds = 0;
    bool may_jump = false;
    bool presses = false;  ///< It is walking into something.
    bool placed = true;    ///< It has not looked for the ground since it was put here.
    Placement ground_was;
    BodyId body = BodyId::none;  ///< What others collide with. Remove it from the space when the character goes.
    Point body_feet;
    Vec2 body_size;
    Layers body_layers;
};

/// Makes or remakes the capsule that others collide with, as each step does too.
Result<> fit_character_body(CharacterState& state, const CharacterSettings& settings, Space& space);
/// Step the space first, so that platforms have moved. It waits for the chunks that it needs.
Result<> step_character(CharacterState& state, const CharacterSettings& settings, Space& space, float seconds);
/// Never waits: whether those chunks are in memory. Those that are not start to load.
bool character_ready(const CharacterState& state, const CharacterSettings& settings, const Space& space);

/// Puts it somewhere else, where it starts to fall afresh.
void teleport_character(CharacterState& state, Space& space, const Point& feet);
/// Moves it to another copy of a wrapped world, where it carries on as it was.
void shift_character(CharacterState& state, Space& space, const Point& by);
/// Throws it into the air. The level part of the velocity lasts until it lands.
void launch_character(CharacterState& state, const Vec3& velocity);

}  // namespace chamfer::physics
