#pragma once

#include "draw/painter.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

struct Light2d {
    Color color;
    float radius = 96;
    float intensity = 1;
    float glow = 0.15f;
    float flicker = 0;
    Angle cone = degrees(360);
    Vec2 offset{0};
    bool shadows = false;

    static constexpr std::string_view doc = "Lights what camera2d shows, where its `ambient` leaves that dark.";
    static constexpr auto fields() {
        using L = Light2d;
        return std::tuple{
            Field{"color", &L::color, "Of the light."},
            Field{"radius", &L::radius, "How far it reaches.", {.min = 0, .max = 4096, .unit = "px"}},
            Field{"intensity", &L::intensity, "Above 1 it stays at full light further out.", {.min = 0, .max = 16}},
            Field{"glow", &L::glow, "How much of it hangs in the air, and so shows by day too.", {.min = 0, .max = 1}},
            Field{"flicker", &L::flicker, "The share by which its radius wavers.", {.min = 0, .max = 1}},
            Field{"cone", &L::cone, "How wide it shines, about the entity's own +x.", {.min = 0, .max = 360}},
            Field{"offset", &L::offset, "From the entity's origin.", {.min = -1e7, .max = 1e7, .unit = "px"}},
            Field{"shadows", &L::shadows, "Whether solid tiles and bodies block it."}};
    }
};

/// Adds up the lights in a target of its own, and multiplies the picture by that.
class Light2dSystem final : public System {
public:
    explicit Light2dSystem(Scene& scene) : scene_(scene) {}

    Result<> paint() override;

private:
    /// A light as a picture, whose box from -1 to 1 `placement` takes to the screen.
    struct Beam {
        std::shared_ptr<Texture> picture;
        draw::Affine placement;
        Vec3 color;
        float glow = 0;
    };
    Result<std::shared_ptr<Texture>> masked(EntityId entity, const Light2d& light, Vec2 centre, float radius,
                                            std::size_t slot);

    Scene& scene_;
    std::shared_ptr<Texture> falloff_, sum_;
    std::vector<std::shared_ptr<Texture>> masks_;  ///< One for each light in view that has a cone or shadows.
};

}  // namespace chamfer::scene
