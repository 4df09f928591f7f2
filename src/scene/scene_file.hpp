#pragma once

#include "core/files.hpp"
#include "scene/scene.hpp"

// Entities as data. An entity is a table of components, with perhaps an `id`, a `name`, a `parent`, and a `prefab`
// with `overrides` for the prefab's other entities.
// A scene or prefab file is {"version": 1, "entities": [...]}; a prefab's first entity is its root.
namespace chamfer::scene {

inline constexpr int scene_version = 1;
/// That of a scene whose blocks have shapes or states, which an earlier Chamfer would lose.
inline constexpr int shaped_scene_version = 2;
inline constexpr int max_prefab_depth = 16;

/// The id that an entity is written with, or none.
EntityId id_of(const Value& entity);

/// Refuses what is not a scene of a version that we know.
Result<> check_scene_file(const Value& contents);
/// The file's contents, if they pass that.
Result<Value> read_scene_file(const Path& path);

/// Makes one entity. A misspelt key is an error, and after an error nothing is left of it.
Result<EntityId> spawn(Scene& scene, const Value& entity);

/// Adds a file's entities under their own ids, or under new ones where those are taken, and gives the ids in the
/// file's order. Misspelt keys are added to `warnings` and kept. After an error, nothing is left of them.
Result<std::vector<EntityId>> add_entities(Scene& scene, const Value& contents, std::string_view file,
                                           std::vector<Error>& warnings);

/// The same for entities that were put away, or are in a saved world. After an error they are put away again.
Result<std::vector<EntityId>> bring_back(Scene& scene, const Value& contents, std::vector<Error>& warnings);

/// Without the entities that belong to an open world.
Result<> save_scene(Scene& scene, const Path& path);

/// Every entity, with the fields that differ from their defaults.
Value write_scene(const Scene& scene);
/// Its references are kept to the entities that are wanted; by default to those that exist.
Value write_entity(const Scene& scene, EntityId entity, const std::function<bool(EntityId)>& is_wanted = {});

/// An entity of a file, with the values of its declared fields as they were before `write_entity` stored them.
Value with_declared_values(const Scene& scene, Value entity);

/// Calls `visit` with each place where the components and overrides of a file's entity hold an entity's id, or may.
void each_written_reference(const Scene& scene, Value& entity, const std::function<void(Value&)>& visit);

/// The key under which an instance's `overrides` hold the changes to an entity of its prefab: that one's id, unless
/// they use its name.
std::string override_key(const Value& overrides, const Value& member);

/// `top`, with what it leaves out taken from `base`. Tables of one `type` merge key by key.
Value overlay(const Value& base, const Value& top);

}  // namespace chamfer::scene
