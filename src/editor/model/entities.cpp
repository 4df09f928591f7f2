#include "editor/model/entities.hpp"

#include "reflect/versioned.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::editor {
namespace {

using NewIds = std::map<EntityId, EntityId>;

EntityId parent_of(const Value& entity) {
    return Reader({}).read_entity(entity["parent"]).value_or(EntityId());
}

/// Whether one of these is the entity or an ancestor of it.
bool is_within(Workspace& workspace, EntityId entity, const std::set<EntityId>& roots) {
    for (int depth = 0; entity && depth <= scene::max_entity_depth; ++depth) {
        if (roots.contains(entity)) return true;
        entity = parent_of(workspace.written(entity));
    }
    return false;
}

Value::List with_children(Workspace& workspace, std::span<const EntityId> roots) {
    const std::set<EntityId> wanted(roots.begin(), roots.end());
    Value::List family;
    for (const Value& entity : workspace.documents.scene()["entities"].list())
        if (is_within(workspace, scene::id_of(entity), wanted)) family.push_back(entity);
    return family;
}

void renumber_id(Value& id, const NewIds& ids) {
    if (const auto renamed = Reader({.new_ids = &ids}).read_entity(id); renamed && *renamed) id = renamed->value;
}

std::string unused_name(Workspace& workspace, const std::string& wanted) {
    std::set<std::string> taken;
    for (const Value& entity : workspace.documents.scene()["entities"].list()) {
        const bool has_own = !entity["name"].is_null() || entity["prefab"].is_null();
        taken.insert(has_own ? entity["name"].text() : whole_entity(workspace, scene::id_of(entity))["name"].text());
    }
    const std::size_t space = wanted.find_last_not_of("0123456789");
    const std::string stem = space != std::string::npos && wanted[space] == ' ' ? wanted.substr(0, space) : wanted;
    std::string name = wanted;
    for (int number = 2; taken.contains(name); ++number) name = fmt::format("{} {}", stem, number);
    return name;
}

void append(Workspace& workspace, Value entity) {
    Documents& documents = workspace.documents;
    documents.insert(documents.scene_file(), {"entities", documents.scene()["entities"].list().size()},
                     std::move(entity));
}

void add_copies(Workspace& workspace, Value::List entities) {
    NewIds ids;
    for (Value& entity : entities) {
        const EntityId id = workspace.new_id();
        if (const EntityId old = scene::id_of(entity)) ids[old] = id;
        entity.entry("id") = id.value;
    }
    workspace.selection.clear();
    for (Value& entity : entities) {
        if (ids.contains(parent_of(entity))) {
            renumber_id(entity.entry("parent"), ids);
        } else {
            if (!workspace.index_of(parent_of(entity))) entity.erase("parent");
            if (!entity["name"].text().empty()) entity.entry("name") = unused_name(workspace, entity["name"].text());
            workspace.selection.push_back(scene::id_of(entity));
        }
        // References within a copy point into the copy.
        scene::each_written_reference(workspace.scene(), entity, [&](Value& id) { renumber_id(id, ids); });
        append(workspace, std::move(entity));
    }
}

void remove_all(Workspace& workspace, const Value::List& entities) {
    for (const Value& entity : std::views::reverse(entities))
        if (const auto index = workspace.index_of(scene::id_of(entity)))
            workspace.documents.remove(workspace.documents.scene_file(), {"entities", *index});
}

/// The file of the prefab that is edited in place, as a layer of no entity.
Layer opened_layer(Workspace& workspace) {
    return {prefab_of(workspace, workspace.opened_prefab), workspace.opened_prefab};
}

const Value::List& entities_in(Workspace& workspace, const Layer& layer) {
    return (**workspace.documents.get(layer.file))["entities"].list();
}

/// The entities of the opened prefab that are selected, or inside one that is, by their ids in its file.
std::set<EntityId> selected_in_prefab(Workspace& workspace) {
    std::set<EntityId> ids;
    for (const EntityId entity : workspace.selection)
        if (const EntityId id = id_in_opened_prefab(workspace, entity); id && entity != workspace.opened_prefab)
            ids.insert(id);
    for (std::size_t known = 0; std::exchange(known, ids.size()) != ids.size();)
        for (const Value& entity : entities_in(workspace, opened_layer(workspace)))
            if (ids.contains(parent_of(entity))) ids.insert(scene::id_of(entity));
    return ids;
}

/// They get new ids, and those with no parent among them are selected.
void add_to_prefab(Workspace& workspace, Value::List entities) {
    const Layer layer = opened_layer(workspace);
    Documents& documents = workspace.documents;
    NewIds ids;
    for (Value& entity : entities) {
        const EntityId id = workspace.new_id(layer.file);
        ids[scene::id_of(entity)] = id;
        entity.entry("id") = id.value;
    }
    ids.erase(EntityId());
    workspace.selection.clear();
    for (Value& entity : entities) {
        if (ids.contains(parent_of(entity)))
            renumber_id(entity.entry("parent"), ids);
        else
            workspace.selection.push_back(shown_id(documents, layer, scene::id_of(entity)));
        scene::each_written_reference(workspace.scene(), entity, [&](Value& id) { renumber_id(id, ids); });
        documents.insert(layer.file, {"entities", entities_in(workspace, layer).size()}, std::move(entity));
    }
    workspace.sync();
}

Result<> reparent_in_prefab(Workspace& workspace, EntityId entity, EntityId parent) {
    Layer layer = opened_layer(workspace);
    layer.entry = id_in_opened_prefab(workspace, entity);
    const EntityId written_parent = id_in_opened_prefab(workspace, parent);
    if (!written_parent) return fail("a prefab's entity cannot leave the prefab", "choose a parent inside it");
    const Place place = place_of(workspace, layer);
    workspace.documents.set(place.file, place.path + KeyPath{"parent"}, written_parent.value);
    return {};
}

void set_local_matrix(Workspace& workspace, EntityId entity, const WorldMatrix& exact) {
    const Mat4 matrix = exact;
    Vec3 scale(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    const float volume = glm::determinant(Mat3(matrix));
    if (!std::isnormal(volume)) return;
    if (volume < 0) scale.x = -scale.x;
    const Rotation rotation =
        glm::normalize(glm::quat_cast(Mat3(matrix[0] / scale.x, matrix[1] / scale.y, matrix[2] / scale.z)));
    const std::pair<const char*, Point> parts[] = {
        {"position", exact[3]}, {"rotation", rotation.degrees()}, {"scale", scale}};
    for (const auto& [name, vector] : parts)
        std::ignore = set_field(workspace, entity, "transform", {name}, tidy(vector));
}

}  // namespace

EntityId create_entity(Workspace& workspace, const Value& entity, EntityId parent) {
    if (const EntityId written_parent = id_in_opened_prefab(workspace, parent)) {
        const Value head = Value::Table{{"id", {}}, {"name", {}}, {"parent", written_parent.value}};
        workspace.documents.history.name_step("Create " + entity["name"].text());
        add_to_prefab(workspace, Value::List(1, scene::overlay(head, entity)));
        return workspace.selection.empty() ? EntityId() : workspace.selection.front();
    }
    const EntityId id = workspace.new_id();
    Value head = Value::Table{{"id", id.value}, {"name", {}}};
    if (workspace.index_of(parent)) head.entry("parent") = parent.value;
    Value whole = scene::overlay(head, entity);
    whole.entry("name") = unused_name(workspace, entity["name"].text());
    workspace.documents.history.name_step("Create " + whole["name"].text());
    append(workspace, std::move(whole));
    workspace.selection = {id};
    return id;
}

Result<Value> entity_for_asset(const scene::Scene& scene, const std::string& file, bool is_flat) {
    const std::string name = Path(file).filename();
    Value entity = Value::Table{{"name", name.substr(0, name.find('.', 1))}};
    const importer::Format* format = importer::format_of(file);
    if (file.ends_with(".prefab.json")) {
        entity.entry("prefab") = file;
    } else if (extension_of(file) == ".lua") {
        entity.entry("script").entry("source") = file;
    } else if (format != nullptr && format->type().name == "Image" && !is_flat) {
        entity.entry("mesh") =
            Value::Table{{"shape", "quad"}, {"texture", file}, {"alpha", "cutout"}, {"double_sided", true}};
    } else {
        for (const auto& pool : scene.pools()) {
            for (const char* key : {"source", "image", "map"}) {
                const FieldInfo* field = pool->type.field(key);
                if (format == nullptr || field == nullptr || field->type().name != format->type().name) continue;
                entity.entry(pool->name).entry(key) = file;
                return entity;
            }
        }
        return fail({.file = file, .cause = "no component shows this kind of file", .remedy = "load it from Lua"});
    }
    return entity;
}

Result<> reparent(Workspace& workspace, EntityId entity, EntityId parent) {
    workspace.sync();
    const scene::Scene& scene = workspace.scene();
    const auto index = workspace.index_of(entity);
    const bool is_in_prefab = entity != workspace.opened_prefab && id_in_opened_prefab(workspace, entity);
    if (!is_in_prefab && (!index || (parent && !workspace.index_of(parent))))
        return fail("an entity that Lua or a prefab made is not part of the scene file",
                    "choose one that is, or edit the prefab in place");
    bool is_inside_itself = is_within(workspace, parent, {entity});
    for (const auto* above = scene.info(parent); is_in_prefab && above != nullptr; above = scene.info(above->parent))
        is_inside_itself = is_inside_itself || above->id == entity;
    if (is_inside_itself) return fail("an entity cannot be inside itself", "choose another parent");
    if (index && parent_of(workspace.written(entity)) == parent) return {};
    if (is_in_prefab) TRY(reparent_in_prefab(workspace, entity, parent));
    set_local_matrix(workspace, entity, glm::inverse(scene.world_matrix(parent)) * scene.world_matrix(entity));
    Documents& documents = workspace.documents;
    documents.history.name_step("Reparent");
    if (is_in_prefab) return {};
    if (parent)
        documents.set(documents.scene_file(), {"entities", *index, "parent"}, parent.value);
    else
        documents.remove(documents.scene_file(), {"entities", *index, "parent"});
    return {};
}

void delete_selected(Workspace& workspace) {
    workspace.documents.history.name_step("Delete");
    for (const EntityId id : selected_in_prefab(workspace)) {
        Layer layer = opened_layer(workspace);
        layer.entry = id;
        workspace.documents.remove(layer.file, place_of(workspace, layer).path);
    }
    remove_all(workspace, with_children(workspace, selected_roots(workspace)));
    workspace.selection.clear();
}

void duplicate_selected(Workspace& workspace) {
    workspace.documents.history.name_step("Duplicate");
    if (const std::set<EntityId> ids = selected_in_prefab(workspace); !ids.empty()) {
        Value::List copies = entities_in(workspace, opened_layer(workspace));
        std::erase_if(copies, [&](const Value& entity) { return !ids.contains(scene::id_of(entity)); });
        return add_to_prefab(workspace, std::move(copies));
    }
    add_copies(workspace, with_children(workspace, selected_roots(workspace)));
}

std::string copy_selected(Workspace& workspace) {
    return to_json(Value::Table{{"version", scene::scene_version},
                                {"entities", with_children(workspace, selected_roots(workspace))}});
}

Result<> paste(Workspace& workspace, std::string_view text) {
    const Value contents = parse_json(text).value_or(Value());
    const Value::List& entities = contents["entities"].list();
    if (entities.empty() || std::ranges::any_of(entities, [](const Value& one) { return one.table().empty(); }))
        return fail("the clipboard holds no entities", "copy some first");
    TRY(in_file("the clipboard", check_version(contents, scene::scene_version)));
    workspace.documents.history.name_step("Paste");
    add_copies(workspace, entities);
    return {};
}

Result<> make_prefab(Workspace& workspace, EntityId entity, const std::string& file) {
    const Path path = TRY(resolve_inside(workspace.game().project.folder, file));
    if (is_file(path)) return fail({.file = path, .cause = "it exists already", .remedy = "choose another name"});
    const auto index = workspace.index_of(entity);
    if (!index) return fail("this entity is not part of the scene file", "choose one that is");
    Value::List members = with_children(workspace, {&entity, 1});
    std::ranges::stable_partition(members, [&](const Value& one) { return scene::id_of(one) == entity; });

    Value instance = Value::Table();
    for (const char* key : {"id", "name", "parent"})
        if (!members[0][key].is_null()) instance.entry(key) = members[0][key];
    instance.entry("prefab") = file;
    members[0].erase("parent");
    if (const Value position = members[0]["transform"]["position"]; !position.is_null()) {
        instance.entry("transform").entry("position") = position;
        members[0].entry("transform").erase("position");
    }
    TRY(write_versioned(path, Value::Table{{"version", scene::scene_version}, {"entities", members}}));
    workspace.documents.history.name_step("Make prefab");
    workspace.documents.set(workspace.documents.scene_file(), {"entities", *index}, std::move(instance));
    remove_all(workspace, {members.begin() + 1, members.end()});
    return {};
}

std::vector<EntityId> selected_roots(Workspace& workspace) {
    const std::set<EntityId> selected(workspace.selection.begin(), workspace.selection.end());
    std::vector<EntityId> roots;
    for (const EntityId entity : workspace.selection)
        if (workspace.index_of(entity) && !is_within(workspace, parent_of(workspace.written(entity)), selected))
            roots.push_back(entity);
    return roots;
}

std::vector<EntityId> editable_roots(Workspace& workspace) {
    std::vector<EntityId> roots = selected_roots(workspace);
    const scene::Scene& scene = workspace.scene();
    for (const EntityId entity : workspace.selection) {
        if (!workspace.members().contains(entity) || !scene.exists(entity)) continue;
        const scene::EntityInfo* above = scene.info(scene.info(entity)->parent);
        while (above != nullptr && !std::ranges::contains(workspace.selection, above->id))
            above = scene.info(above->parent);
        if (above == nullptr) roots.push_back(entity);
    }
    return roots;
}

EntityId entity_to_pick(Workspace& workspace, EntityId clicked) {
    const EntityId instance = outermost_instance(workspace, clicked);
    const auto is_kin = [&](EntityId other) { return outermost_instance(workspace, other) == instance; };
    return is_kin(workspace.opened_prefab) || std::ranges::any_of(workspace.selection, is_kin) ? clicked : instance;
}

std::string label_of(Workspace& workspace, EntityId entity) {
    const scene::Scene& scene = workspace.scene();
    const scene::EntityInfo* info = scene.info(entity);
    const std::string& name = info != nullptr ? info->name : workspace.written(entity)["name"].text();
    if (!name.empty()) return name;
    for (const auto& pool : std::views::reverse(scene.pools()))
        if (scene.find(entity, *pool) != nullptr && pool->name != "transform") return fmt::format("({})", pool->name);
    return "(entity)";
}

}  // namespace chamfer::editor
