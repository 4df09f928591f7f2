#include "scene/scene_file.hpp"

#include "reflect/versioned.hpp"
#include "scene/asset_library.hpp"
#include "scene/persistence.hpp"

namespace chamfer::scene {
namespace {

using NewIds = std::map<EntityId, EntityId>;

bool is_component(std::string_view key) {
    return key != "id" && key != "name" && key != "parent" && key != "prefab" && key != "overrides";
}

std::string place_of(const Value& entity) {
    if (!entity["name"].text().empty()) return fmt::format("entity '{}'", entity["name"].text());
    return entity["id"].number() ? fmt::format("entity {}", *entity["id"].number()) : "entity";
}

void each_reference_in(const TypeInfo& type, Value& value, const std::function<void(Value&)>& visit) {
    if (type.kind == Kind::entity) return visit(value);
    if (type.kind == Kind::optional) return each_reference_in(type.element(), value, visit);
    if (type.kind == Kind::variant) {
        if (const auto held = Reader({}).pick_alternative(type, value))
            each_reference_in(type.alternatives[*held](), value, visit);
        return;
    }
    const TypeInfo& element = type.element != nullptr ? type.element() : type;
    if (auto* list = value.get<Value::List>())
        for (Value& item : *list) each_reference_in(element, item, visit);
    if (auto* table = value.get<Value::Table>()) {
        for (auto& [key, part] : *table) {
            const FieldInfo* field = type.field(key);
            key == "$entity" ? visit(part) : each_reference_in(field != nullptr ? field->type() : element, part, visit);
        }
    }
}

void each_override(Value& entity, const std::function<void(Value&)>& visit) {
    if (entity["overrides"].table().empty()) return;
    for (auto& [member, changes] : *entity.entry("overrides").get<Value::Table>()) visit(changes);
}

/// An entity of a file, with those that it refers to under the ids that they have been given.
Value as_made(const Scene& scene, const Value& written, const NewIds& ids) {
    Value entity = with_declared_values(scene, written);
    // Overrides are read along with a prefab, whose file numbers entities in another way.
    each_override(entity, [&](Value& changes) {
        each_written_reference(scene, changes, [](Value& reference) {
            if (const auto id = Reader({}).read_entity(reference); id && *id) reference = *id;
        });
    });
    each_entity_in(entity, [&](Value& reference) {
        if (const auto made = ids.find(*reference.get<EntityId>()); made != ids.end()) reference = made->second;
    });
    return entity;
}

/// Gives entities their components, then tells the systems once all are whole.
class Builder {
public:
    Builder(Scene& scene, std::vector<Error>* warnings, bool brings_back = false)
        : scene_(scene), warnings_(warnings), brings_back_(brings_back), is_lasting_(brings_back) {}

    ~Builder() {
        for (const EntityId entity : made_) brings_back_ ? scene_.put_away(entity) : scene_.destroy(entity);
    }

    Result<EntityId> create(EntityId wanted = {}) {
        if (!wanted && is_lasting_) wanted = scene_.next_lasting_id();
        return made_.emplace_back(scene_.pin(TRY(scene_.create(wanted))));
    }

    /// From now on it gives lasting ids, if this entity is going to be saved with the world.
    Result<> choose_ids_for(const Value& entity) {
        const auto* parent = entity["parent"].get<EntityId>();
        is_lasting_ = parent != nullptr && scene_.system<PersistenceSystem>().is_persistent(*parent);
        const Value* root = &entity;
        for (int depth = 0; (*root)["persistent"].is_null() && !(*root)["prefab"].is_null(); ++depth)
            root = &TRY(prefab_of(*root, {.place = place_of(entity)}, depth))->contents["entities"].at(0);
        is_lasting_ |= !(*root)["persistent"].is_null();
        return {};
    }

