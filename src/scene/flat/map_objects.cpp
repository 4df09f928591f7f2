#include "scene/flat/map_objects.hpp"

#include "core/log.hpp"
#include "scene/asset_library.hpp"
#include "scene/flat/camera2d.hpp"
#include "scene/flat/sprites.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::scene {
namespace {

Value pair_of(Vec2 pair) {
    return Value::List{pair.x, pair.y};
}

/// Tiled writes a reference to an object as its id. Null if that object is not to become an entity.
Value entity_for(const Value& reference, const std::map<int, EntityId>& ids) {
    const auto* id = reference.get<std::int64_t>();
    if (id == nullptr) return reference;
    const auto found = ids.find(static_cast<int>(*id));
    return found != ids.end() ? Value(found->second) : Value();
}

/// The components that an entity will have, its prefab's among them.
Result<Value> with_prefab_root(const Scene& scene, const Value& entity, int depth = 0) {
    if (entity["prefab"].is_null() || depth == max_prefab_depth) return entity;
    const Value contents = TRY(read_scene_file(scene.assets.path_of(entity["prefab"].text())));
    return overlay(TRY(with_prefab_root(scene, contents["entities"].at(0), depth + 1)), entity);
}

/// Turns one object into an entity as a file would hold it.
class ObjectWriter {
public:
    ObjectWriter(const Scene& scene, const std::shared_ptr<TileMap>& map, const MapObject& object, Value entity,
                 Value whole)
        : scene_(scene), map_(map), object_(object), entity_(std::move(entity)), whole_(std::move(whole)) {}

    /// `placement` leads from the object's layer to the world, and `ids` from objects to their entities.
    Value write(const draw::Affine& placement, const std::map<int, EntityId>& ids) {
        for (const auto& [name, value] : object_.properties.table()) add_property(name, value, ids);
        if (!object_.name.empty()) entity_.entry("name") = object_.name;

        Bounds box;
        for (const Vec2 point : object_.points) box.add({point, 0});
        if (box.empty() || object_.shape == ObjectShape::polyline) box = {Vec3(0), Vec3(0)};
        const bool stands = !whole_["character2d"].is_null();
        const Vec2 centre = box.centre(), origin = stands ? Vec2(centre.x, box.max.y) : centre;
        const draw::Affine placed =
            placement * draw::Affine::of(object_.position, object_.angle) * draw::Affine::moved(origin);
        Value transform = Value::Table{{"position", Vec3(placed.origin, 0)}};
        const float angle = glm::degrees(std::atan2(placed.x.y, placed.x.x));
        if (angle != 0) transform.entry("rotation") = Vec3(0, 0, angle);
        if (const float size = placement.magnification(); size != 1) transform.entry("scale") = Vec3(size, size, 1);
        entity_.entry("transform") =
            overlay(transform, entity_["transform"].is_null() ? transform : entity_["transform"]);

        if (object_.shape == ObjectShape::tile && object_.visible && whole_["sprite"]["image"].is_null())
            add_sprite(origin - centre);
        if (!whole_["body2d"].is_null()) add_shape(centre, box.size(), centre - origin);
        return std::move(entity_);
    }

private:
    void suggest_field(std::string_view component, std::string_view field, Value value) {
        if (whole_[component][field].is_null()) entity_.entry(component).entry(field) = std::move(value);
    }

    void set_field(const std::string& component, const std::string& field, Value value,
                   const std::map<int, EntityId>& ids) {
        const Result<ComponentPool*> pool = scene_.pool(component);
        const FieldInfo* info = pool ? (*pool)->type.field(field) : nullptr;
        if (info != nullptr && info->type().kind == Kind::entity) value = entity_for(value, ids);
        whole_.entry(component).entry(field) = entity_.entry(component).entry(field) = std::move(value);
    }

    void add_property(const std::string& name, const Value& value, const std::map<int, EntityId>& ids) {
        const std::size_t dot = name.find('.');
        if (dot != std::string::npos) {
            set_field(name.substr(0, dot), name.substr(dot + 1), value, ids);
        } else if (value.get<Value::Table>() != nullptr && scene_.pool(name)) {
            for (const auto& [field, part] : value.table()) set_field(name, field, part, ids);
        } else if (name == "one_way" || name == "ladder") {
            if (!whole_["body2d"].is_null()) set_field("body2d", name, value, ids);
        } else if (name != "solid" && !whole_["script"].is_null()) {
            const Value given = std::ranges::contains(object_.references, name) ? entity_for(value, ids) : value;
            if (!given.is_null()) entity_.entry("script").entry("fields").entry(name) = given;
        }
    }

    void add_sprite(Vec2 origin) {
        const Vec4 region = map_->tiles[object_.tile.id()].region;
        const Vec2 scale = object_.size / Vec2(region.z, region.w);
        suggest_field("sprite", "map", ObjectRef{map_, &scene_.pool("tilemap").value()->type.field("map")->type()});
        suggest_field("sprite", "tile", object_.tile.id());
        suggest_field("sprite", "centered", true);
        suggest_field("sprite", "origin", pair_of(origin / scale));
        suggest_field("sprite", "scale", pair_of(scale));
        suggest_field("sprite", "flip_x", object_.tile.has(TileCell::flip_x));
        suggest_field("sprite", "flip_y", object_.tile.has(TileCell::flip_y));
        suggest_field("sprite", "color", Value::List{1, 1, 1, object_.opacity});
    }

