#include "scene/scene.hpp"

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <cassert>

#include "scene/look.hpp"
#include "scene/nearby.hpp"
#include "scene/persistence.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::scene {

namespace {

/// Of scripts that answer being destroyed by adding to what is being destroyed.
constexpr int max_rounds_of_destroying = 8;

/// Past these, both kinds of id count on together. A client's own entities lie there, above all of its server's.
constexpr std::uint64_t end_of_lasting_ids = 1ULL << 50;

void forget_child(EntityInfo& parent, EntityId child) {
    std::vector<EntityId>& children = parent.children;
    // A parent may have many thousands, and it is mostly the oldest or the newest that goes.
    if (!children.empty() && children.back() == child) return children.pop_back();
    if (const auto place = std::ranges::find(children, child); place != children.end()) children.erase(place);
}

}  // namespace

std::vector<std::pair<EntityId, void*>> ComponentPool::list() {
    std::vector<std::pair<EntityId, void*>> found;
    collect(found);
    const auto by_id = [](const auto& a, const auto& b) { return a.first < b.first; };
    if (!std::ranges::is_sorted(found, by_id)) std::ranges::sort(found, by_id);
    return found;
}

Scene::Scene(Jobs& jobs, AssetLibrary& assets, const Seat& seat, std::uint64_t seed)
    : jobs(jobs),
      assets(assets),
      seat(seat),
      shared_world(std::make_shared<voxel::World>(jobs)),
      world(*shared_world),
      owned_world_file(std::make_unique<voxel::WorldFile>(world)),
      world_file(*owned_world_file),
      seed(seed),
      look_(std::make_unique<Look>()),
      registry_(std::make_unique<Registry>()),
      infos_(&registry_->storage<EntityInfo>()) {
    registry_->on_destroy<EntityInfo>().connect<&Scene::unlist>(*this);
    add_components(*this);
    add_systems(*this);
}

Scene::~Scene() {
    while (!systems_.empty()) systems_.pop_back();  // A later system may lean on an earlier one.
}

ComponentPool& Scene::add_pool(std::unique_ptr<ComponentPool> pool) {
    return *pools_.emplace_back(std::move(pool));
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
    const auto found = std::ranges::find(systems_, key, &Listed::key);
    assert(found != systems_.end() && "this system was never added");
    return *found->system;
}

Result<EntityId> Scene::create(EntityId wanted) {
    if (by_id_.size() >= max_entities)
        return fail(fmt::format("a scene holds at most {} entities", max_entities), "destroy those that are done with");
    const EntityId entity{wanted && !by_id_.contains(wanted.value) ? wanted.value : highest_id_ + 1};
    reserve_id(entity);
    const auto awaited = awaited_.extract(entity.value);
    const auto away = away_.extract(entity.value);
    const Handle handle = by_id_[entity.value] = awaited ? awaited.mapped()
                                                 : away  ? away.mapped()
                                                         : registry_->create();
    registry_->emplace<EntityInfo>(handle).id = entity;
    rename(entity, {});
    TRY(put(entity, pool_by_key(&type_key<Transform>), Value::Table(), {}));
    return entity;
}

void Scene::reserve_id(EntityId entity) {
    if (entity.value >= first_lasting_id) highest_lasting_id_ = std::max(highest_lasting_id_, entity.value);
    if (entity.value < first_lasting_id || entity.value >= end_of_lasting_ids)
        highest_id_ = std::max(highest_id_, entity.value);
}

void Scene::unlist(Registry& registry, Handle entity) {
    const EntityInfo& own = registry.get<EntityInfo>(entity);
    if (EntityInfo* parent = info(own.parent)) forget_child(*parent, own.id);
    // These are in the middle of being destroyed, by a script that has destroyed this one in turn.
    for (const EntityId child : own.children) info(child)->parent = {};
    by_name_.erase({own.name, own.id.value});
    by_id_.erase(own.id.value);
}

/// Takes away all but its transform, which is the first pool. Its script's is the second, so finds the rest there.
void Scene::strip(EntityId entity) {
    for (std::size_t i = 1; i < pools_.size(); ++i) remove(entity, *pools_[i]);
    // The list is set aside, so that each child need not be sought in it.
    for (const EntityId child : std::exchange(info(entity)->children, {})) {
        if (const EntityInfo* own = info(child); own == nullptr || own->parent != entity) continue;
        destroy(child);
        if (exists(child)) info(entity)->children.push_back(child);
    }
}

