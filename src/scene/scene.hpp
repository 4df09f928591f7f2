#pragma once

#include <deque>
#include <memory>
#include <set>
#include <unordered_map>

#include "core/timings.hpp"
#include "reflect/reader.hpp"
#include "scene/seat.hpp"
#include "scene/system.hpp"
#include "scene/transform.hpp"

namespace chamfer {
class Jobs;
}
namespace chamfer::voxel {
class World;
class WorldFile;
}  // namespace chamfer::voxel

namespace chamfer::scene {

class AssetLibrary;
struct Look;

inline constexpr std::size_t max_entities = 1'000'000;
inline constexpr int max_entity_depth = 128;
/// Entities that are made to be saved with the world count from here, so that their ids are free in every later run.
inline constexpr std::uint64_t first_lasting_id = 1ULL << 40;

/// Something that happened to an entity during a step, for its scripts to hear afterwards.
struct Event {
    EntityId entity;
    std::string name;
    Value::List arguments;
};

/// What an entity has besides components.
struct EntityInfo {
    static constexpr bool in_place_delete = true;  ///< So that EnTT leaves it where it is.

    EntityId id;
    std::string name;  ///< Change it with `Scene::rename`.
    EntityId parent;
    std::vector<EntityId> children;
    std::vector<UnknownField> unknown;  ///< From its file, to be saved again.
    /// As it is destroyed, scripts may still give it children and components, which go with it, until it is sealed.
    enum class Fate { living, going, sealed } fate = Fate::living;
};

/// The entities, their components, and the systems that move them.
class Scene {
public:
    /// With every built-in component and system.
    Scene(Jobs& jobs, AssetLibrary& assets, const Seat& seat, std::uint64_t seed);
    ~Scene();

    Jobs& jobs;
    AssetLibrary& assets;
    const Seat seat;
    const std::shared_ptr<voxel::World> shared_world;  ///< The renderer may hold on to it.
    voxel::World& world;
    const std::unique_ptr<voxel::WorldFile> owned_world_file;
    voxel::WorldFile& world_file;
    const std::uint64_t seed;

    [[nodiscard]] Look& look() const { return *look_; }
    [[nodiscard]] Registry& registry() const { return *registry_; }

    ComponentPool& add_pool(std::unique_ptr<ComponentPool> pool);
    [[nodiscard]] const std::vector<std::unique_ptr<ComponentPool>>& pools() const { return pools_; }
    /// An error suggests the nearest name.
    [[nodiscard]] Result<ComponentPool*> pool(std::string_view name) const;

    /// Its steps are timed under this name.
    template <class S, class... Arguments>
    void add_system(std::string_view name, Arguments&&... arguments) {
        systems_.push_back({&type_key<S>, name, std::make_unique<S>(std::forward<Arguments>(arguments)...)});
    }
    template <class S>
    [[nodiscard]] S& system() const {
        return static_cast<S&>(system_by_key(&type_key<S>));
    }

    /// An entity with only a transform. It gets a new id unless it is given one that is free.
    Result<EntityId> create(EntityId wanted = {});
    /// With its children. Does nothing if it is gone already.
    void destroy(EntityId entity);
    /// The same, unknown to their scripts, and if their ids are made again those are the same entities for whoever has
    /// pinned them.
    void put_away(EntityId entity);
    [[nodiscard]] bool is_putting_away() const { return is_putting_away_; }
    [[nodiscard]] bool is_away(EntityId entity) const;
    /// Those that have been put away are then dead for good.
    void forget_away();
    /// For `create`.
    [[nodiscard]] EntityId next_lasting_id() const { return {highest_lasting_id_ + 1}; }
    /// No new entity gets this id, or a lower one of its kind.
    void reserve_id(EntityId entity);
    /// Destroys all but those that belong to an open world.
    void clear();
    /// Clears it, and calls `remake`. Those of `returning` that it makes again, under their ids, go on as the same
    /// entities for whoever has pinned them.
    void roll_back(std::span<const EntityId> returning, const std::function<void()>& remake);
    /// Null for an entity that does not exist.
    [[nodiscard]] EntityInfo* info(EntityId entity) const;
    [[nodiscard]] bool exists(EntityId entity) const { return info(entity) != nullptr; }
    /// An id is free again once its entity is gone, and a file may bring it back. So whatever keeps one beyond the
    /// present call pins it: that stands for the entity which has the id now, and never for another.
    [[nodiscard]] EntityId pin(EntityId entity) const;
    /// Makes null of each entity in a value that does not exist. A list closes up over them.
    void forget_dead(Value& value) const;
    /// In the order of their ids.
    [[nodiscard]] std::vector<EntityId> entities() const;
    /// The first with this name, or none.
    [[nodiscard]] EntityId named(std::string_view name) const;
    void rename(EntityId entity, std::string_view name);
    /// Its transform keeps its numbers, now measured from the new parent.
    Result<> set_parent(EntityId entity, EntityId parent);

