// The list of built-in components.
#include "draw/light.hpp"
#include "reflect/type_of.hpp"
#include "scene/anchor.hpp"
#include "scene/block_component.hpp"
#include "scene/camera.hpp"
#include "scene/camera_rig.hpp"
#include "scene/flat/backdrops.hpp"
#include "scene/flat/body2d.hpp"
#include "scene/flat/camera2d.hpp"
#include "scene/flat/character2d.hpp"
#include "scene/flat/light2d.hpp"
#include "scene/flat/sprites.hpp"
#include "scene/held.hpp"
#include "scene/mesh_component.hpp"
#include "scene/models/animator.hpp"
#include "scene/models/ik.hpp"
#include "scene/models/model.hpp"
#include "scene/particles.hpp"
#include "scene/persistence.hpp"
#include "scene/physics/body.hpp"
#include "scene/physics/character.hpp"
#include "scene/physics/joint.hpp"
#include "scene/pool_of.hpp"
#include "scene/script_component.hpp"
#include "scene/sharing.hpp"
#include "scene/sounds.hpp"
#include "scene/walking/walker.hpp"

namespace chamfer::scene {
namespace {

/// Makes a reflected struct a component, under this name in Lua, files and the inspector.
template <class T>
void add_component(Scene& scene, std::string name, std::optional<DeclaredFields> declared = {}) {
    PoolOf<T>::add(scene, {std::move(name), type_of<T>(), &type_key<T>, declared}, [] { return T{}; });
}

}  // namespace

// Files and the inspector show them in this order, and an entity loses them in it, save that its transform goes last.
void add_components(Scene& scene) {
    add_component<Transform>(scene, "transform");
    add_component<Script>(scene, "script", DeclaredFields{"source", "fields"});
    add_component<Camera>(scene, "camera");
    add_component<MeshComponent>(scene, "mesh");
    add_component<BlockComponent>(scene, "block");
    add_component<ModelComponent>(scene, "model");
    add_component<Animator>(scene, "animator");
    add_component<Attachment>(scene, "attachment");
    add_component<Ik>(scene, "ik");
    add_component<Held>(scene, "held");
    add_component<Body>(scene, "body");
    add_component<Character>(scene, "character");
    add_component<Walker>(scene, "walker");
    add_component<Body2d>(scene, "body2d");
    add_component<Character2d>(scene, "character2d");
    add_component<JointComponent>(scene, "joint");
    add_component<CameraRig>(scene, "camera_rig");
    add_component<draw::Light>(scene, "light");
    add_component<Particles>(scene, "particles");
    add_component<Billboard>(scene, "billboard");
    add_component<Sprite>(scene, "sprite");
    add_component<Label>(scene, "label");
    add_component<TileMapComponent>(scene, "tilemap");
    add_component<Camera2dComponent>(scene, "camera2d");
    add_component<Light2d>(scene, "light2d");
    add_component<PipeComponent>(scene, "pipe");
    add_component<CorridorComponent>(scene, "corridor");
    add_component<GroundComponent>(scene, "ground");
    add_component<ParallaxComponent>(scene, "parallax");
    add_component<RasterComponent>(scene, "raster");
    add_component<SoundEmitter>(scene, "sound");
    add_component<Sharing>(scene, "sharing");
    add_component<Persistent>(scene, "persistent");
    add_component<Anchor>(scene, "anchor");
}

ComponentPool& add_foreign_component(Scene& scene, const std::string& name, const TypeInfo& type,
                                     std::function<std::shared_ptr<void>()> create) {
    return PoolOf<std::shared_ptr<void>>::add(scene, {name, type, &name}, std::move(create));
}

}  // namespace chamfer::scene
