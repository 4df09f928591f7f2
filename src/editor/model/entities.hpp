#pragma once

#include "editor/model/fields.hpp"

// Commands on the entities of the scene file, or of the prefab that is edited in place. Those that make entities select
// them.
namespace chamfer::editor {

/// `entity` is a table of components with a name, which gets a number if it is taken.
EntityId create_entity(Workspace& workspace, const Value& entity, EntityId parent = {});
/// The entity that shows an asset, if there is a component for its kind.
Result<Value> entity_for_asset(const scene::Scene& scene, const std::string& file, bool is_flat);
/// It stays where it is in the world.
Result<> reparent(Workspace& workspace, EntityId entity, EntityId parent);
void delete_selected(Workspace& workspace);
void duplicate_selected(Workspace& workspace);

/// The selection with its children, as the text of a scene file.
std::string copy_selected(Workspace& workspace);
Result<> paste(Workspace& workspace, std::string_view text);

/// Writes the entity and its children to a new file at once, and puts an instance in their place.
Result<> make_prefab(Workspace& workspace, EntityId entity, const std::string& file);

/// Those of the selection that are in the scene file, and have no selected ancestor.
std::vector<EntityId> selected_roots(Workspace& workspace);
/// The same for all that can be changed and saved, with those that prefabs bring along.
std::vector<EntityId> editable_roots(Workspace& workspace);
/// What a click in the view selects: first a whole instance, and then its parts.
EntityId entity_to_pick(Workspace& workspace, EntityId clicked);
std::string label_of(Workspace& workspace, EntityId entity);

}  // namespace chamfer::editor
