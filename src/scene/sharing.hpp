#pragma once

#include "reflect/fields.hpp"

namespace chamfer::scene {

struct Sharing {
    float range_m = 0;
    bool hidden = false;

    static constexpr std::string_view doc = "On a server: which players see this entity. By default, those near it.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"range", &Sharing::range_m, "It is seen from this much further away.", {.min = 0, .unit = "m"}},
            Field{"hidden", &Sharing::hidden, "No player is told of it, or of its children."}};
    }
};

}  // namespace chamfer::scene
