#pragma once

#include "physics/plane/plane.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

struct Character2d : physics::Character2dSettings {
    /// All that it remembers, and what it is asked to do next.
    struct State : physics::Character2dState {
        physics::Character2dWish wish;
    };
    using Across = std::variant<float, Vec3>;

    bool solid = false;
    std::string layer = "characters";
    std::vector<std::string> ignores;

    Vec3 velocity;
    Vec3 ground_normal{0, -1, 0};
    EntityId ground;
    int wall = 0;
    bool grounded = false;
    bool ceiling = false;
    bool jumped = false;
    bool landed = false;
    bool climbing = false;
    bool crushed = false;
    bool cramped = false;

    State state;
    std::optional<Vec2> size;  ///< Of its box, as far as there is room.
    physics::Layers layers;
    std::optional<physics::Point2> synced;  ///< Its place in the world when the transform was last read or written.

    void move(const Across& x, std::optional<float> y);
    void jump(std::optional<bool> anywhere);
    void cut_jump() { state.wish.cut_jump = true; }
    void drop() { state.wish.drop = true; }
    void launch(const Across& x, std::optional<float> y);

    static constexpr std::string_view doc = "A box that runs, jumps and climbs in 2D. Its position is its feet.";
    static constexpr auto fields() {
        using C = Character2d;
        constexpr FieldOptions shown{.read_only = true};
        return std::tuple_cat(
            Character2dSettings::fields(),
            std::tuple{
                Field{"solid", &C::solid, "Whether it stops other characters, and can be stood on."},
                Field{"layer", &C::layer, "The collision layer that it is on."},
                Field{"ignores", &C::ignores, "The layers that it passes through."},
                Field{"velocity", &C::velocity, "In px/s, without the part of what it stands on.", shown},
                Field{"ground_normal", &C::ground_normal, "Of the ground that it stands on.", shown},
                Field{"ground", &C::ground, "What it stands on.", shown},
                Field{"grounded", &C::grounded, "Whether it stands on something.", shown},
                Field{"wall", &C::wall, "-1 or 1 if it touches a wall on its left or right, or else 0.", shown},
                Field{"ceiling", &C::ceiling, "Whether something above has stopped it in this step.", shown},
                Field{"jumped", &C::jumped, "True for the one step in which it jumped.", shown},
                Field{"landed", &C::landed, "True for the one step in which it landed.", shown},
                Field{"climbing", &C::climbing, "Whether it holds a ladder.", shown},
                Field{"crushed", &C::crushed, "Whether it is caught in something, with no way out.", shown},
                Field{"cramped", &C::cramped, "Whether it waits for room to grow to its width and height.", shown},
                Method{"move", &C::move, "x, y",
                       "Sets the wanted velocity, until changed. Its y counts at a ladder, or with no gravity."},
                Method{"jump", &C::jump, "anywhere",
                       "Jumps now, or as it lands if that is very soon; with true, in the air too."},
                Method{"cut_jump", &C::cut_jump, "", "Makes the present jump a lower one."},
                Method{"drop", &C::drop, "", "Goes down through the one-way floor that it stands on."},
                Method{"launch", &C::launch, "x, y", "Throws it, as a spring or a blow does. Up is below zero."}});
    }
};

/// Of a vec3, or of two numbers.
Vec2 both_axes(const Character2d::Across& x, std::optional<float> y);

class Character2dSystem final : public System {
public:
    Character2dSystem(Scene& scene, physics::Plane& plane) : scene_(scene), plane_(plane) {}

    /// Asked first for each character. True means that it has taken that one's step upon itself.
    std::function<Result<bool>(EntityId)> drive;

    /// One step from its `state`, which is then shown in its transform and fields.
    Result<> step_one(EntityId entity);
    /// Shows its `state` in those.
    void show(EntityId entity);

    Result<> step() override;
    Result<> added(EntityId entity, const ComponentPool& pool) override;
    Result<> changed(EntityId entity, const ComponentPool& pool, std::string_view field) override;
    void removing(EntityId entity, const ComponentPool& pool) override;

private:
    void follow_transform(EntityId entity, Character2d& character);
    /// Gives whether its size has changed.
    bool fit(EntityId entity, Character2d& character) const;
    Result<> build(EntityId entity, Character2d& character);

    Scene& scene_;
    physics::Plane& plane_;
};

}  // namespace chamfer::scene
