#pragma once

#include "editor/model/workspace.hpp"

// Where the values of an entity are written: in the scene, in overrides, and in prefabs.
namespace chamfer::editor {

/// Where a record is written, or would be.
struct Place {
    std::string file;
    KeyPath path;
};

/// The scene's own first. An entity that Lua made has none.
std::vector<HeldLayer> layers_of(Workspace& workspace, EntityId entity);
/// Its name and components, from all of them; null if it has none.
Value whole_entity(Workspace& workspace, EntityId entity);
Place place_of(Workspace& workspace, const Layer& layer);

/// Which of its layers takes a change to this key: that of the prefab which is being edited in place, or the scene's.
/// Where the instance stands and what it is called are not the prefab's concern.
std::size_t edited_layer(Workspace& workspace, std::span<const HeldLayer> layers, std::string_view key);
/// The prefab that an entity is an instance of; empty if it is not one.
std::string prefab_of(Workspace& workspace, EntityId entity);
/// The entity of the scene file that has brought this one along, or else itself.
EntityId outermost_instance(Workspace& workspace, EntityId entity);
/// Its id in the prefab that is being edited in place; none if it is not an entity of that file.
EntityId id_in_opened_prefab(Workspace& workspace, EntityId entity);

/// Turns the references among some components into the ids that a layer's file has for them. Fails if it has none.
Result<> localise_references(Workspace& workspace, const Layer& layer, Value& components);

}  // namespace chamfer::editor
