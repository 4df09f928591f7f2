#pragma once

#include "draw/menu.hpp"
#include "scene/seat.hpp"
#include "scene/system.hpp"

namespace chamfer::scene {

/// Gives the game's menus their input, and draws the overlay of frame rate and load.
class MenuSystem final : public System {
public:
    explicit MenuSystem(const Seat& seat) : menus(seat.painter), seat_(seat) {}

    draw::Menus menus;
    bool shows_overlay = false;

    Result<> begin_step() override;
    Result<> paint() override;

private:
    Seat seat_;
};

}  // namespace chamfer::scene
