#include "scene/loading.hpp"

#include "core/log.hpp"
#include "core/log_once.hpp"
#include "scene/level.hpp"
#include "scene/persistence.hpp"

namespace chamfer::scene {
namespace {

std::vector<Error> unknown_keys(const Value& contents, std::string_view file) {
    std::vector<Error> warnings;
    const std::vector<std::string> keys{"version", "environment", "entities", "blocks"};
    for (const auto& [key, value] : contents.table())
        if (!std::ranges::contains(keys, key))
            warnings.emplace_back(ErrorParts{.file = std::string(file),
                                             .place = key,
                                             .cause = "there is no such field",
                                             .remedy = suggest(key, keys)});
    return warnings;
}

/// A file may hang its entities on one that is in the scene already. The twin gets a copy of that.
Result<> add_parents(Scene& twin, const Scene& scene, const Value& contents) {
    for (const Value& entity : contents["entities"].list()) {
        const EntityId parent = Reader({}).read_entity(entity["parent"]).value_or(EntityId());
        if (!scene.exists(parent) || twin.exists(parent)) continue;
        Value stand_in = write_entity(scene, parent);
        stand_in.erase("parent");
        std::vector<Error> ignored;
        if (!add_entities(twin, Value::Table{{"entities", Value::List{stand_in}}}, {}, ignored))
            TRY(twin.create(parent));
    }
    return {};
}

/// Loads the file into an empty scene with no scripts running, to find its faults before anything is changed.
Result<std::unique_ptr<Scene>> rehearse(const Scene& scene, const Value& contents, std::string_view file, Loading how) {
    auto twin = std::make_unique<Scene>(scene.jobs, scene.assets, scene.seat, scene.seed);
    for (const auto& pool : std::span(scene.pools()).subspan(twin->pools().size())) pool->add_to(*twin);
    if (how == Loading::add) TRY(add_parents(*twin, scene, contents));
    std::vector<Error> told_later;
    TRY(apply_environment(*twin, contents, file, told_later));
    TRY(in_file(file, read_blocks(contents["blocks"])));
    TRY(add_entities(*twin, contents, file, told_later));
    TRY(scene.vet(*twin));
    return twin;
}

std::vector<EntityId> living_in_both(const Scene& scene, const Scene& twin) {
    std::vector<EntityId> both = twin.entities();
    std::erase_if(both, [&](EntityId id) { return !scene.exists(id) || scene.info(id)->name != twin.info(id)->name; });
    return both;
}

}  // namespace

Result<std::vector<EntityId>> load_scene(Scene& scene, const Value& contents, std::string_view file, Loading how) {
    const log::Once once;
    // Entities that are only added are taken away again after a fault, and a game's first scene has nothing to lose.
    const bool can_lose = how == Loading::replace || how == Loading::restore ||
                          (how == Loading::add && !(contents["environment"].is_null() && contents["blocks"].is_null()));
    // It is kept to the end, so that the assets which it has read are not let go.
    const std::unique_ptr<Scene> twin = can_lose ? TRY(rehearse(scene, contents, file, how)) : nullptr;

    std::vector<Error> warnings = unknown_keys(contents, file);
    TRY(apply_environment(scene, contents, file, warnings));
    if (how != Loading::add_without_blocks) TRY(apply_blocks(scene, contents, file));
    Result<std::vector<EntityId>> made;
    const auto make = [&] { made = add_entities(scene, contents, file, warnings); };
    if (how == Loading::replace) scene.clear();
    if (how == Loading::restore)
        scene.roll_back(living_in_both(scene, *twin), make);
    else
        make();
    if (made && (how == Loading::replace || how == Loading::add_without_blocks))
        TRY(scene.system<PersistenceSystem>().take_level(file, *made));
    for (const Error& warning : warnings) log::warning("{}", warning.message());
    return made;
}

}  // namespace chamfer::scene
