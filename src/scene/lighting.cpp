#include "scene/lighting.hpp"

#include "draw/frame.hpp"
#include "scene/add_component.hpp"
#include "scene/particles.hpp"

namespace chamfer::scene {

void LightingSystem::extract(draw::Frame& frame, float blend) {
    frame.graphics = graphics;
    frame.post = post;
    for (auto [entity, light] : scene_.all<draw::Light>()) {
        const Mat4 matrix = scene_.world_matrix(entity, blend);
        frame.lights.push_back({light, matrix[3], -matrix[2]});
    }
}

void add_lighting(Scene& scene) {
    add_component<draw::Light>(scene, "light");
    scene.add_system<LightingSystem>(scene);
    add_particles(scene);
}

}  // namespace chamfer::scene