    /// How many entities a file makes. Ask before making any: a few small prefabs can multiply into billions.
    Result<std::size_t> count(const Value& contents, std::string_view file, int depth = 0) {
        std::size_t entities = 0;
        for (const Value& entity : contents["entities"].list()) {
            if (entity["prefab"].is_null())
                ++entities;
            else
                entities += TRY(prefab_of(entity, {.file = file, .place = place_of(entity)}, depth))->entities;
        }
        if (entities <= max_entities) return entities;
        return fail({.file = std::string(file),
                     .cause = fmt::format("it makes more than {} entities", max_entities),
                     .remedy = "split it up, or use fewer prefabs inside each other"});
    }

    /// `root`, if given, is an entity that stands for the file's first. Returns the ids in the file's order.
    Result<std::vector<EntityId>> create_all(const Value& contents, std::string_view file, NewIds& ids,
                                             EntityId root = {}) {
        std::vector<EntityId> written;
        for (const Value& entity : contents["entities"].list()) {
            const std::string place = place_of(entity);
            Reader reader({.file = file, .place = place});
            if (entity.get<Value::Table>() == nullptr)
                return reader.refuse("expected a table, but got " + entity.describe());
            const EntityId id = written.emplace_back(TRY(reader.read_entity(entity["id"])));
            if (id && !ids.emplace(id, id).second)
                return reader.refuse("another entity has the same id", "change or remove one");
        }
        // Those that can keep their ids go first, so that no new id takes one of theirs.
        std::vector<EntityId> made(written.size());
        // On a player's machine, they are the server's to give.
        const bool keeps_ids = !root && scene_.system<PersistenceSystem>().runs;
        for (std::size_t i = 0; i < made.size() && keeps_ids; ++i)
            if (written[i] && !scene_.exists(written[i]) && (brings_back_ || !scene_.is_away(written[i])))
                made[i] = TRY(create(written[i]));
        for (std::size_t i = 0; i < made.size(); ++i) {
            if (!made[i]) made[i] = root && i == 0 ? root : TRY(create());
            if (written[i]) ids[written[i]] = made[i];
        }
        return made;
    }

    Result<> fill(EntityId entity, const Value& written, std::string_view file, const NewIds& ids, int depth = 0) {
        const std::string place = place_of(written);
        ReadOptions options{.file = file, .place = place, .load = scene_.assets.loader(), .new_ids = &ids};
        Reader reader(options);
        const Value whole = TRY(with_prefab(entity, written, options, depth));
        if (const Value& name = whole["name"]; !name.is_null() && name.get<std::string>() == nullptr)
            return reader.refuse("its name is " + name.describe(), "give text");
        scene_.rename(entity, whole["name"].text());
        if (const EntityId parent = TRY(reader.read_entity(written["parent"])))
            if (Result<> adopted = scene_.set_parent(entity, parent); !adopted) return reader.refuse(adopted.error());

        std::vector<UnknownField>& unknown = scene_.info(entity)->unknown;
        if (warnings_ != nullptr) options.unknown = &unknown;
        for (const auto& [key, fields] : whole.table())
            if (is_component(key) && !fields.is_null()) TRY(put(entity, key, fields, options));
        for (const UnknownField& field : unknown) warnings_->push_back(field.report);
        filled_.push_back({entity, std::string(file), place});
        return {};
    }

    Result<> finish() {
        // Scripts go last, so that they find everything else working.
        for (const bool declared : {false, true})
            for (const auto& [entity, file, place] : filled_)
                for (const auto& pool : scene_.pools())
                    if (pool->declared.has_value() == declared)
                        TRY(announce(entity, *pool, {.file = file, .place = place}));
        made_.clear();
        return {};
    }

private:
    Result<> put(EntityId entity, const std::string& key, const Value& fields, const ReadOptions& options) {
        const Result<ComponentPool*> pool = scene_.pool(key);
        if (pool) return scene_.put(entity, **pool, fields, options);
        auto report = Reader(options).refuse(pool.error());
        if (options.unknown == nullptr) return report;
        options.unknown->push_back({{key}, fields, report.error()});
        return {};
    }

