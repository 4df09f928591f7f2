#pragma once

#include "editor/model/documents.hpp"
#include "scene/scene.hpp"

// The editor makes each instance's entities itself, so that they follow prefabs that are not saved, and so that it
// knows where each of their values is written.
namespace chamfer::editor {

struct PrefabRoot {
    std::string file;
    const Value* entity;
};

/// The root of the prefab that an entity names, then that of the prefab that this names, and so on, as they stand in
/// the editor. It ends early at one that cannot be read.
std::vector<PrefabRoot> prefab_chain(Documents& documents, const Value& entity);

/// A place in a file that gives an entity values, or would.
struct Layer {
    std::string file;
    EntityId instance;  ///< That which the file is the prefab of; none for the scene.
    EntityId entry;     ///< An entity of the file, by its id there.
    KeyPath inner;      ///< Within that: nothing, or the way through its overrides.
};
/// A layer and what it holds, until the documents change.
using HeldLayer = std::pair<Layer, const Value*>;

/// The entities that instances bring along, each with its layers from the scene's to that which defines it.
using Members = std::map<EntityId, std::vector<Layer>>;

struct Expansion {
    Value::List entities;  ///< With no prefabs left, but those that cannot be read.
    Members members;
};
Expansion expand_prefabs(Documents& documents, const scene::Scene& scene);

/// Adds the roots of the prefabs that the last layer names.
void add_prefab_roots(Documents& documents, EntityId entity, std::vector<HeldLayer>& layers);
/// The name and components that layers come to, of which the first counts most.
Value merged_layers(Documents& documents, const scene::Scene& scene, std::span<const HeldLayer> layers);
/// The id under which an entity of a layer's file is shown.
EntityId shown_id(Documents& documents, const Layer& layer, EntityId written);

}  // namespace chamfer::editor
