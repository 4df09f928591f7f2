#pragma once

#include "draw/sprite.hpp"
#include "script/bind.hpp"

// The parts of bind_drawing, and what they share.
namespace chamfer::script {

void bind_tile_maps(Api& api, const Parts& parts);
void bind_effects(Api& api, const Parts& parts);
void bind_menus(Api& api, const Parts& parts);
void bind_icons(Api& api, const Parts& parts);
void bind_sound(Api& api, const Parts& parts);

inline draw::Painter::Body body_of(Callback& function) {
    return [&function]() -> Result<> { return function.call().transform([](const Value&) {}); };
}

}  // namespace chamfer::script