    Result<> announce(EntityId entity, ComponentPool& pool, const ReadOptions& options) {
        Result<> result = scene_.announce(entity, pool);
        if (result || result.error().line > 0) return result;
        return Reader(options).refuse(result.error());
    }

    struct Prefab {
        std::string file;
        Value contents;
        std::size_t entities = 0;  ///< That it makes, with those of the prefabs in it.
    };

    /// Each file is read once.
    Result<const Prefab*> prefab_of(const Value& written, const ReadOptions& options, int depth) {
        const Reader reader(options);
        if (depth >= max_prefab_depth)
            return reader.refuse(fmt::format("prefabs are nested more than {} deep", max_prefab_depth),
                                 "look for one that contains itself");
        const std::string file = scene_.assets.path_of(written["prefab"].text());
        if (prefabs_.contains(file)) return &prefabs_.at(file);
        Result<Value> contents = read_scene_file(file);
        if (!contents) return reader.refuse(contents.error());
        if ((*contents)["entities"].list().empty())
            return fail({.file = file, .cause = "this prefab has no entities", .remedy = "add its root"});

        const std::size_t entities = TRY(count(*contents, file, depth + 1));
        return &(prefabs_[file] = {file, *std::move(contents), entities});
    }

    /// Makes the prefab's other entities, and gives its root's components under the entity's own.
    Result<Value> with_prefab(EntityId entity, const Value& written, const ReadOptions& options, int depth) {
        if (written["prefab"].is_null()) return written;
        const auto& [file, contents, entities] = *TRY(prefab_of(written, options, depth));
        const Value::List& members = contents["entities"].list();
        const Value& overrides = written["overrides"];
        TRY(check_overrides(overrides, members, options, depth));
        // One file may name an entity by its id and another by its name. The outer file's come later.
        const auto changes_to = [&](const Value& member) {
            Value all = Value::Table();
            for (const auto& [key, changes] : overrides.table())
                if (is_override_of(key, member) && !changes.table().empty()) all = overlay(all, changes);
            return all;
        };

        NewIds ids;
        const std::vector<EntityId> made = TRY(create_all(contents, file, ids, entity));
        for (std::size_t i = 1; i < made.size(); ++i) {
            Value member = as_made(scene_, members[i], ids);
            if (const Value changes = changes_to(members[i]); !changes.table().empty())
                member = overlay(member, changes);
            TRY(fill(made[i], member, file, ids, depth + 1));
            if (!scene_.info(made[i])->parent) TRY(scene_.set_parent(made[i], entity));
        }
        const std::string place = place_of(members[0]);
        std::vector<UnknownField> unknown;
        const ReadOptions inner{.file = file, .place = place, .unknown = &unknown, .new_ids = &ids};
        Value root = as_made(scene_, members[0], ids);
        if (const Value deeper = changes_to(members[0])["overrides"]; !deeper.table().empty())
            root.entry("overrides") = overlay(root["overrides"], deeper);
        return overlay(TRY(settle_ids(TRY(with_prefab(entity, root, inner, depth + 1)), inner)), written);
    }

    static bool is_override_of(const std::string& key, const Value& member) {
        return (!key.empty() && key == member["name"].text()) ||
               (id_of(member) && key == fmt::to_string(id_of(member).value));
    }

