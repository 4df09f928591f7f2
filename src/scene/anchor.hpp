#pragma once

#include "reflect/fields.hpp"

namespace chamfer::scene {

struct Anchor {
    float radius_m = 64;

    static constexpr std::string_view doc =
        "Keeps the world loaded and living round its entity, however far from the camera.";
    static constexpr auto fields() {
        return std::tuple{Field{"radius", &Anchor::radius_m, "How far round.", {.min = 0, .max = 256, .unit = "m"}}};
    }
};

}  // namespace chamfer::scene
