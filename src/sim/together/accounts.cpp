#include "sim/together/accounts.hpp"

#include "core/log.hpp"
#include "reflect/versioned.hpp"
#include "scene/scene_file.hpp"
#include "voxel/world.hpp"

namespace chamfer::sim::together {
namespace {

voxel::RecordKey account_key(const std::string& name) {
    return {.kind = "player", .name = name};
}

/// True if it found any.
bool drop_objects(Value& data) {
    bool found = data.get<ObjectRef>() != nullptr;
    if (found) data = {};
    if (auto* list = data.get<Value::List>())
        for (Value& item : *list) found |= drop_objects(item);
    if (auto* table = data.get<Value::Table>())
        for (auto& [key, item] : *table) found |= drop_objects(item);
    return found;
}

}  // namespace

Result<Account> read_account(const scene::Scene& scene, const std::string& name) {
    const Value stored = TRY(scene.world.records().value(account_key(name)));
    if (!stored.is_null()) TRY(check_version(stored, account_version));
    return Account{from_stored(stored["data"]), stored["entities"]};
}

Result<> write_account(scene::Scene& scene, const std::string& name, Account account) {
    if (drop_objects(account.data))
        log::warning(
            "a function or an asset in player.data is not saved; keep to numbers, text, booleans, vec3s, "
            "entities and tables of them");
    scene.world.records().set_value(account_key(name), Value::Table{{"version", account_version},
                                                                    {"data", TRY(to_stored(account.data))},
                                                                    {"entities", std::move(account.entities)}});
    return {};
}

Value write_family(const scene::Scene& scene, EntityId root) {
    if (!scene.exists(root)) return {};
    std::vector<EntityId> family{root};
    Value::List written;
    for (std::size_t i = 0; i < family.size(); ++i) {
        written.push_back(scene::write_entity(scene, family[i]));
        const std::vector<EntityId>& children = scene.info(family[i])->children;
        family.insert(family.end(), children.begin(), children.end());
    }
    written.front().erase("parent");
    written.front().entry("transform").entry("position") = scene.world_position(root);
    return written;
}

Result<EntityId> spawn_family(scene::Scene& scene, const Value& entities) {
    if (entities.list().empty()) return EntityId();
    std::vector<Error> warnings;
    const std::vector<EntityId> made =
        TRY(scene::add_entities(scene, Value::Table{{"entities", entities}}, "the player's saved entity", warnings));
    for (const Error& warning : warnings) log::warning("{}", warning.message());
    return made.front();
}

}  // namespace chamfer::sim::together