    Result<> check_overrides(const Value& overrides, const Value::List& members, const ReadOptions& options,
                             int depth) const {
        if (overrides.is_null()) return {};
        const Reader reader(options);
        if (overrides.get<Value::Table>() == nullptr && overrides != Value(Value::List()))
            return reader.refuse("its overrides are " + overrides.describe(),
                                 "give a table from the names of the prefab's entities to their components");
        for (const auto& [key, changes] : overrides.table()) {
            const auto is_fixed = [](const std::string& part) {
                return part == "id" || part == "parent" || part == "prefab";
            };
            if ((changes.get<Value::Table>() == nullptr && changes != Value(Value::List())) ||
                std::ranges::any_of(changes.table() | std::views::keys, is_fixed))
                return reader.refuse(fmt::format("the override of '{}' is not a table of components", key),
                                     "change an id, parent or prefab in the prefab itself");
            if (std::ranges::any_of(members, [&](const Value& member) { return is_override_of(key, member); }))
                continue;
            std::vector<std::string> names;
            for (const Value& member : members | std::views::drop(1))
                if (!member["name"].text().empty()) names.push_back(member["name"].text());
            auto report =
                reader.refuse(fmt::format("its prefab has no entity '{}' to override", key), suggest(key, names));
            if (warnings_ != nullptr) warnings_->push_back(report.error());
            // A file may outlive a part of its prefab, but a script's own slip should stop it.
            if (warnings_ == nullptr && depth == 0) return report;
        }
        return {};
    }

    /// A prefab's root is read along with its instance, whose file numbers entities in another way.
    Result<Value> settle_ids(Value entity, const ReadOptions& options) {
        for (const auto& pool : scene_.pools()) {
            if (entity[pool->name].is_null()) continue;
            Value& fields = entity.entry(pool->name);
            TRY(pool->put({}, {}, [&](void* component) -> Result<> {
                TRY(Reader(options).read_at(pool->name, pool->type, fields, component));
                copy_entities(pool->type.write(component), fields);
                return {};
            }));
        }
        return entity;
    }

    static void copy_entities(const Value& from, Value& to) {
        if (from.get<EntityId>() != nullptr) to = from;
        if (auto* table = to.get<Value::Table>())
            for (auto& [key, value] : *table) copy_entities(from[key], value);
        if (auto* list = to.get<Value::List>())
            for (std::size_t i = 0; i < list->size(); ++i) copy_entities(from.at(i), (*list)[i]);
    }

    struct Filled {
        EntityId entity;
        std::string file;
        std::string place;
    };

