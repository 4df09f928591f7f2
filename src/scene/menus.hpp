#pragma once

#include "scene/icons.hpp"
#include "scene/seat.hpp"
#include "scene/system.hpp"
#include "ui/context.hpp"

namespace chamfer::scene {

/// Gives the game's interface its turn at the input, and draws the overlay of frame rate and load.
class MenuSystem final : public System {
public:
    MenuSystem(const Seat& seat, AssetLibrary& assets) : ui(seat.painter, seat.input), icons(assets), seat_(seat) {}

    ui::Context ui;
    Icons icons;
    std::string first_theme;  ///< Its name in chamfer.themes, if game.json gives one.
    bool shows_overlay = false;

    Result<> begin_step() override;
    Result<> paint() override;
    void reloaded() override { icons.forget(); }

private:
    Seat seat_;
};

}  // namespace chamfer::scene
