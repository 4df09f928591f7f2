#include "scene/scene.hpp"

#include <entt/entity/storage.hpp>

#include <algorithm>
#include <cassert>
#include <unordered_map>

#include "voxel/world.hpp"

namespace chamfer::scene {

namespace {

/// "Physics" for a PhysicsSystem. A mangled name ends with its last part's length and letters, and an E.
std::string_view name_of(const System& system) {
    std::string_view name = typeid(system).name();
    name = name.substr(name.find_last_of("0123456789") + 1);
    return name.substr(0, std::min(name.rfind("System"), name.size() - 1));
}

void forget_child(EntityInfo& parent, EntityId child) {
    std::vector<EntityId>& children = parent.children;
    // A parent may have many thousands, and it is mostly the oldest or the newest that goes.
    if (!children.empty() && children.back() == child) return children.pop_back();
    if (const auto place = std::ranges::find(children, child); place != children.end()) children.erase(place);
}

}  // namespace

struct Scene::Entities {
    struct Record {
        Slot slot;
        EntityInfo info;
        bool is_going = false;
    };

    Record* find(EntityId entity) {
        const auto found = records.find(entity.value);
        return found != records.end() ? &found->second : nullptr;
    }

    entt::basic_storage<Slot, Slot> slots;
    std::unordered_map<std::uint64_t, Record> records;
    std::set<std::pair<std::string_view, std::uint64_t>> names;  ///< The text is that in the records.
    std::uint64_t highest_id = 0;
};

std::vector<std::pair<EntityId, void*>> ComponentPool::list() {
    std::vector<std::pair<EntityId, void*>> found;
    collect(found);
    const auto by_id = [](const auto& a, const auto& b) { return a.first < b.first; };
    if (!std::ranges::is_sorted(found, by_id)) std::ranges::sort(found, by_id);
    return found;
}

Scene::Scene(Jobs& jobs, AssetLibrary& assets, std::uint64_t seed)
    : jobs(jobs),
      assets(assets),
      shared_world(std::make_shared<voxel::World>(jobs)),
      world(*shared_world),
      seed(seed),
      entities_(std::make_unique<Entities>()) {
    for (const auto add : {add_basics, add_characters, add_lighting, add_effects}) add(*this);
}

Scene::~Scene() {
    while (!systems_.empty()) systems_.pop_back();  // A later system may lean on an earlier one.
}

void Scene::add_pool(std::unique_ptr<ComponentPool> pool) {
    pools_.push_back(std::move(pool));
}

Result<ComponentPool*> Scene::pool(std::string_view name) const {
    for (const auto& pool : pools_)
        if (pool->name == name) return pool.get();
    std::vector<std::string> names{"name", "parent"};
    for (const auto& pool : pools_) names.push_back(pool->name);
    return fail(fmt::format("there is no component called '{}'", name), suggest(name, names));
}

ComponentPool& Scene::pool_by_key(const void* key) const {
    const auto found = std::ranges::find(pools_, key, &ComponentPool::key);
    assert(found != pools_.end() && "this type was never given to add_component");
    return **found;
}

System& Scene::system_by_key(const void* key) const {
    const auto found = std::ranges::find_if(systems_, [&](const auto& entry) { return entry.first == key; });
    assert(found != systems_.end() && "this system was never added");
    return *found->second;
}

Result<EntityId> Scene::create(EntityId wanted) {
    if (entities_->records.size() >= max_entities)
        return fail(fmt::format("a scene holds at most {} entities", max_entities), "destroy those that are done with");
    const EntityId entity = wanted && !exists(wanted) ? wanted : EntityId{entities_->highest_id + 1};
    entities_->highest_id = std::max(entities_->highest_id, entity.value);
    entities_->records[entity.value].slot = entities_->slots.generate();
    rename(entity, {});
    TRY(put(entity, pool_by_key(&type_key<Transform>), Value::Table(), {}));
    return entity;
}

void Scene::destroy(EntityId entity) {
    Entities::Record* record = entities_->find(entity);
    if (record == nullptr || std::exchange(record->is_going, true)) return;
    // The script's pool is the second, so it hears of this while the rest is there. The transform's is the first.
    for (std::size_t i = 1; i < pools_.size(); ++i) remove(entity, *pools_[i]);
    for (const EntityId child : std::exchange(record->info.children, {})) destroy(child);
    remove(entity, *pools_.front());
    for (const auto& pool : pools_) pool->remove(record->slot);  // What a script added as it went.
    if (EntityInfo* parent = info(record->info.parent)) forget_child(*parent, entity);
    entities_->slots.erase(record->slot);
    entities_->names.erase({record->info.name, entity.value});
    entities_->records.erase(entity.value);
}

void Scene::clear() {
    for (const EntityId entity : entities()) destroy(entity);
}

EntityInfo* Scene::info(EntityId entity) const {
    Entities::Record* record = entities_->find(entity);
    return record != nullptr ? &record->info : nullptr;
}

std::vector<EntityId> Scene::entities() const {
    std::vector<EntityId> ids;
    for (const auto& [entity, transform] : pools_.front()->list()) ids.push_back(entity);
    return ids;
}

EntityId Scene::named(std::string_view name) const {
    const auto first = entities_->names.lower_bound({name, 0});
    return first != entities_->names.end() && first->first == name ? EntityId{first->second} : EntityId();
}

void Scene::rename(EntityId entity, std::string_view name) {
    std::string& own = info(entity)->name;
    entities_->names.erase({own, entity.value});
    own = name;
    entities_->names.emplace(own, entity.value);
}

int Scene::depth_below(EntityId entity) const {
    int depth = 0;
    for (const EntityId child : info(entity)->children) depth = std::max(depth, depth_below(child));
    return depth + 1;
}

Result<> Scene::set_parent(EntityId entity, EntityId parent) {
    if (parent && !exists(parent)) return fail(fmt::format("its parent, entity {}, does not exist", parent.value));
    int depth = depth_below(entity);
    for (EntityId above = parent; exists(above); above = info(above)->parent, ++depth)
        if (above == entity) return fail("an entity cannot be its own ancestor", "choose another parent");
    if (depth > max_entity_depth)
        return fail(fmt::format("entities are nested more than {} deep", max_entity_depth), "choose another parent");
    if (EntityInfo* old = info(std::exchange(info(entity)->parent, parent))) forget_child(*old, entity);
    if (parent) info(parent)->children.push_back(entity);
    get<Transform>(entity)->snap();
    return {};
}

Result<> Scene::put(EntityId entity, ComponentPool& pool, const Value& fields, const ReadOptions& options) {
    const Entities::Record* record = entities_->find(entity);
    if (record == nullptr) return fail("the entity has been destroyed");
    const auto filler = [&](const ReadOptions& how) {
        return [&](void* component) { return Reader(how).read_at(pool.name, pool.type, fields, component); };
    };
    if (pool.find(record->slot) != nullptr && !pool.holds<Transform>()) {
        // The old component stays unless the new one is sound. Its script may destroy the entity as it goes.
        std::vector<UnknownField> ignored;
        ReadOptions trial = options;
        if (trial.unknown != nullptr) trial.unknown = &ignored;
        TRY(pool.put({}, {}, filler(trial)));
        remove(entity, pool);
        if (!exists(entity)) return {};
    }
    return pool.put(record->slot, entity, filler(options));
}

Result<> Scene::announce(EntityId entity, ComponentPool& pool) {
    for (const auto& [key, system] : systems_) {
        if (find(entity, pool) == nullptr) break;
        if (Result<> added = system->added(entity, pool); !added) {
            if (!pool.holds<Transform>()) remove(entity, pool);
            return added;
        }
    }
    return {};
}

Result<> Scene::announce_change(EntityId entity, const ComponentPool& pool, std::string_view field) {
    for (const auto& [key, system] : systems_) TRY(system->changed(entity, pool, field));
    return {};
}

Result<> Scene::announce_saving() {
    for (const auto& [key, system] : systems_) TRY(system->saving());
    return {};
}

void Scene::remove(EntityId entity, ComponentPool& pool) {
    for (std::size_t i = systems_.size(); i-- > 0;)
        if (find(entity, pool) != nullptr) systems_[i].second->removing(entity, pool);
    if (const Entities::Record* record = entities_->find(entity)) pool.remove(record->slot);
}

void* Scene::find(EntityId entity, ComponentPool& pool) const {
    const Entities::Record* record = entities_->find(entity);
    return record != nullptr ? pool.find(record->slot) : nullptr;
}

Mat4 Scene::world_matrix(EntityId entity, float blend) const {
    const auto* transform = get<Transform>(entity);
    if (transform == nullptr) return {1};
    const Mat4 own = transform->matrix_between_steps(blend);
    const EntityId parent = info(entity)->parent;
    return parent ? world_matrix(parent, blend) * own : own;
}

bool Scene::ready() const {
    bool all_ready = true;
    for (const auto& [key, system] : systems_) all_ready = system->ready() && all_ready;
    return all_ready;
}

void Scene::begin_step() {
    for (auto [entity, transform] : all<Transform>())
        transform.before = {transform.position, transform.rotation.quat(), transform.scale};
}

Result<> Scene::step() {
    stood_still_ = paused;
    for (const auto& [key, system] : systems_)
        if (!stood_still_ || system->ignores_pause())
            TRY(timings.measure(name_of(*system), [&] { return system->step(); }));
    if (!stood_still_) seconds = static_cast<double>(++steps_) / steps_per_second;
    return {};
}

void Scene::extract(draw::Frame& frame, float blend) const {
    for (const auto& [key, system] : systems_) system->extract(frame, blend);
}

void Scene::shift(const Vec3& offset) {
    for (auto [entity, transform] : all<Transform>()) {
        if (info(entity)->parent) continue;
        transform.position += offset;
        if (transform.before) transform.before->position += offset;
    }
    for (const auto& [key, system] : systems_) system->shift(offset);
}

}  // namespace chamfer::scene
