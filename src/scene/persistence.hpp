#pragma once

#include "reflect/fields.hpp"
#include "scene/scene.hpp"
#include "voxel/living_area.hpp"
#include "voxel/records.hpp"

namespace chamfer::scene {

struct Persistent {
    bool sleeps = true;

    static constexpr std::string_view doc =
        "Saves its entity, and its children, with the world. They are gone while their chunk is not living, and then "
        "back.";
    static constexpr auto fields() {
        return std::tuple{Field{"sleeps", &Persistent::sleeps,
                                "With false they are there wherever they are, as with an anchor or a camera."}};
    }
};

/// Keeps persistent entities in the world's records. A family is the topmost persistent entity with all below it, and
/// lies in the record of that one's chunk.
class PersistenceSystem final : public System {
public:
    explicit PersistenceSystem(Scene& scene);

    /// False where the entities are another simulation's.
    bool runs = true;
    /// If set, true for an entity that is saved in another way, with its children, as a player's is.
    std::function<bool(EntityId)> is_kept_elsewhere;
    /// What it needs of the script layer, for entities that have a script.
    struct Scripts {
        std::function<Result<>(EntityId)> store;  ///< Writes its values into its component.
        std::function<Result<>(EntityId)> unload;
        std::function<bool(const std::string& source)> exists;
    } scripts;

    /// It does nothing until a game loads, so to an editor they are entities like any other.
    void begin() { has_begun_ = true; }
    /// Brings back those that the first step would.
    Result<> end_loading();
    /// Drops the entities of a world that has just been cleared, closed or replaced.
    Result<> follow_world();
    /// Takes out of a level's new entities the persistent ones, if the open world has had them before.
    Result<> take_level(std::string_view file, std::vector<EntityId>& made);

    /// Whether this world has ever had one.
    [[nodiscard]] bool is_used() const { return is_used_; }
    /// It or an ancestor.
    [[nodiscard]] bool is_persistent(EntityId entity) const;
    [[nodiscard]] bool belongs_to_open_world(EntityId entity) const;
    [[nodiscard]] bool is_returning(EntityId entity) const { return returning_.contains(entity); }

    /// An entity with all below it, as a record holds them; and back again, giving the head.
    Result<Value> write_family(EntityId head);
    Result<EntityId> make_family(const Value& family);

    Result<> step() override;
    [[nodiscard]] bool ignores_pause() const override { return true; }
    Result<> added(EntityId entity, const ComponentPool& pool) override;

private:
    using Key = voxel::RecordKey;

    [[nodiscard]] bool is_in_force() const { return runs && has_begun_; }
    [[nodiscard]] std::vector<EntityId> heads() const;
    [[nodiscard]] std::vector<EntityId> family_of(EntityId head) const;
    [[nodiscard]] Key home_of(EntityId head) const;
    [[nodiscard]] bool has_script(EntityId entity) const;

    /// The families of a record that are not in the scene.
    Result<Value::List*> hold(const Key& key);
    void write_record(const Key& key, Value::List families);
    Result<> flush();

    Result<> put_to_sleep(EntityId head);
    Result<> wake(std::span<const Key> keys);
    Result<std::vector<EntityId>> make(std::span<const std::pair<Key, Value>> families);
    void warn_once(const Error& fault);

    Scene& scene_;
    std::shared_ptr<void> flushing_;
    std::shared_ptr<voxel::LivingArea::Watcher> watcher_;
    /// The records that are out of date: each is to hold these families, and those in the scene whose home it is.
    std::map<Key, Value::List> held_;
    std::set<EntityId> returning_;
    std::set<std::string> warned_;
    std::uint64_t epoch_ = 0;
    std::uint64_t highest_plain_id_ = 0;  ///< Of those that have been stored.
    bool has_begun_ = false, is_used_ = false, has_woken_sleepless_ = false;
};

}  // namespace chamfer::scene
