#pragma once

#include "reflect/fields.hpp"

namespace chamfer::scene {

struct Held {
    bool active = true;

    static constexpr std::string_view doc =
        "Draws a child of the camera, and its own children, in front of the world, lit as the eye is and with no "
        "shadow.";
    static constexpr auto fields() {
        return std::tuple{Field{"active", &Held::active, "False draws it as anything else."}};
    }
};

}  // namespace chamfer::scene
