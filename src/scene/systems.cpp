// The list of built-in systems.
#include "scene/camera_rig.hpp"
#include "scene/flat/body2d.hpp"
#include "scene/flat/character2d.hpp"
#include "scene/flat/flat_system.hpp"
#include "scene/flat/light2d.hpp"
#include "scene/life_system.hpp"
#include "scene/menus.hpp"
#include "scene/models/animator.hpp"
#include "scene/models/model.hpp"
#include "scene/nearby.hpp"
#include "scene/particles.hpp"
#include "scene/persistence.hpp"
#include "scene/physics/body.hpp"
#include "scene/physics/character.hpp"
#include "scene/physics/joint.hpp"
#include "scene/sounds.hpp"
#include "scene/timers.hpp"
#include "scene/walking/walker.hpp"
#include "scene/world_system.hpp"

namespace chamfer::scene {

// Each of a System's hooks is called on all of them in this order. `Simulation::step` shows what lies between hooks.
void add_systems(Scene& scene) {
    scene.add_system<WorldSystem>("View", scene);
    scene.add_system<LifeSystem>("Life", scene);
    scene.add_system<PersistenceSystem>("Persistence", scene);
    scene.add_system<WalkerSystem>("Walker", scene);
    scene.add_system<JointSystem>("Joint", scene);
    scene.add_system<BodySystem>("Body", scene);
    scene.add_system<CharacterSystem>("Character", scene, scene.system<BodySystem>().space);
    scene.add_system<Body2dSystem>("Body2d", scene);
    scene.add_system<Character2dSystem>("Character2d", scene, scene.system<Body2dSystem>().plane);
    scene.add_system<JointReadingSystem>("JointReading", scene.system<JointSystem>());
    scene.add_system<Camera2dSystem>("Camera2d", scene);
    scene.add_system<CameraRigSystem>("CameraRig", scene);
    scene.add_system<ModelSystem>("Model", scene);
    scene.add_system<AnimatorSystem>("Animator", scene);
    scene.add_system<FlatSystem>("Flat", scene);
    scene.add_system<Light2dSystem>("Light2d", scene);
    scene.add_system<MenuSystem>("Menu", scene.seat, scene.assets);
    scene.add_system<SoundSystem>("Sound", scene);
    scene.add_system<ParticleSystem>("Particle", scene);
    scene.add_system<NearbySystem>("Nearby", scene);
    // Last, since timers run the game's code, which is to find the others ready for the step.
    scene.add_system<TimerSystem>("Timer", scene);
}

}  // namespace chamfer::scene
