#pragma once

#include "draw/affine.hpp"
#include "reflect/fields.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

struct Camera2dComponent {
    float zoom = 1;
    bool active = true;
    EntityId target;
    Vec2 offset{0};
    Vec2 dead_zone{0};
    float smoothing_seconds = 0;
    std::optional<std::variant<Vec4, EntityId>> limits;
    bool pixel_snap = false;
    Color ambient;
    float light_z = 100;

    /// How far it has followed, as of the last step.
    struct Following {
        Vec2 goal, centre, focus;
        glm::bvec2 keeps_pace{false};  ///< It moves just as what it follows does.
    };
    std::optional<Following> following;
    float shake_px = 0;
    float shake_fade = 0;  ///< In each step.

    void shake(float pixels, std::optional<float> seconds);
    void snap() { following.reset(); }

    static constexpr std::string_view doc =
        "Puts the entity, or its target, in the middle of the view of sprites, labels and tile maps.";
    static constexpr auto fields() {
        using C = Camera2dComponent;
        return std::tuple{
            Field{"zoom", &C::zoom, "Above 1 enlarges.", {.min = 1e-4, .max = 1e4}},
            Field{"active", &C::active, "The first active one is used."},
            Field{"target", &C::target, "What it follows; by default its own entity."},
            Field{
                "offset", &C::offset, "From that to the middle of the view.", {.min = -1e8, .max = 1e8, .unit = "px"}},
            Field{"dead_zone",
                  &C::dead_zone,
                  "The width and height of the box in which that can move without moving the view.",
                  {.min = 0, .max = 1e8, .unit = "px"}},
            Field{"smoothing",
                  &C::smoothing_seconds,
                  "The time in which it catches up by 63 %.",
                  {.min = 0, .max = 60, .unit = "s"}},
            Field{"limits", &C::limits,
                  "What the view stays inside: left, top, width and height, or an entity with a tile map."},
            Field{"pixel_snap", &C::pixel_snap, "Draws the view, sprites and labels at whole pixels of the screen."},
            Field{"ambient", &C::ambient, "The light where no light2d reaches."},
            Field{"light_z", &C::light_z, "What has a higher z is neither lit nor darkened."},
            Method{"shake", &C::shake, "pixels, seconds", "Shakes the view, less and less. By default for 0.3 s."},
            Method{"snap", &C::snap, "", "Catches up at once."}};
    }
};

class Camera2dSystem final : public System {
public:
    explicit Camera2dSystem(Scene& scene) : scene_(scene) {}

    Result<> step() override;

private:
    Scene& scene_;
};

/// The entity of the one in use, or none.
EntityId active_camera2d(const Scene& scene);
/// From the sprites' space to a screen of this size, by this camera or else by the active one.
draw::Affine flat_view(const Scene& scene, Vec2 screen, EntityId camera = {});
/// From an entity's space to that of the sprites.
draw::Affine flat_matrix(const Scene& scene, EntityId entity);

}  // namespace chamfer::scene
