#pragma once

#include "scene/scene.hpp"

// What a world keeps of each player: a record of the kind "player", under their name, with
// {"version": 1, "data": player.data, "entities": their entity and its descendants, as in a scene file}.
namespace chamfer::sim::together {

inline constexpr int account_version = 1;

struct Account {
    Value data;
    Value entities;
};

Result<Account> read_account(const scene::Scene& scene, const std::string& name);
/// What a save cannot hold is left out of the data, with a warning.
Result<> write_account(scene::Scene& scene, const std::string& name, Account account);

/// Call `Scene::announce_saving` first. Null for an entity that does not exist.
Value write_family(const scene::Scene& scene, EntityId root);
Result<EntityId> spawn_family(scene::Scene& scene, const Value& entities);

}  // namespace chamfer::sim::together
