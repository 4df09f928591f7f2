#include "sim/together/entity_feed.hpp"

#include "scene/camera_rig.hpp"
#include "scene/flat/camera2d.hpp"
#include "scene/models/animator.hpp"
#include "scene/sounds.hpp"
#include "sim/together/calls.hpp"

namespace chamfer::sim::together {
namespace {

/// A field that a system has written without a word is noticed within this many steps, while few entities are seen.
constexpr std::uint64_t polling_steps = 12, polls_in_a_step = 48;
/// A snapshot has room for half of what moves, but is not held below this.
constexpr std::size_t usual_motion_bytes = 256, usual_motion_record_bytes = 9, exact_motion_record_bytes = 43;
constexpr std::size_t max_motions_in_snapshot = 512;
constexpr std::size_t max_calls_of_entity = 256;

/// What they do is seen or heard, and no field tells of it.
constexpr auto told_methods = std::to_array<std::pair<std::string_view, std::string_view>>({{"animator", "play"},
                                                                                            {"animator", "enter"},
                                                                                            {"animator", "layer"},
                                                                                            {"animator", "set"},
                                                                                            {"animator", "trigger"},
                                                                                            {"camera2d", "shake"},
                                                                                            {"camera2d", "snap"},
                                                                                            {"model", "pose"},
                                                                                            {"particles", "emit"}});

/// Whether a client works it out for itself, from the motion or by running the same machine, or does without.
bool is_worked_out(const scene::ComponentPool& pool, const FieldInfo& field) {
    if (pool.name == "body" || pool.name == "body2d") return field.name == "velocity" || field.name == "spin";
    if (pool.name == "joint") return field.name == "force" || field.name == "torque";
    return pool.name == "animator" ? field.name == "state" : Gait::covers(pool.type, field);
}

/// The key of the state that a call sets or ends, and whether it lasts.
std::pair<std::string, bool> state_set_by(std::string_view method, const Value::List& arguments) {
    if (method == "set") return {"set " + arguments[0].text(), true};
    if (method == "layer") return {"layer " + arguments[0].text(), arguments[1]["loop"] == Value(true)};
    if (method == "play" || method == "enter")
        return {"play", method == "play" && arguments[0]["loop"] != Value(false)};
    return method == "pose" ? std::pair("pose", true) : std::pair("", false);
}

Packer packed_call(EntityId entity, std::string_view component, std::string_view method, Value::List arguments) {
    Packer call;
    call.number(entity.value).text(component).text(method).value(std::move(arguments));
    return call;
}

}  // namespace

EntityFeed::EntityFeed(Simulation& game, Tracker& tracker, const ObjectNames& names, Complaints& complaints)
    : game_(game), scene_(game.scene), tracker_(tracker), names_(names), complaints_(complaints) {
    for (const auto& [component, method] : told_methods) {
        scene::ComponentPool& pool = **scene_.pool(component);
        overhear_method(game.host.api, scene_, pool, method,
                        [this, &pool, method](Value::List arguments, const Value& /*result*/) {
                            note_call(pool, method, std::move(arguments));
                        });
    }
}

void EntityFeed::add_kinds() {
    for (const auto& pool : std::span(scene_.pools()).subspan(kinds_.size())) {
        const std::string& name = pool->name;
        Kind& kind = kinds_.emplace_back(*pool);
        if (name == "transform" || name == "sharing" || name == "persistent") kind.audience = Audience::nobody;
        if (name == "anchor") kind.audience = Audience::owner;
        if (name == "camera" || name == "camera_rig" || name == "camera2d") kind.audience = Audience::viewer;
        const Value usual = pool->type.default_value != nullptr ? pool->type.default_value() : Value();
        for (const FieldInfo& field : pool->type.fields) {
            if (is_worked_out(*pool, field) || (pool->declared && field.name != pool->declared->values)) continue;
            const bool is_listed = std::ranges::contains(usual.table() | std::views::keys, field.name);
            kind.fields.push_back(&field);
            kind.usual.push_back(is_listed && !field.options.required ? std::optional(usual[field.name])
                                                                      : std::nullopt);
        }
    }
}

void EntityFeed::note_call(const scene::ComponentPool& pool, std::string_view method, Value::List arguments) {
    const EntityId entity = *arguments.front().get<EntityId>();
    arguments.erase(arguments.begin());
    if (!scene_.exists(entity)) return;
    const auto [key, lasts] = state_set_by(method, arguments);
    Tracked::MethodCall call{lasts ? key : "", packed_call(entity, pool.name, method, std::move(arguments)),
                             tracker_.clock() + 1};
    std::vector<Tracked::MethodCall>& calls = tracker_.track(entity).calls;
    const auto is_replaced = [&](const Tracked::MethodCall& old) { return !key.empty() && old.lasting == key; };
    const auto old = std::ranges::find_if(calls, is_replaced);
    if (old != calls.end() && old->packed.bytes == call.packed.bytes) return;
    std::erase_if(calls, [&](const Tracked::MethodCall& each) {
        return is_replaced(each) || (each.lasting.empty() && each.made + snapshot_steps < call.made);
    });
    if (calls.size() == max_calls_of_entity) calls.erase(calls.begin());
    calls.push_back(std::move(call));
}

void EntityFeed::look() {
    add_kinds();
    // A sound that ends is often started again at once, which polling would miss.
    const scene::ComponentPool& sounds = **scene_.pool("sound");
    for (auto [entity, emitter] : scene_.all<scene::SoundEmitter>())
        if (Tracked* tracked = tracker_.find(entity); tracked != nullptr && !emitter.playing)
            for (const auto& [kind, part] : tracked->parts)
                if (&kinds_[kind].pool == &sounds) describe_part(*tracked, kind);
}

void EntityFeed::describe_part(Tracked& tracked, std::size_t index) {
    const Kind& kind = kinds_[index];
    const void* component = scene_.find(tracked.entity, kind.pool);
    const std::uint64_t clock = tracker_.clock();
    const auto known = tracked.parts.find(index);
    const bool was_there = known != tracked.parts.end() && known->second.removed == 0;
    if (component == nullptr) {
        if (was_there) known->second = {.removed = tracked.changed = clock};
        return;
    }
    Tracked::Part& part = tracked.parts[index];
    if (!was_there)
        part = {.added = tracked.changed = clock, .fields = std::vector<Tracked::Field>(kind.fields.size())};
    for (std::size_t i = 0; i < kind.fields.size(); ++i) {
        const FieldInfo& field = *kind.fields[i];
        Value now;
        if (kind.pool.declared) {
            const Result<Value> shared = game_.host.shared_script_values(tracked.entity);
            const Result<> plain = shared.and_then(check_plain);
            complaints_.check(plain);
            tracked.shares_fields = plain && !shared->is_null();
            now = tracked.shares_fields ? *shared : Value::Table();
        } else {
            now = field.type().write(field.in(component));
        }
        if (now != part.fields[i].value) part.fields[i] = {std::move(now), tracked.changed = clock};
    }
}

void EntityFeed::describe(Tracked& tracked, bool is_urgent) {
    const std::uint64_t clock = tracker_.clock();
    if (tracked.described == clock) return;
    const std::uint64_t period = std::max(polling_steps, tracker_.size() / polls_in_a_step);
    // Each has its own moment, so that those that were made together are not polled together.
    const bool is_due = (clock + tracked.entity.value) / period != (tracked.polled + tracked.entity.value) / period;
    const bool is_whole = tracked.is_dirty || is_due;
    if (!is_whole && !(tracked.shares_fields && (is_urgent || clock >= tracked.described + snapshot_steps))) return;
    tracked.described = clock;
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind)
        if (kinds_[kind].audience != Audience::nobody && (is_whole || kinds_[kind].pool.declared))
            describe_part(tracked, kind);
    if (!is_whole) return;
    tracked.polled = clock;
    tracked.is_dirty = false;
    const auto* rig = scene_.get<scene::CameraRig>(tracked.entity);
    const auto* flat = scene_.get<scene::Camera2dComponent>(tracked.entity);
    const EntityId followed = rig != nullptr ? rig->target : flat != nullptr ? flat->target : EntityId();
    tracked.viewer = scene_.exists(followed) ? followed : tracked.entity;
    while (const scene::EntityInfo* info = scene_.info(tracked.viewer)) {
        if (!info->parent || players_own.contains(tracked.viewer)) break;
        tracked.viewer = info->parent;
    }
}

