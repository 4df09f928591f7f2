#include "scene/scene.hpp"

namespace chamfer::scene {

void add_effects(Scene& /*scene*/) {}

}  // namespace chamfer::scene
