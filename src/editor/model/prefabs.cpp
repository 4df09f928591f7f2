#include "editor/model/prefabs.hpp"

#include "scene/scene_file.hpp"

namespace chamfer::editor {

std::vector<PrefabRoot> prefab_chain(Documents& documents, const Value& entity) {
    std::vector<PrefabRoot> chain;
    for (const Value* link = &entity; !(*link)["prefab"].text().empty() && chain.size() < scene::max_prefab_depth;) {
        std::string file = resolve_path({}, (*link)["prefab"].text());
        const Result<const Value*> prefab = documents.get(file);
        if (!prefab || (**prefab)["entities"].list().empty()) break;
        link = &(**prefab)["entities"].at(0);
        chain.push_back({std::move(file), link});
    }
    return chain;
}

Value with_prefabs(Documents& documents, const Value& entity) {
    const std::vector<PrefabRoot> chain = prefab_chain(documents, entity);
    if (chain.empty()) return entity;
    Value base = Value::Table();
    for (const PrefabRoot& root : std::views::reverse(chain)) base = scene::overlay(base, *root.entity);
    for (const char* key : {"id", "parent", "prefab"}) base.erase(key);
    return scene::overlay(base, entity);
}

}  // namespace chamfer::editor
