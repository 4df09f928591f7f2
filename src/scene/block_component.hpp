#pragma once

#include "reflect/fields.hpp"
#include "voxel/cell.hpp"

namespace chamfer::scene {

struct BlockComponent {
    std::string a, b;
    int rotation = 0;
    voxel::CellShape shape = voxel::CellShape::prism;
    int state = 0, state_b = 0;
    bool visible = true;
    bool casts_shadow = true;
    bool falling = false;

    static constexpr std::string_view doc = "Draws a cell, as `world.get` gives one, a metre across round the origin.";
    static constexpr auto fields() {
        using B = BlockComponent;
        constexpr FieldOptions byte{.min = 0, .max = voxel::max_state};
        return std::tuple{
            Field{"a", &B::a, "The material of part A."},
            Field{"b", &B::b, "The material of part B."},
            Field{"rotation", &B::rotation, "How the cell is turned.", {.min = 0, .max = 23}},
            Field{"shape", &B::shape, "Of the cut between the parts."},
            Field{"state", &B::state, "Chooses its look.", byte},
            Field{"state_b", &B::state_b, "B's own, where its material differs from A's.", byte},
            Field{"visible", &B::visible, "Whether it is drawn."},
            Field{"casts_shadow", &B::casts_shadow, "Whether it blocks light."},
            Field{"falling", &B::falling, "Set on the entities that the engine makes to show falling blocks."}};
    }
};

}  // namespace chamfer::scene
