#include "draw/canvas.hpp"

#include <algorithm>

namespace chamfer::draw {

Placement place(IVec2 game_size, Scaling scaling, IVec2 output_size) {
    if (scaling == Scaling::stretch) return {.size = output_size};
    const glm::dvec2 room = glm::dvec2(output_size) / glm::dvec2(game_size);
    double scale = std::min(room.x, room.y);
    if (scaling == Scaling::pixel && scale > 1) scale = std::floor(scale);
    const IVec2 size = glm::max(IVec2(glm::round(glm::dvec2(game_size) * scale)), 1);
    return {.corner = (output_size - size) / 2, .size = size};
}

}  // namespace chamfer::draw