bool EntityFeed::is_for(const Kind& kind, const Tracked& tracked, const Sight& sight) const {
    if (kind.audience == Audience::owner) return tracked.entity == sight.own;
    return kind.audience == Audience::all || tracked.viewer == sight.own || !players_own.contains(tracked.viewer);
}

void EntityFeed::tell_calls(const Tracked& tracked, std::uint64_t since, Outbox& out) const {
    const auto* animator = since == 0 ? scene_.get<scene::Animator>(tracked.entity) : nullptr;
    if (animator != nullptr && animator->machine && animator->run)
        out.add(Record::method, packed_call(tracked.entity, "animator", "enter", {animator->state, 0}));
    for (const Tracked::MethodCall& call : tracked.calls)
        if (call.made > since && (!call.lasting.empty() || call.made + snapshot_steps > tracker_.clock()))
            out.add(Record::method, call.packed);
}

/// All of it if `since` is 0.
void EntityFeed::tell_of(const Tracked& tracked, std::uint64_t since, const Sight& sight, Outbox& out) {
    const bool is_new = since == 0;
    const int flags = (is_new ? is_new_entity : 0) | (is_new || tracked.head_changed > since ? has_head : 0) |
                      (is_new || tracked.pose_changed > since ? has_pose : 0);
    if (flags == 0 && tracked.changed <= since) return;
    Packer record{.names = &names_};
    record.number(tracked.entity.value).byte(flags | (tracked.is_moving ? 0 : is_at_rest));
    if ((flags & has_head) != 0) record.text(tracked.name).number(tracked.parent.value).plain(tracked.scale);
    if ((flags & has_pose) != 0) {
        // In degrees, so that they read as the game wrote them.
        const auto* transform = scene_.get<scene::Transform>(tracked.entity);
        record.number(tracker_.step()).plain(tracked.motion.position);
        record.plain(transform != nullptr ? transform->rotation.degrees() : Vec3());
        record.byte(tracked.motion.stance << 1 | (tracked.motion.cut ? 1 : 0));
    }
    for (const auto& [index, part] : tracked.parts) {
        const Kind& kind = kinds_[index];
        if (!is_for(kind, tracked, sight)) continue;
        if (part.removed != 0) {
            if (!is_new && part.removed > since) record.text(kind.pool.name).plain(PartChange::removed);
            continue;
        }
        const bool is_added = part.added > since;
        Value::Table fields;
        for (std::size_t i = 0; i < part.fields.size(); ++i)
            if (is_added ? !kind.usual[i] || part.fields[i].value != *kind.usual[i] : part.fields[i].changed > since)
                fields.emplace_back(kind.fields[i]->name, part.fields[i].value);
        if (is_added || !fields.empty())
            record.text(kind.pool.name)
                .plain(is_added ? PartChange::added : PartChange::changed)
                .value(std::move(fields));
    }
    record.text("");
    if (record.bytes.size() + full_batch_bytes < net::max_message_bytes)
        out.add(Record::entity, record);
    else
        complaints_.make(Error({.cause = fmt::format("entity {} is too large to send", tracked.entity.value)}));
}

