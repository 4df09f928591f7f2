#include "scene/add_component.hpp"
#include "scene/camera_rig.hpp"
#include "scene/models/animator.hpp"
#include "scene/models/model.hpp"
#include "scene/physics/body.hpp"
#include "scene/physics/character.hpp"

namespace chamfer::scene {

void add_characters(Scene& scene) {
    add_component<ModelComponent>(scene, "model");
    add_component<Animator>(scene, "animator");
    add_component<Attachment>(scene, "attachment");
    add_component<Body>(scene, "body");
    add_component<Character>(scene, "character");
    add_component<CameraRig>(scene, "camera_rig");
    scene.add_system<CharacterSystem>(scene, scene.add_system<BodySystem>(scene).space);
    scene.add_system<CameraRigSystem>(scene);
    scene.add_system<ModelSystem>(scene);
    scene.add_system<AnimatorSystem>(scene);
}

}  // namespace chamfer::scene
