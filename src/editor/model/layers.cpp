#include "editor/model/layers.hpp"

#include "scene/scene_file.hpp"

namespace chamfer::editor {
namespace {

/// None if the entity is not one of that file's.
EntityId id_within(Workspace& workspace, EntityId instance, const std::string& file, EntityId entity) {
    if (!instance) return workspace.index_of(entity) ? entity : EntityId();
    for (const auto& [layer, held] : layers_of(workspace, entity))
        if (layer.instance == instance && layer.file == file && layer.inner.empty()) return layer.entry;
    return {};
}

}  // namespace

std::vector<HeldLayer> layers_of(Workspace& workspace, EntityId entity) {
    Documents& documents = workspace.documents;
    std::vector<HeldLayer> layers;
    if (workspace.index_of(entity)) {
        layers.emplace_back(Layer{documents.scene_file(), {}, entity}, &workspace.written(entity));
    } else if (const auto member = workspace.members().find(entity); member != workspace.members().end()) {
        for (const Layer& layer : member->second) {
            const Place place = place_of(workspace, layer);
            const Value& entry = (**documents.get(place.file))["entities"].at(std::get<std::size_t>(place.path[1]));
            if (entry.is_null()) return {};
            const Value* held = &entry;
            for (const Key& key : layer.inner) held = &(*held)[std::get<std::string>(key)];
            layers.emplace_back(layer, held);
        }
    }
    if (!layers.empty()) add_prefab_roots(documents, entity, layers);
    return layers;
}

Value whole_entity(Workspace& workspace, EntityId entity) {
    const std::vector<HeldLayer> layers = layers_of(workspace, entity);
    return layers.empty() ? Value() : merged_layers(workspace.documents, workspace.scene(), layers);
}

Place place_of(Workspace& workspace, const Layer& layer) {
    const Value::List& entities = (**workspace.documents.get(layer.file))["entities"].list();
    const std::size_t index = layer.instance ? std::ranges::find(entities, layer.entry, scene::id_of) - entities.begin()
                                             : workspace.index_of(layer.entry).value_or(entities.size());
    return {layer.file, KeyPath{"entities", index} + layer.inner};
}

std::size_t edited_layer(Workspace& workspace, std::span<const HeldLayer> layers, std::string_view key) {
    for (std::size_t i = 1; i < layers.size() && workspace.opened_prefab; ++i) {
        const Layer& layer = layers[i].first;
        if (layer.instance != workspace.opened_prefab) continue;
        const bool is_root = layer.inner.empty() && shown_id(workspace.documents, layer, layer.entry) == layer.instance;
        return is_root && (key == "transform" || key == "name") ? 0 : i;
    }
    return 0;
}

std::string prefab_of(Workspace& workspace, EntityId entity) {
    for (const auto& [layer, held] : layers_of(workspace, entity))
        if (layer.instance == entity) return layer.file;
    return {};
}

EntityId outermost_instance(Workspace& workspace, EntityId entity) {
    const auto member = workspace.members().find(entity);
    return member != workspace.members().end() ? member->second.front().entry : entity;
}

EntityId id_in_opened_prefab(Workspace& workspace, EntityId entity) {
    const EntityId opened = workspace.opened_prefab;
    return opened ? id_within(workspace, opened, prefab_of(workspace, opened), entity) : EntityId();
}

Result<> localise_references(Workspace& workspace, const Layer& layer, Value& components) {
    bool is_whole = true;
    scene::each_written_reference(workspace.scene(), components, [&](Value& reference) {
        const EntityId shown = Reader({}).read_entity(reference).value_or(EntityId());
        if (!shown || (!layer.instance && shown.value < first_member_id)) return;
        const EntityId written = id_within(workspace, layer.instance, layer.file, shown);
        is_whole = is_whole && written;
        reference = written.value;
    });
    if (is_whole) return {};
    return fail(
        {.file = layer.file, .cause = "it can refer only to its own entities", .remedy = "choose one of those"});
}

}  // namespace chamfer::editor
