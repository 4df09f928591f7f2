#pragma once

#include "physics/character.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

struct Character : physics::CharacterSettings {
    std::optional<bool> faces_motion;
    Angle turn_speed = degrees(720);
    std::string layer = "characters";
    std::vector<std::string> ignores;

    Vec3 velocity;
    Vec3 ground_normal{0, 1, 0};
    bool grounded = false;
    bool jumped = false;
    bool falling = false;
    bool swimming = false;
    bool climbing = false;

    physics::CharacterState state;
    Point synced;  ///< Its place in the world when the transform was last read or written.

    void move(const Vec3& wanted) { state.wanted = wanted; }
    void walk(const Vec3& direction, std::optional<bool> sprinting);
    void jump() { state.jump_pressed = true; }
    void launch(const Vec3& thrown) { physics::launch_character(state, thrown); }

    static constexpr std::string_view doc = "An upright capsule that walks, jumps and swims. Its position is its feet.";
    static constexpr auto fields() {
        using C = Character;
        constexpr FieldOptions shown{.read_only = true};
        return std::tuple_cat(
            CharacterSettings::fields(),
            std::tuple{
                Field{"faces_motion", &C::faces_motion,
                      "Whether it turns the way it is told to go; by default, if it has an animator."},
                Field{"turn_speed",
                      &C::turn_speed,
                      "How fast it turns then.",
                      {.min = 0, .max = 1e5, .unit = "degrees/s"}},
                Field{"layer", &C::layer, "The collision layer that it is on."},
                Field{"ignores", &C::ignores, "The layers that it passes through."},
                Field{"velocity", &C::velocity, "How it moved in the last step, without a platform's part.", shown},
                Field{"ground_normal", &C::ground_normal, "Of the ground that it stands on.", shown},
                Field{"grounded", &C::grounded, "Whether it stands on something.", shown},
                Field{"jumped", &C::jumped, "True for the one step in which it jumped.", shown},
                Field{"falling", &C::falling, "Whether it has been in the air for longer than the coyote time.", shown},
                Field{"swimming", &C::swimming, "Whether it is afloat or under water.", shown},
                Field{"climbing", &C::climbing, "Whether a ladder or the like holds it.", shown},
                Method{"move", &C::move, "velocity",
                       "Sets the wanted velocity, until changed. Its y counts when swimming, climbing or flying."},
                Method{"walk", &C::walk, "direction, sprinting",
                       "Moves at its walking or sprinting speed; less for a direction shorter than 1."},
                Method{"jump", &C::jump, "", "Jumps now, or as it lands if that is very soon."},
                Method{"launch", &C::launch, "velocity", "Throws it, as a spring or a blow does."}});
    }
};

class CharacterSystem final : public System {
public:
    CharacterSystem(Scene& scene, physics::Space& space) : scene_(scene), space_(space) {}

    /// Asked about each character in its turn. True means that it has done what there is to do.
    std::function<Result<bool>(EntityId)> drive;
    Result<> step_one(EntityId entity, Character& character);

    bool ready() override;
    Result<> step() override;
    Result<> added(EntityId entity, const ComponentPool& pool) override;
    Result<> changed(EntityId entity, const ComponentPool& pool, std::string_view field) override;
    void removing(EntityId entity, const ComponentPool& pool) override;
    void shift(const Vec3& offset) override;

private:
    void follow_transform(EntityId entity, Character& character);
    void turn(EntityId entity, const Character& character);

    Scene& scene_;
    physics::Space& space_;
};

}  // namespace chamfer::scene