    void add_shape(Vec2 centre, Vec2 size, Vec2 offset) {
        const Value& body = whole_["body2d"];
        if (size.x * size.y == 0 || !body["size"].is_null() || !body["radius"].is_null() || !body["points"].is_null())
            return;
        suggest_field("body2d", "offset", pair_of(offset));
        const bool is_round = object_.shape == ObjectShape::ellipse || object_.shape == ObjectShape::capsule;
        const bool is_upright =
            map_->layout.orientation == Orientation::orthogonal || object_.shape == ObjectShape::tile;
        const bool is_plain = is_upright && object_.shape != ObjectShape::polygon && (!is_round || size.x == size.y);
        if (is_plain || !body["shape"].is_null()) {
            if (is_round) suggest_field("body2d", "shape", "circle");
            return suggest_field("body2d", "size", pair_of(size));
        }
        Value::List points;
        for (const Vec2 point : draw::ring_of(object_)) points.push_back(pair_of(point - centre));
        suggest_field("body2d", "points", std::move(points));
    }

    const Scene& scene_;
    const std::shared_ptr<TileMap>& map_;
    const MapObject& object_;
    Value entity_;
    Value whole_;  ///< The same, over its prefab.
};

ObjectRecipe prefab_by_name(const Scene& scene, const std::string& type) {
    if (type.empty() || type.find_first_of("/\\") != std::string::npos) return {};
    for (const std::string& path : {type + ".prefab.json", "prefabs/" + type + ".prefab.json"})
        if (is_file(scene.assets.path_of(path)))
            return [path](const draw::ObjectView&) -> Result<Value> { return path; };
    return {};
}

}  // namespace

Result<SpawnedObjects> spawn_map_objects(Scene& scene, EntityId level,
                                         const std::map<std::string, ObjectRecipe>& recipes) {
    const auto* tiles = scene.get<TileMapComponent>(level);
    if (tiles == nullptr || !tiles->map) return fail("there is no map here", "give the tilemap one");
    const std::shared_ptr<TileMap> map = tiles->map;
    const draw::Affine placement =
        flat_matrix(scene, level) * draw::Affine::of({}, {}, Vec2(tiles->scale)) * draw::Affine::moved(-tiles->scroll);

    // Copies, since a recipe may change the map.
    struct Chosen {
        MapObject object;
        draw::ObjectView view;
        Value entity;
    };
    std::vector<Chosen> chosen;
    std::map<std::string, ObjectRecipe> by_class = recipes;
    for (const MapLayer& layer : map->layers) {
        for (const MapObject& object : layer.objects) {
            if (!by_class.contains(object.type)) by_class[object.type] = prefab_by_name(scene, object.type);
            if (by_class[object.type] && !object.is_removed)
                chosen.push_back({object, draw::ObjectView::of(*map, layer, object)});
        }
    }
    std::set<std::string> partly_kept;
    for (Chosen& one : chosen) {
        one.entity = TRY(by_class[one.object.type](one.view));
        if (one.entity == Value(false)) one.entity = {};
        if (one.entity.is_null()) partly_kept.insert(one.object.type);
        if (one.entity.get<std::string>() != nullptr) one.entity = Value::Table{{"prefab", one.entity}};
        if (!one.entity.is_null() && one.entity.get<Value::Table>() == nullptr)
            return fail(fmt::format("the class '{}' is to become {}", one.object.type, one.entity.describe()),
                        "give a table of components, a prefab's path, or a function that gives one of those");
    }
    std::erase_if(chosen, [](const Chosen& one) { return one.entity.is_null(); });

    // Ids that no entity has had, so that the objects can refer to each other.
    const EntityId probe = TRY(scene.create());
    scene.destroy(probe);
    std::map<int, EntityId> ids;
    for (std::size_t i = 0; i < chosen.size(); ++i) ids.try_emplace(chosen[i].object.id, EntityId{probe.value + i});
    std::map<std::string, Value> prefabs;
    Value::List entities;
    for (const Chosen& one : chosen) {
        const auto [root, is_new] = prefabs.try_emplace(one.entity["prefab"].text(), Value::Table());
        if (is_new && !root->first.empty())
            root->second = TRY(with_prefab_root(scene, Value::Table{{"prefab", root->first}}));
        const draw::Affine in_layer = draw::Affine::moved(one.view.position - one.object.position);
        Value entity = ObjectWriter(scene, map, one.object, one.entity, overlay(root->second, one.entity))
                           .write(placement * in_layer, ids);
        entity.entry("id") = probe.value + entities.size();
        entities.push_back(std::move(entity));
    }
    std::vector<Error> warnings;
    const std::vector<EntityId> made =
        TRY(add_entities(scene, Value::Table{{"entities", std::move(entities)}}, map->source, warnings));
    for (const Error& warning : warnings) log::warning("{}", warning.message());

    if (auto* own = scene.get<TileMapComponent>(level)) {
        for (const Chosen& one : chosen) {
            if (is_among(one.object, own->without)) continue;
            if (partly_kept.contains(one.object.type))
                own->without.emplace_back(one.object.id);
            else
                own->without.emplace_back(one.object.type);
        }
        TRY(scene.announce_change(level, *TRY(scene.pool("tilemap")), "without"));
    }
    SpawnedObjects spawned;
    for (const EntityId entity : made) {
        const std::uint64_t index = entity.value - probe.value;
        if (index >= chosen.size() || !scene.exists(entity)) continue;
        spawned.entities.push_back(entity);
        spawned.objects.push_back(chosen[index].view);
    }
    return spawned;
}

}  // namespace chamfer::scene