void Scene::destroy(EntityId entity) {
    EntityInfo* own = info(entity);
    if (own == nullptr || own->fate != EntityInfo::Fate::living) return;
    own->fate = EntityInfo::Fate::going;
    const Handle handle = handle_of(entity);
    const auto is_held = [&](const auto& pool) { return pool->owners.contains(handle); };
    for (int round = 1; round <= max_rounds_of_destroying; ++round) {
        if (round == max_rounds_of_destroying) own->fate = EntityInfo::Fate::sealed;
        strip(own->id);
        if (own->children.empty() && std::ranges::none_of(std::span(pools_).subspan(1), is_held)) break;
    }
    remove(entity, *pools_.front());
    if (!is_putting_away_) return static_cast<void>(registry_->destroy(handle));
    away_[entity.value] = handle;
    registry_->erase<EntityInfo>(handle);
}

void Scene::put_away(EntityId entity) {
    const bool was = std::exchange(is_putting_away_, true);
    destroy(entity);
    is_putting_away_ = was;
}

bool Scene::is_away(EntityId entity) const {
    const auto found = away_.find(entity.value);
    return found != away_.end() && (entity.life == 0 || Handle{entity.life - 1} == found->second);
}

void Scene::forget_away() {
    // In order, since that decides which handles are given out next.
    for (const auto& [id, handle] : std::map(away_.begin(), away_.end())) registry_->destroy(handle);
    away_.clear();
}

void Scene::clear() {
    const auto& persistence = system<PersistenceSystem>();
    for (const EntityId entity : entities())
        if (persistence.runs ? !persistence.belongs_to_open_world(entity) : entity.value > end_of_lasting_ids)
            destroy(entity);
}

void Scene::roll_back(std::span<const EntityId> returning, const std::function<void()>& remake) {
    std::vector<std::pair<std::uint64_t, Handle>> handles;
    for (const EntityId entity : returning) handles.emplace_back(entity.value, handle_of(entity));
    clear();
    for (const auto& [id, handle] : handles)
        if (!awaited_.contains(id)) awaited_[id] = registry_->create(handle);
    remake();
    for (const auto& [id, handle] : std::exchange(awaited_, {})) registry_->destroy(handle);
}

Handle Scene::handle_of(EntityId entity) const {
    if (entity.life != 0) return infos_->contains(Handle{entity.life - 1}) ? Handle{entity.life - 1} : entt::null;
    const auto found = by_id_.find(entity.value);
    return found != by_id_.end() ? found->second : entt::null;
}

EntityInfo* Scene::info(EntityId entity) const {
    const Handle handle = handle_of(entity);
    return handle != entt::null ? &infos_->get(handle) : nullptr;
}

EntityId Scene::pin(EntityId entity) const {
    const Handle handle = handle_of(entity);
    return handle != entt::null ? EntityId{entity.value, std::to_underlying(handle) + 1} : entity;
}

void each_entity_in(Value& value, const std::function<void(Value&)>& visit) {
    if (value.get<EntityId>() != nullptr) visit(value);
    if (auto* list = value.get<Value::List>())
        for (Value& item : *list) each_entity_in(item, visit);
    if (auto* table = value.get<Value::Table>())
        for (auto& [key, item] : *table) each_entity_in(item, visit);
}

void forget_entities(Value& value, const std::function<bool(EntityId)>& is_wanted) {
    const auto goes = [&](const Value& part) {
        return part.get<EntityId>() != nullptr && !is_wanted(*part.get<EntityId>());
    };
    if (goes(value)) value = {};
    if (auto* list = value.get<Value::List>()) {
        std::erase_if(*list, goes);
        for (Value& item : *list) forget_entities(item, is_wanted);
    }
    if (auto* table = value.get<Value::Table>())
        for (auto& [key, item] : *table) forget_entities(item, is_wanted);
}

void Scene::forget_dead(Value& value) const {
    forget_entities(value, [this](EntityId entity) { return exists(entity); });
}

std::vector<EntityId> Scene::entities() const {
    std::vector<EntityId> ids;
    for (const auto& [entity, transform] : pools_.front()->list()) ids.push_back(entity);
    return ids;
}

EntityId Scene::named(std::string_view name) const {
    const auto first = by_name_.lower_bound({name, 0});
    return first != by_name_.end() && first->first == name ? EntityId{first->second} : EntityId();
}

void Scene::rename(EntityId entity, std::string_view name) {
    std::string& own = info(entity)->name;
    by_name_.erase({own, entity.value});
    own = name;
    by_name_.emplace(own, entity.value);
}

int Scene::depth_below(EntityId entity) const {
    int depth = 0;
    for (const EntityId child : info(entity)->children) depth = std::max(depth, depth_below(child));
    return depth + 1;
}

