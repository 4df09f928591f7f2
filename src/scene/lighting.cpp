#include "scene/scene.hpp"

namespace chamfer::scene {

void add_lighting(Scene& /*scene*/) {}

}  // namespace chamfer::scene