    /// Adds or replaces a component. Call `announce` once all that belong together are there.
    Result<> put(EntityId entity, ComponentPool& pool, const Value& fields, const ReadOptions& options);
    /// Tells the systems of a new component, and removes it if one objects.
    Result<> announce(EntityId entity, ComponentPool& pool);
    /// Tells the systems that a script or the editor has written a field.
    Result<> announce_change(EntityId entity, const ComponentPool& pool, std::string_view field);
    Result<> announce_saving();
    void announce_reload();
    /// Asks the systems about the components of another scene.
    [[nodiscard]] Result<> vet(const Scene& other) const;
    void remove(EntityId entity, ComponentPool& pool);
    [[nodiscard]] void* find(EntityId entity, ComponentPool& pool) const;

    /// Null if the entity is gone or has no such component.
    template <class T>
    [[nodiscard]] T* get(EntityId entity) const {
        return static_cast<T*>(find(entity, pool_by_key(&type_key<T>)));
    }
    /// `for (auto [entity, lamp] : scene.all<Lamp>())`, in the order of their ids.
    template <class T>
    [[nodiscard]] std::vector<Owned<T>> all() const {
        std::vector<Owned<T>> found;
        for (const auto& [entity, component] : pool_by_key(&type_key<T>).list())
            found.push_back({entity, *static_cast<T*>(component)});
        return found;
    }

    /// From the entity's space to the world's; with a `blend` below 1, as it is drawn between two steps.
    [[nodiscard]] WorldMatrix world_matrix(EntityId entity, float blend = 1) const;
    [[nodiscard]] Point world_position(EntityId entity, float blend = 1) const {
        return world_matrix(entity, blend)[3];
    }

    /// While it is set, `step` moves only the cameras.
    bool paused = false;
    /// Steps finished so far, without the paused ones.
    [[nodiscard]] std::int64_t steps() const { return steps_; }
    /// The same in seconds. Only `step` writes it.
    double seconds = 0;
    /// The blend for what the systems animate, which after a paused step has no earlier state to come from.
    [[nodiscard]] float motion_blend(float blend) const { return stood_still_ ? 1 : blend; }
    [[nodiscard]] bool ready() const;
    /// Remembers where things are, so that they can be drawn between steps. The scripts' update comes next.
    Result<> begin_step();
    Result<> step();
    Result<> paint();
    /// Moves everything, as when the player has crossed the seam of a world that wraps.
    void shift(const Vec3& offset);

    /// The entity's script hears it as its method `on_NAME`, and so do the functions given to `entity:on(NAME)`.
    std::deque<Event> events;
    /// Of each system's steps, and of the scripts.
    Timings timings;

private:
    struct Listed {
        const void* key;
        std::string_view name;
        std::unique_ptr<System> system;
    };

    /// Null for an entity that does not exist.
    [[nodiscard]] Handle handle_of(EntityId entity) const;
    void strip(EntityId entity);
    void unlist(Registry& registry, Handle entity);
    [[nodiscard]] ComponentPool& pool_by_key(const void* key) const;
    [[nodiscard]] System& system_by_key(const void* key) const;
    [[nodiscard]] int depth_below(EntityId entity) const;

    std::unique_ptr<Look> look_;
    std::unique_ptr<Registry> registry_;
    entt::basic_storage<EntityInfo, Handle>* infos_;
    std::unordered_map<std::uint64_t, Handle> by_id_;
    std::set<std::pair<std::string_view, std::uint64_t>> by_name_;  ///< The text is that of the EntityInfo.
    std::map<std::uint64_t, Handle> awaited_;  ///< By id, during `roll_back`. They have no components yet.
    std::unordered_map<std::uint64_t, Handle> away_;
    bool is_putting_away_ = false;
    std::uint64_t highest_id_ = 0, highest_lasting_id_ = first_lasting_id - 1;
    std::vector<std::unique_ptr<ComponentPool>> pools_;
    std::vector<Listed> systems_;
    std::int64_t steps_ = 0;
    bool stood_still_ = false;
};

/// Calls `visit` with each part of a value that is an entity.
void each_entity_in(Value& value, const std::function<void(Value&)>& visit);
/// Makes null of each entity in a value that is not wanted. A list closes up over them.
void forget_entities(Value& value, const std::function<bool(EntityId)>& is_wanted);

void add_components(Scene& scene);
void add_systems(Scene& scene);

}  // namespace chamfer::scene