void EntityFeed::tell(View& view, const Sight& sight, bool is_urgent, Outbox& out) {
    const std::vector<Tracked*> seen = tracker_.seen_by(sight, [&](EntityId entity) {
        return std::ranges::binary_search(view.known, entity, {}, &View::Known::entity);
    });
    std::vector<View::Known> known;
    known.reserve(seen.size());
    std::vector<std::pair<int, const Tracked*>> fresh;
    std::vector<const Tracked*> changed;
    auto old = view.known.begin();
    for (Tracked* tracked : seen) {
        for (; old != view.known.end() && old->entity.value < tracked->entity.value; ++old)
            view.gone.push_back(old->entity);
        const bool has_id = old != view.known.end() && old->entity.value == tracked->entity.value;
        describe(*tracked, is_urgent);
        if (has_id && old->born == tracked->born) {
            known.push_back(*old);
            changed.push_back(tracked);
        } else {
            known.push_back({tracked->entity, tracked->born});
            int depth = 0;
            for (const Tracked* above = tracked; above != nullptr; above = tracker_.find(above->parent)) ++depth;
            fresh.emplace_back(depth, tracked);
        }
        if (has_id) ++old;
    }
    for (; old != view.known.end(); ++old) view.gone.push_back(old->entity);
    view.known = std::move(known);

    std::ranges::stable_sort(fresh, {}, [](const auto& entry) { return entry.first; });
    for (const auto& [depth, tracked] : fresh) {
        tell_of(*tracked, 0, sight, out);
        tell_calls(*tracked, 0, out);
    }
    for (const Tracked* tracked : changed) {
        tell_of(*tracked, view.told, sight, out);
        tell_calls(*tracked, view.told, out);
    }
    view.told = tracker_.clock();
}

