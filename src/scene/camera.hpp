#pragma once

#include "draw/camera.hpp"
#include "reflect/fields.hpp"

namespace chamfer::scene {

class Scene;

struct Camera {
    Angle fov = degrees(70);
    bool orthographic = false;
    float height_m = 10;
    float near_m = 0.1f;
    float far_m = 4000;
    bool active = true;

    [[nodiscard]] Result<> check() const {
        if (far_m <= near_m) return fail("'far' is not beyond 'near'", "raise far, or lower near");
        return {};
    }

    static constexpr std::string_view doc = "Shows the scene from its entity, looking along -Z.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"fov", &Camera::fov, "The angle from the top of the picture to the bottom.", {.min = 1, .max = 170}},
            Field{"orthographic", &Camera::orthographic, "Without perspective."},
            Field{"height",
                  &Camera::height_m,
                  "What an orthographic one sees from top to bottom.",
                  {.min = 0.001, .max = 1e5, .unit = "m"}},
            Field{"near", &Camera::near_m, "The nearest that it sees.", {.min = 0.001, .max = 1e5, .unit = "m"}},
            Field{"far", &Camera::far_m, "The furthest that it sees.", {.min = 0.01, .max = 1e6, .unit = "m"}},
            Field{"active", &Camera::active, "The newest active camera is the one in use."}};
    }
};

/// The entity of the camera in use, or none.
EntityId active_camera(const Scene& scene);
/// With a `blend` below 1, as it stands between two steps.
draw::Camera camera_of(const Scene& scene, EntityId entity, float blend = 1);

}  // namespace chamfer::scene
