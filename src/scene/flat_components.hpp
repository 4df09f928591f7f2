#pragma once

#include "assets/playback.hpp"
#include "draw/affine.hpp"

namespace chamfer::draw {
class Painter;
}

namespace chamfer::scene {

class Scene;

struct SoundEmitter : Playback {
    std::shared_ptr<Sound> source;
    bool playing = true;
    bool positional = true;

    static constexpr std::string_view doc = "Plays a sound from where the entity is.";
    static constexpr auto fields() {
        using S = SoundEmitter;
        return std::tuple_cat(
            std::tuple{Field{"source", &S::source, "What it plays."},
                       Field{"playing", &S::playing, "Set it to start or stop. It turns false when the sound ends."},
                       Field{"positional", &S::positional, "False is heard alike everywhere."}},
            Playback::fields());
    }
};

/// Draws the 2D components, after the game's own drawing. Their transforms are in pixels, with y running down.
Result<> draw_flat_components(Scene& scene, draw::Painter& painter);
/// From the sprites' space to a screen of this size, by the active `camera2d`.
draw::Affine flat_view(const Scene& scene, Vec2 screen);
/// What each sprite and label covers, in its entity's space, from back to front. `painter` lends its font.
std::vector<std::pair<EntityId, draw::Rect>> flat_extents(const Scene& scene, draw::Painter& painter);

}  // namespace chamfer::scene
