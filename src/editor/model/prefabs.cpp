#include "editor/model/prefabs.hpp"

#include "scene/scene_file.hpp"

namespace chamfer::editor {
namespace {

class PrefabExpander {
public:
    PrefabExpander(Documents& documents, const scene::Scene& scene) : documents_(documents), scene_(scene) {}

    /// In the order in which the engine fills them in. False if a prefab cannot be read, or never ends.
    bool add(EntityId entity, EntityId parent, std::vector<HeldLayer> layers, int depth) {
        // Those whose overrides are for the entities of the next prefab.
        std::vector<HeldLayer> holders = layers;
        while (!(*layers.back().second)["prefab"].is_null()) {
            const std::string file = resolve_path({}, (*layers.back().second)["prefab"].text());
            const Result<const Value*> prefab = documents_.get(file);
            if (!prefab || (**prefab)["entities"].list().empty() || ++depth > scene::max_prefab_depth) return false;
            const Value::List& members = (**prefab)["entities"].list();
            for (const Value& member : members | std::views::drop(1))
                if (!add_member(layers_within(holders, {file, entity}, member), depth)) return false;
            holders = layers_within(holders, {file, entity}, members.front());
            layers.push_back(holders.back());
        }
        Value whole = merged_layers(documents_, scene_, layers);
        whole.entry("id") = entity.value;
        if (parent) whole.entry("parent") = parent.value;
        made.entities.push_back(std::move(whole));
        return made.entities.size() <= scene::max_entities;
    }

    Expansion made;

private:
    static std::vector<HeldLayer> layers_within(std::vector<HeldLayer> holders, Layer own, const Value& member) {
        for (auto& [layer, value] : holders) {
            const std::string key = scene::override_key((*value)["overrides"], member);
            layer.inner = layer.inner + KeyPath{"overrides", key};
            value = &(*value)["overrides"][key];
        }
        own.entry = scene::id_of(member);
        holders.emplace_back(std::move(own), &member);
        return holders;
    }

    bool add_member(const std::vector<HeldLayer>& layers, int depth) {
        const auto& [own, member] = layers.back();
        const EntityId entity = shown_id(documents_, own, own.entry);
        const EntityId parent = Reader({}).read_entity((*member)["parent"]).value_or(EntityId());
        made.members[entity] = layers | std::views::keys | std::ranges::to<std::vector>();
        return add(entity, parent ? shown_id(documents_, own, parent) : own.instance, layers, depth);
    }

    Documents& documents_;
    const scene::Scene& scene_;
};

}  // namespace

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

Expansion expand_prefabs(Documents& documents, const scene::Scene& scene) {
    PrefabExpander expander(documents, scene);
    Value::List& entities = expander.made.entities;
    for (const Value& entity : documents.scene()["entities"].list()) {
        const std::size_t before = entities.size();
        const EntityId id = scene::id_of(entity);
        if (!entity["prefab"].is_null() && expander.add(id, {}, {{{documents.scene_file(), {}, id}, &entity}}, 0)) {
            if (!entity["parent"].is_null()) entities.back().entry("parent") = entity["parent"];
            continue;
        }
        // If it has a prefab, the engine says what is wrong with that.
        for (; entities.size() > before; entities.pop_back())
            expander.made.members.erase(scene::id_of(entities.back()));
        entities.push_back(entity);
    }
    return std::move(expander.made);
}

void add_prefab_roots(Documents& documents, EntityId entity, std::vector<HeldLayer>& layers) {
    for (const auto& [file, root] : prefab_chain(documents, *layers.back().second))
        layers.emplace_back(Layer{file, entity, scene::id_of(*root)}, root);
}

Value merged_layers(Documents& documents, const scene::Scene& scene, std::span<const HeldLayer> layers) {
    Value whole = Value::Table();
    for (const auto& [layer, held] : std::views::reverse(layers)) {
        if (held->table().empty()) continue;
        Value own = *held;
        for (const char* key : {"id", "parent", "prefab", "overrides"}) own.erase(key);
        if (layer.instance)
            scene::each_written_reference(scene, own, [&](Value& reference) {
                if (const auto id = Reader({}).read_entity(reference); id && *id)
                    reference = shown_id(documents, layer, *id).value;
            });
        whole = scene::overlay(whole, own);
    }
    return whole;
}

EntityId shown_id(Documents& documents, const Layer& layer, EntityId written) {
    if (!layer.instance) return written;
    if (scene::id_of((**documents.get(layer.file))["entities"].at(0)) == written) return layer.instance;
    const EntityId next{first_member_id + documents.member_ids.size()};
    return documents.member_ids.try_emplace({layer.instance, layer.file, written}, next).first->second;
}

}  // namespace chamfer::editor
