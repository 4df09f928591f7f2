#include "scene/scene.hpp"

namespace chamfer::scene {

void add_characters(Scene& /*scene*/) {}

}  // namespace chamfer::scene
