#pragma once

#include "reflect/fields.hpp"

namespace chamfer::draw {

/// Also the `light` component.
struct Light {
    Color color;
    float intensity = 10;
    float range_m = 12;
    std::optional<Angle> cone;
    float softness = 0.25f;
    bool shadows = true;

    static constexpr std::string_view doc = "A point light or, with a cone, a spot light that shines forward.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"color", &Light::color, "Its colour."},
            Field{"intensity",
                  &Light::intensity,
                  "How bright it makes a white surface that faces it from 1 m.",
                  {.min = 0, .max = 1e6}},
            Field{"range", &Light::range_m, "Where it has faded to nothing.", {.min = 0.1, .max = 1000, .unit = "m"}},
            Field{"cone", &Light::cone, "The width of a spot light's beam.", {.min = 1, .max = 160}},
            Field{"softness", &Light::softness, "The share of the beam that is its fading rim.", {.min = 0, .max = 1}},
            Field{"shadows", &Light::shadows, "Whether it casts shadows when it is one of the nearest."}};
    }
};

}  // namespace chamfer::draw