Result<> Scene::set_parent(EntityId entity, EntityId parent) {
    if (parent && !exists(parent)) return fail(fmt::format("its parent, entity {}, does not exist", parent.value));
    if (parent && info(parent)->fate == EntityInfo::Fate::sealed)
        return fail("its parent is being destroyed", "give it another parent, or none");
    // Family ties end with either entity, so they need no pins.
    entity.life = parent.life = 0;
    int depth = depth_below(entity);
    for (EntityId above = parent; exists(above); above = info(above)->parent, ++depth)
        if (above == entity) return fail("an entity cannot be its own ancestor", "choose another parent");
    if (depth > max_entity_depth)
        return fail(fmt::format("entities are nested more than {} deep", max_entity_depth), "choose another parent");
    if (EntityInfo* old = info(std::exchange(info(entity)->parent, parent))) forget_child(*old, entity);
    if (parent) info(parent)->children.push_back(entity);
    get<Transform>(entity)->snap();
    system<NearbySystem>().note_move(entity);
    return {};
}

Result<> Scene::put(EntityId entity, ComponentPool& pool, const Value& fields, const ReadOptions& options) {
    const EntityInfo* own = info(entity);
    if (own == nullptr || own->fate == EntityInfo::Fate::sealed) return fail("the entity has been destroyed");
    entity = pin(entity);
    const auto filler = [&](const ReadOptions& how) {
        return [&](void* component) { return Reader(how).read_at(pool.name, pool.type, fields, component); };
    };
    if (find(entity, pool) != nullptr && !pool.holds<Transform>()) {
        // The old component stays unless the new one is sound. Its script may destroy the entity as it goes.
        std::vector<UnknownField> ignored;
        ReadOptions trial = options;
        if (trial.unknown != nullptr) trial.unknown = &ignored;
        TRY(pool.put({}, {}, filler(trial)));
        remove(entity, pool);
        if (!exists(entity)) return {};
    }
    return pool.put(handle_of(entity), own->id, filler(options));
}

Result<> Scene::announce(EntityId entity, ComponentPool& pool) {
    for (const auto& [key, name, system] : systems_) {
        if (find(entity, pool) == nullptr) break;
        if (Result<> added = system->added(entity, pool); !added) {
            if (!pool.holds<Transform>()) remove(entity, pool);
            return added;
        }
    }
    return {};
}

Result<> Scene::announce_change(EntityId entity, const ComponentPool& pool, std::string_view field) {
    for (const auto& [key, name, system] : systems_) TRY(system->changed(entity, pool, field));
    return {};
}

Result<> Scene::announce_saving() {
    for (const auto& [key, name, system] : systems_) TRY(system->saving());
    return {};
}

void Scene::announce_reload() {
    for (const auto& [key, name, system] : systems_) system->reloaded();
}

Result<> Scene::vet(const Scene& other) const {
    for (const auto& pool : other.pools())
        for (const auto& [entity, component] : pool->list())
            for (const auto& [key, name, system] : systems_) TRY(system->vet(*pool, component));
    return {};
}

void Scene::remove(EntityId entity, ComponentPool& pool) {
    for (std::size_t i = systems_.size(); i-- > 0;)
        if (find(entity, pool) != nullptr) systems_[i].system->removing(entity, pool);
    if (const Handle handle = handle_of(entity); handle != entt::null) pool.owners.remove(handle);
}

void* Scene::find(EntityId entity, ComponentPool& pool) const {
    const Handle handle = handle_of(entity);
    return handle != entt::null ? pool.find(handle) : nullptr;
}

WorldMatrix Scene::world_matrix(EntityId entity, float blend) const {
    const auto* transform = get<Transform>(entity);
    if (transform == nullptr) return {1};
    const WorldMatrix own = transform->matrix_between_steps(blend);
    const EntityId parent = info(entity)->parent;
    return parent ? world_matrix(parent, blend) * own : own;
}

bool Scene::ready() const {
    bool all_ready = true;
    for (const auto& [key, name, system] : systems_) all_ready = system->ready() && all_ready;
    return all_ready;
}

Result<> Scene::begin_step() {
    for (auto [entity, transform] : all<Transform>())
        transform.before = {transform.position, transform.rotation.quat(), transform.scale};
    for (const auto& [key, name, system] : systems_) TRY(timings.measure(name, [&] { return system->begin_step(); }));
    return {};
}

Result<> Scene::step() {
    stood_still_ = paused;
    for (const auto& [key, name, system] : systems_)
        if (!stood_still_ || system->ignores_pause()) TRY(timings.measure(name, [&] { return system->step(); }));
    if (!stood_still_) seconds = static_cast<double>(++steps_) / steps_per_second;
    return {};
}

Result<> Scene::paint() {
    for (const auto& [key, name, system] : systems_) TRY(timings.measure(name, [&] { return system->paint(); }));
    return {};
}

void Scene::shift(const Vec3& offset) {
    for (auto [entity, transform] : all<Transform>()) {
        if (info(entity)->parent) continue;
        transform.position += offset;
        if (transform.before) transform.before->position += offset;
    }
    for (const auto& [key, name, system] : systems_) system->shift(offset);
}

}  // namespace chamfer::scene
