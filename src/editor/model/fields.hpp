#pragma once

#include "editor/model/layers.hpp"

// Reading and overriding the fields of records in the documents. Paths start within the record.
namespace chamfer::editor {

/// Writes one part of a record that at present amounts to `whole`, and no more of the rest than it must.
void write_override(Documents& documents, const Place& place, const Value& whole, const KeyPath& path,
                    const Value& value);
/// Removes it again, and the tables that this leaves empty.
void remove_override(Documents& documents, const Place& place, const KeyPath& path);

/// A component with every field: as it is running, or else from its defaults, prefabs and scene. Null if the entity
/// has none. A script's `fields` include those that it declares.
Value component_of(Workspace& workspace, EntityId entity, const std::string& component);
/// What an entity script declares; empty if it does not load.
Value declared_fields(Workspace& workspace, const std::string& source);

struct Origin {
    /// `scene` is wherever a change would be written, which is a prefab while that is edited in place.
    enum class Source { default_value, prefab, scene, game };
    Source source = Source::default_value;
    std::string file;  ///< For a script's default, the script.
};
Origin origin_of(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path);

/// A value that the component would not take is refused. An entity that is in no file can only be tuned
/// while playing.
Result<> set_field(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path,
                   const Value& value);
void revert_field(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path);
/// Moves the value into the nearest prefab that the entity comes from, for every instance of that.
Result<> apply_to_prefab(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path);

void rename_entity(Workspace& workspace, EntityId entity, const std::string& name);
void add_component(Workspace& workspace, EntityId entity, const std::string& component,
                   const Value& fields = Value::Table());
void remove_component(Workspace& workspace, EntityId entity, const std::string& component);

}  // namespace chamfer::editor