    Scene& scene_;
    std::vector<Error>* warnings_;
    bool brings_back_, is_lasting_;
    std::vector<EntityId> made_;  // Destroyed unless `finish` succeeds.
    std::vector<Filled> filled_;
    std::map<std::string, Prefab> prefabs_;
};

Result<std::vector<EntityId>> build_all(Builder& builder, const Scene& scene, const Value& contents,
                                        std::string_view file) {
    TRY(builder.count(contents, file));
    NewIds ids;
    std::vector<EntityId> made = TRY(builder.create_all(contents, file, ids));
    for (std::size_t i = 0; i < made.size(); ++i)
        TRY(builder.fill(made[i], as_made(scene, contents["entities"].at(i), ids), file, ids));
    TRY(builder.finish());
    return made;
}

Value changed_fields(const TypeInfo& type, const void* component, const std::function<bool(EntityId)>& is_wanted) {
    const Value defaults = type.default_value();
    Value fields = type.write(component);
    forget_entities(fields, is_wanted);
    each_entity_in(fields, [](Value& reference) { reference.get<EntityId>()->life = 0; });
    std::erase_if(*fields.get<Value::Table>(), [&](const auto& entry) {
        return entry.second == defaults[entry.first] && !type.field(entry.first)->options.required;
    });
    return fields;
}

}  // namespace

EntityId id_of(const Value& entity) {
    return Reader({}).read_entity(entity["id"]).value_or(EntityId());
}

Result<> check_scene_file(const Value& contents) {
    TRY(check_version(contents, shaped_scene_version));
    if (contents["entities"].get<Value::List>() == nullptr)
        return fail("this is not a scene: it has no list of entities", "add \"entities\": []");
    return {};
}

Result<Value> read_scene_file(const Path& path) {
    Value contents = TRY(read_json(path));
    TRY(in_file(path.string(), check_scene_file(contents)));
    return contents;
}

Result<EntityId> spawn(Scene& scene, const Value& entity) {
    if (entity.get<Value::Table>() == nullptr)
        return fail("expected a table of components, but got " + entity.describe());
    Builder builder(scene, nullptr);
    TRY(builder.choose_ids_for(entity));
    const EntityId id = TRY(builder.create());
    TRY(builder.fill(id, entity, {}, {}));
    TRY(builder.finish());
    return id;
}

Result<std::vector<EntityId>> add_entities(Scene& scene, const Value& contents, std::string_view file,
                                           std::vector<Error>& warnings) {
    Builder builder(scene, &warnings);
    return build_all(builder, scene, contents, file);
}

Result<std::vector<EntityId>> bring_back(Scene& scene, const Value& contents, std::vector<Error>& warnings) {
    Builder builder(scene, &warnings, true);
    return build_all(builder, scene, contents, {});
}

Result<> save_scene(Scene& scene, const Path& path) {
    TRY(scene.announce_saving());
    Value contents = write_scene(scene);
    std::erase_if(*contents.entry("entities").get<Value::List>(), [&](const Value& entity) {
        return scene.system<PersistenceSystem>().belongs_to_open_world(id_of(entity));
    });
    return write_versioned(path, contents);
}

Value write_entity(const Scene& scene, EntityId entity, const std::function<bool(EntityId)>& is_wanted) {
    if (!is_wanted) return write_entity(scene, entity, [&](EntityId other) { return scene.exists(other); });
    const EntityInfo& info = *scene.info(entity);
    Value written = Value::Table{{"id", info.id}};
    if (!info.name.empty()) written.entry("name") = info.name;
    if (info.parent) written.entry("parent") = info.parent;
    for (const auto& pool : scene.pools()) {
        const void* component = scene.find(entity, *pool);
        if (component == nullptr) continue;
        Value& fields = written.entry(pool->name) = changed_fields(pool->type, component, is_wanted);
        // Declared fields have no types to say that [1, 2, 3] was a vec3.
        if (pool->declared) fields = to_stored(fields).value_or(fields);
    }
    restore_unknown(written, info.unknown);
    return written;
}

Value with_declared_values(const Scene& scene, Value entity) {
    for (const auto& pool : scene.pools())
        if (pool->declared && !entity[pool->name].is_null()) entity.entry(pool->name) = from_stored(entity[pool->name]);
    each_override(entity, [&](Value& changes) { changes = with_declared_values(scene, changes); });
    return entity;
}

void each_written_reference(const Scene& scene, Value& entity, const std::function<void(Value&)>& visit) {
    for (const auto& pool : scene.pools())
        if (!entity[pool->name].is_null()) each_reference_in(pool->type, entity.entry(pool->name), visit);
    each_override(entity, [&](Value& changes) { each_written_reference(scene, changes, visit); });
}

std::string override_key(const Value& overrides, const Value& member) {
    const std::string id = fmt::to_string(id_of(member).value);
    const std::string& name = member["name"].text();
    return !id_of(member) || (overrides[id].is_null() && !overrides[name].is_null()) ? name : id;
}

Value write_scene(const Scene& scene) {
    Value::List entities;
    for (const EntityId entity : scene.entities()) entities.push_back(write_entity(scene, entity));
    return Value::Table{{"version", scene_version}, {"entities", std::move(entities)}};
}

Value overlay(const Value& base, const Value& top) {
    const bool merges = base.get<Value::Table>() != nullptr && top.get<Value::Table>() != nullptr &&
                        (top["type"].is_null() || top["type"] == base["type"]);
    if (!merges) return top;
    Value merged = base;
    for (const auto& [key, value] : top.table()) merged.entry(key) = overlay(base[key], value);
    return merged;
}

}  // namespace chamfer::scene