void EntityFeed::tell_gone(View& view, Outbox& out) {
    for (const EntityId entity : std::exchange(view.gone, {})) out.add(Record::gone, Packer().number(entity.value));
}

void EntityFeed::tell_motion(View& view, const Sight& sight, EntityId predicted, Packer first, Outbox& out) {
    struct Moving {
        View::Known* known;
        const Tracked* tracked;
        double distance;
    };
    std::vector<Moving> moving;
    for (View::Known& known : view.known)
        if (const Tracked* tracked = tracker_.find(known.entity); tracked->is_moving && known.entity != predicted)
            moving.push_back({&known, tracked, glm::distance(tracked->position(), sight.centre)});
    const bool is_exact = sight.is_local || moving.size() * exact_motion_record_bytes <= usual_motion_bytes;
    const std::size_t room =
        std::clamp((moving.size() + 1) / 2, usual_motion_bytes / usual_motion_record_bytes, max_motions_in_snapshot);
    if (!sight.is_local && moving.size() > room) {
        // Those that have waited longest, and then the nearest.
        std::ranges::nth_element(
            moving, moving.begin() + static_cast<std::ptrdiff_t>(room), [](const Moving& a, const Moving& b) {
                return a.known->sent_step != b.known->sent_step ? a.known->sent_step < b.known->sent_step
                                                                : a.distance < b.distance;
            });
        moving.resize(room);
        std::ranges::sort(moving, [](const Moving& a, const Moving& b) { return a.known < b.known; });
    }

    const IVec3 origin = glm::floor(sight.centre);
    Packer snapshot = std::move(first);
    if (!moving.empty()) snapshot.place(origin);
    EntityId previous;
    for (const auto& [known, tracked, distance] : moving) {
        if (snapshot.bytes.size() + 2 * exact_motion_record_bytes > net::max_datagram_bytes) {
            out.send_snapshot(std::exchange(snapshot, {}));
            snapshot.number(tracker_.step()).byte(0).place(origin);
            previous = {};
        }
        pack_motion(snapshot, tracked->motion, std::exchange(previous, known->entity), origin,
                    is_exact                   ? Fineness::exact
                    : tracked->gait != nullptr ? Fineness::character
                                               : Fineness::coarse);
        known->sent_step = tracker_.step();
    }
    out.send_snapshot(snapshot);
}

}  // namespace chamfer::sim::together
