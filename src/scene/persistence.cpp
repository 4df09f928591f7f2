#include "scene/persistence.hpp"

#include "core/log.hpp"
#include "reflect/json.hpp"
#include "scene/anchor.hpp"
#include "scene/asset_library.hpp"
#include "scene/camera.hpp"
#include "scene/physics/character.hpp"
#include "scene/scene_file.hpp"
#include "scene/script_component.hpp"
#include "scene/world_system.hpp"
#include "voxel/store/world_file.hpp"
#include "voxel/versioned_record.hpp"

// A record is {"version": 1, "families": [...]}. A family is {"entities": [...]} as in a scene file, head first, and
// perhaps "motion": for a character, its place in that list and the velocities that are no fields.
namespace chamfer::scene {
namespace {

constexpr int families_version = 1;
constexpr const char* families_kind = "entities";

voxel::RecordKey sleepless_key() {
    return {.kind = families_kind, .name = "sleepless"};
}
voxel::RecordKey last_ids_key() {
    return {.kind = "entity ids"};
}

Point point_in(const Value& list) {
    return {list.at(0).number_or(0), list.at(1).number_or(0), list.at(2).number_or(0)};
}

void restore_motion(Character& character, const Value& motion) {
    physics::CharacterState& state = character.state;
    state.drive = point_in(motion.at(1));
    state.inherited = point_in(motion.at(2));
    character.velocity = state.velocity = point_in(motion.at(4));
    // Its script may have told it otherwise already.
    if (state.wanted == Vec3(0)) state.wanted = point_in(motion.at(3));
}

}  // namespace

PersistenceSystem::PersistenceSystem(Scene& scene)
    : scene_(scene), flushing_(scene.world_file.before_each_save([this] { return flush(); })) {}

bool PersistenceSystem::is_persistent(EntityId entity) const {
    bool is_so = false;
    for (; scene_.exists(entity); entity = scene_.info(entity)->parent) {
        if (is_kept_elsewhere && is_kept_elsewhere(entity)) return false;
        is_so |= scene_.get<Persistent>(entity) != nullptr;
    }
    return is_so;
}

bool PersistenceSystem::belongs_to_open_world(EntityId entity) const {
    return is_in_force() && is_used_ && scene_.world_file.is_open() && is_persistent(entity);
}

bool PersistenceSystem::has_script(EntityId entity) const {
    const auto* script = scene_.get<Script>(entity);
    return script != nullptr && !script->source.empty() && scripts.store;
}

std::vector<EntityId> PersistenceSystem::heads() const {
    std::vector<EntityId> found;
    for (auto [entity, persistent] : scene_.all<Persistent>())
        if (const EntityInfo& info = *scene_.info(entity); info.fate == EntityInfo::Fate::living &&
                                                           !(info.parent && is_persistent(info.parent)) &&
                                                           (!is_kept_elsewhere || is_persistent(entity)))
            found.push_back(entity);
    return found;
}

std::vector<EntityId> PersistenceSystem::family_of(EntityId head) const {
    std::vector<EntityId> family{head};
    for (std::size_t i = 0; i < family.size(); ++i)
        for (const EntityId child : scene_.info(family[i])->children)
            if (scene_.info(child)->fate == EntityInfo::Fate::living &&
                !(is_kept_elsewhere && is_kept_elsewhere(child)))
                family.push_back(child);
    return family;
}

PersistenceSystem::Key PersistenceSystem::home_of(EntityId head) const {
    // What makes chunks live cannot wait for one to.
    const auto keeps_awake = [&](EntityId entity) {
        return scene_.get<Anchor>(entity) != nullptr || scene_.get<Camera>(entity) != nullptr;
    };
    if (!scene_.get<Persistent>(head)->sleeps || std::ranges::any_of(family_of(head), keeps_awake))
        return sleepless_key();
    const IVec3 cell = glm::floor(glm::clamp(scene_.world_position(head), -1e9, 1e9));
    return {.kind = families_kind, .chunk = voxel::chunk_of(scene_.world.canonical(cell))};
}

Result<> PersistenceSystem::added(EntityId /*entity*/, const ComponentPool& pool) {
    is_used_ |= pool.holds<Persistent>() && is_in_force();
    return {};
}

Result<> PersistenceSystem::follow_world() {
    voxel::Records& records = scene_.world.records();
    if (!is_in_force() || std::exchange(epoch_, records.epoch()) == records.epoch()) return {};
    for (const EntityId head : heads()) scene_.put_away(head);
    scene_.forget_away();
    held_.clear();
    watcher_.reset();
    has_woken_sleepless_ = false;
    const Value ids = TRY(records.value(last_ids_key()));
    is_used_ = !ids.is_null();
    highest_plain_id_ = Reader({}).read_entity(ids["plain"]).value_or(EntityId()).value;
    scene_.reserve_id({highest_plain_id_});
    scene_.reserve_id(Reader({}).read_entity(ids["lasting"]).value_or(EntityId()));
    return {};
}

Result<> PersistenceSystem::take_level(std::string_view file, std::vector<EntityId>& made) {
    const auto is_kept = [&](EntityId entity) { return is_persistent(entity); };
    if (!is_in_force() || !is_used_ || std::ranges::none_of(made, is_kept)) return {};
    const Key mark{.kind = "level entities", .name = Path(file).lexically_relative(scene_.assets.folder())};
    if (scene_.world_file.is_open() && TRY(scene_.world.records().bytes(mark))) {
        for (const EntityId entity : made)
            if (is_kept(entity)) scene_.put_away(entity);
        std::erase_if(made, [&](EntityId entity) { return !scene_.exists(entity); });
    }
    scene_.world.records().set_bytes(mark, "placed");
    return {};
}

Result<Value::List*> PersistenceSystem::hold(const Key& key) {
    if (const auto found = held_.find(key); found != held_.end()) return &found->second;
    const Value record = TRY(voxel::read_or_set_aside(scene_.world.records(), key, families_version));
    return &(held_[key] = record["families"].list());
}

void PersistenceSystem::write_record(const Key& key, Value::List families) {
    const bool is_empty = families.empty();
    const Value record = Value::Table{{"version", families_version}, {"families", std::move(families)}};
    scene_.world.records().set_value(key, is_empty ? Value() : record);
}

Result<Value> PersistenceSystem::write_family(EntityId head) {
    const std::vector<EntityId> members = family_of(head);
    // One that was read from a save and has not been met since may be asleep too.
    const std::function is_lasting = [&](EntityId other) {
        if (!scene_.exists(other)) return other.life == 0 || scene_.is_away(other);
        return is_persistent(other) || std::ranges::contains(members, other.value, &EntityId::value);
    };
    Value::List entities, motion;
    for (const EntityId entity : members) {
        if (has_script(entity)) TRY(scripts.store(entity));
        if (const auto* character = scene_.get<Character>(entity)) {
            const physics::CharacterState& state = character->state;
            motion.emplace_back(
                Value::List{entities.size(), state.drive, state.inherited, state.wanted, state.velocity});
        }
        entities.push_back(write_entity(scene_, entity, is_lasting));
        if (entity.value < first_lasting_id) highest_plain_id_ = std::max(highest_plain_id_, entity.value);
    }
    if (scene_.info(head)->parent) {
        entities.front().erase("parent");
        entities.front().entry("transform").entry("position") = scene_.world_position(head);
    }
    Value family;
    family.entry("entities") = std::move(entities);
    if (!motion.empty()) family.entry("motion") = std::move(motion);
    return family;
}

Result<> PersistenceSystem::flush() {
    TRY(follow_world());
    if (!is_in_force() || !is_used_) return {};
    std::map<Key, Value::List> present;
    for (const EntityId head : heads()) {
        const Key home = home_of(head);
        TRY(hold(home));
        present[home].push_back(TRY(write_family(head)));
    }
    for (const auto& [key, absent] : held_) {
        Value::List families = absent;
        if (const auto found = present.find(key); found != present.end())
            std::ranges::move(found->second, std::back_inserter(families));
        write_record(key, std::move(families));
    }
    std::erase_if(held_, [&](const auto& entry) { return entry.second.empty() && !present.contains(entry.first); });
    const Value ids = Value::Table{{"plain", highest_plain_id_}, {"lasting", scene_.next_lasting_id().value - 1}};
    scene_.world.records().set_value(last_ids_key(), ids);
    return {};
}

Result<> PersistenceSystem::put_to_sleep(EntityId head) {
    const auto is_bound_for_sleep = [&] {
        return scene_.get<Persistent>(head) != nullptr && !is_persistent(scene_.info(head)->parent) &&
               home_of(head).name.empty() && !scene_.system<WorldSystem>().living().lives(home_of(head).chunk);
    };
    if (!is_bound_for_sleep()) return {};
    for (const EntityId entity : family_of(head))
        if (has_script(entity)) TRY(scripts.unload(entity));
    // Its script may have destroyed it, or moved it.
    if (!is_bound_for_sleep()) return {};
    // As text would give it back, so that it holds no asset and returns alike from memory and from the file.
    Value family = TRY(parse_json(to_json(TRY(write_family(head)), JsonLayout::compact)));
    TRY(hold(home_of(head)))->push_back(std::move(family));
    scene_.put_away(head);
    return {};
}

void PersistenceSystem::warn_once(const Error& fault) {
    if (warned_.insert(fault.cause).second)
        log::warning("a saved entity cannot come back, and is kept until it can: {}", fault.message());
}

/// All together, so that their scripts find each other as they load.
Result<std::vector<EntityId>> PersistenceSystem::make(std::span<const std::pair<Key, Value>> families) {
    Value::List entities;
    for (const auto& [key, family] : families)
        std::ranges::copy(family["entities"].list(), std::back_inserter(entities));
    for (const Value& entity : entities) returning_.insert(id_of(entity));
    Value contents;
    contents.entry("entities") = std::move(entities);
    std::vector<Error> unknown_fields;
    Result<std::vector<EntityId>> made = bring_back(scene_, contents, unknown_fields);
    returning_.clear();
    for (const Error& fault : unknown_fields)
        if (warned_.insert(fault.cause).second) log::warning("in a saved entity: {}", fault.message());
    if (!made) return fail(made.error());
    std::span<const EntityId> rest = *made;
    for (const auto& [key, family] : families) {
        const std::size_t count = family["entities"].list().size();
        for (const Value& motion : family["motion"].list())
            if (const double index = motion.at(0).number_or(-1); index >= 0 && index < static_cast<double>(count))
                if (auto* character = scene_.get<Character>(rest[static_cast<std::size_t>(index)]))
                    restore_motion(*character, motion);
        rest = rest.subspan(count);
    }
    return made;
}

Result<EntityId> PersistenceSystem::make_family(const Value& family) {
    const std::vector<EntityId> made = TRY(make(std::array{std::pair(Key(), family)}));
    return made.empty() ? EntityId() : made.front();
}

Result<> PersistenceSystem::wake(std::span<const Key> keys) {
    const auto can_run = [&](const Value& entity) {
        const std::string& source = entity["script"]["source"].text();
        if (source.empty() || !scripts.exists || scripts.exists(source)) return true;
        warn_once(Error({.cause = fmt::format("its script {} is missing", source)}));
        return false;
    };
    std::vector<std::pair<Key, Value>> families;
    for (const Key& key : keys) {
        if (!held_.contains(key) && !TRY(scene_.world.records().bytes(key))) continue;
        Value::List& absent = *TRY(hold(key));
        for (Value& family : std::exchange(absent, {})) {
            if (std::ranges::all_of(family["entities"].list(), can_run))
                families.emplace_back(key, std::move(family));
            else
                absent.push_back(std::move(family));
        }
    }
    // A fault in a script ends the run as ever. Any other is one family's, which is found by trying them singly.
    const auto is_scripts = [](const Error& fault) { return fault.line > 0 && (extension_of(fault.file) == ".lua"); };
    const std::uint64_t epoch = epoch_;
    const auto try_making = [this](std::span<const std::pair<Key, Value>> some) {
        return make(some).transform([](const auto&) {});
    };
    Result<> outcome = families.empty() ? Result<>() : try_making(families);
    if (outcome) return {};
    for (const auto& each : families) {
        const bool has_ended = !outcome && is_scripts(outcome.error());
        if (!has_ended) outcome = try_making({&each, 1});
        if (outcome || epoch_ != epoch) continue;
        TRY(hold(each.first))->push_back(each.second);
        if (!is_scripts(outcome.error())) warn_once(outcome.error());
    }
    return !outcome && is_scripts(outcome.error()) ? outcome : Result<>();
}

Result<> PersistenceSystem::end_loading() {
    TRY(follow_world());
    if (!is_in_force() || !is_used_) return {};
    has_woken_sleepless_ = true;
    TRY(wake(std::array{sleepless_key()}));
    TRY(scene_.system<WorldSystem>().step());
    return step();
}

Result<> PersistenceSystem::step() {
    TRY(follow_world());
    if (!is_in_force() || !is_used_) return {};
    const voxel::LivingArea& living = scene_.system<WorldSystem>().living();
    for (const EntityId head : heads())
        if (!living.lives_at(scene_.world_position(head))) TRY(put_to_sleep(head));
    std::erase_if(held_, [&](auto& entry) {
        const bool sleeps = entry.first.name.empty() && !living.lives(entry.first.chunk);
        if (sleeps) write_record(entry.first, entry.second);
        return sleeps;
    });

    std::vector<Key> woken;
    if (!std::exchange(has_woken_sleepless_, true)) woken.push_back(sleepless_key());
    if (!watcher_) watcher_ = living.watch();
    for (const IVec3& chunk : living.take(*watcher_).woken) woken.push_back({.kind = families_kind, .chunk = chunk});
    return wake(woken);
}

}  // namespace chamfer::scene
