#pragma once

#include "physics/body.hpp"
#include "reflect/fields.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

enum class RigMode { follow, first_person, orbit, free };
constexpr auto choices(RigMode /*which*/) {
    return std::array{"follow", "first_person", "orbit", "free"};
}

struct CameraRig {
    RigMode mode = RigMode::follow;
    EntityId target;
    Point centre;
    std::optional<float> height_m;
    float distance_m = 4;
    float shoulder_m = 0;
    Angle yaw;
    Angle pitch;
    bool controls = true;
    Angle mouse_turn = degrees(0.12);
    Angle stick_turn = degrees(170);
    float fly_speed = 10;
    std::vector<std::string> ignores{"characters"};

    /// What is eased, as it stood after a step.
    struct Stance {
        Angle yaw, pitch;
        float lag_m = 0;  ///< How far it is above its place, not having caught up with a step or a jump.
        float reach_m = 0;
    };
    std::optional<Stance> now, before;
    float target_height = 0;
    physics::Layers layers;

    [[nodiscard]] Vec3 heading(float right, float forward) const;
    void turn(float right_degrees, float down_degrees);

    static constexpr std::string_view doc = "Moves its entity's camera, which it adds if there is none.";
    static constexpr auto fields() {
        using R = CameraRig;
        return std::tuple{
            Field{"mode", &R::mode, "Follow stays out of walls; orbit circles without minding them; free flies."},
            Field{"target", &R::target, "The entity that it follows, circles or looks out of."},
            Field{"centre",
                  &R::centre,
                  "What it circles when there is no target.",
                  {.min = -max_coordinate_m, .max = max_coordinate_m, .unit = "m"}},
            Field{"height",
                  &R::height_m,
                  "Above the target's origin; by default a character's eyes.",
                  {.min = -1000, .max = 1000, .unit = "m"}},
            Field{"distance", &R::distance_m, "How far back it stands.", {.min = 0, .max = 1e6, .unit = "m"}},
            Field{
                "shoulder", &R::shoulder_m, "How far to the right it follows.", {.min = -100, .max = 100, .unit = "m"}},
            Field{"yaw", &R::yaw, "To the left from -Z."},
            Field{"pitch", &R::pitch, "Up from level.", {.min = -90, .max = 90}},
            Field{"controls", &R::controls, "Whether the mouse and the stock actions steer it while it is in use."},
            Field{"mouse_turn", &R::mouse_turn, "For each pixel that the mouse moves.", {.min = -10, .max = 10}},
            Field{"stick_turn", &R::stick_turn, "In a second, at a stick's full tilt.", {.min = -3600, .max = 3600}},
            Field{"fly_speed", &R::fly_speed, "Of a free one.", {.min = 0, .max = 1e4, .unit = "m/s"}},
            Field{"ignores", &R::ignores, "The layers that it passes through."},
            Method{"heading", &R::heading, "right, forward",
                   "The level direction that these amounts mean, seen from it."},
            Method{"turn", &R::turn, "right, down", "Turns it by degrees, stopping short of straight up and down."}};
    }
};

struct RigView {
    physics::Placement eye;
    EntityId inside;  ///< The entity that the eye is in, whose model would be in the way.
};

class CameraRigSystem final : public System {
public:
    explicit CameraRigSystem(Scene& scene) : scene_(scene) {}

    /// Where an entity's rig has the eye between two steps; nothing if its transform says that.
    [[nodiscard]] std::optional<RigView> view(EntityId entity, float blend) const;

    bool ready() override;
    Result<> begin_step() override;
    Result<> step() override;
    [[nodiscard]] bool ignores_pause() const override { return true; }
    Result<> added(EntityId entity, const ComponentPool& pool) override;
    Result<> changed(EntityId entity, const ComponentPool& pool, std::string_view field) override;
    void shift(const Vec3& offset) override;

private:
    struct Shot {
        physics::Placement eye;
        float room_m = 0;  ///< How far back it could stand.
    };
    [[nodiscard]] Point base_of(const CameraRig& rig, float blend) const;
    [[nodiscard]] Shot shot(EntityId entity, const CameraRig& rig, const CameraRig::Stance& stance, float blend) const;
    void place(EntityId entity, CameraRig& rig);

    Scene& scene_;
};

}  // namespace chamfer::scene
