#include "sim/together/entity_copy.hpp"

#include "scene/flat/body2d.hpp"
#include "scene/physics/body.hpp"
#include "scene/physics/joint.hpp"
#include "scene/physics/layered.hpp"
#include "sim/together/calls.hpp"
#include "voxel/world.hpp"

namespace chamfer::sim::together {
namespace {

/// Past its last snapshot, an entity carries on as it was going for this long.
constexpr std::int64_t longest_guess = 8 * moments_per_step;
constexpr std::size_t max_samples = 64;

}  // namespace

EntityCopy::EntityCopy(Simulation& game, Complaints& complaints)
    : game_(game), scene_(game.scene), gaits_(Gait::all_in(scene_)), complaints_(complaints) {
    scene_.destroy(*scene_.create({last_server_entity}));
}

EntityCopy::Copy* EntityCopy::find(EntityId entity) {
    const auto found = copies_.find(entity.value);
    return found != copies_.end() && scene_.exists(found->second.entity) ? &found->second : nullptr;
}

void EntityCopy::add_sample(Copy& copy, Sample sample) {
    std::deque<Sample>& samples = copy.samples;
    moving_.insert(copy.entity.value);
    if (!samples.empty() && sample.moment > samples.back().moment) {
        Sample& last = samples.back();
        if (last.is_at_rest) {
            last.moment = std::max(last.moment, sample.moment - steps_between_snapshots * moments_per_step);
        } else if (last.moment < moment_ && moment_ < sample.moment) {
            // It has been carrying on by guess, and goes on from there.
            samples.push_back(copy.shown);
            samples.back().moment = moment_;
        }
    }
    const auto next = std::ranges::lower_bound(samples, sample.moment, {}, &Sample::moment);
    if (next == samples.end() || next->moment != sample.moment)
        samples.insert(next, sample);
    else if (sample.is_at_rest)
        *next = sample;
    if (samples.size() > max_samples) samples.pop_front();
}

Result<> EntityCopy::change_part(EntityId entity, scene::ComponentPool& pool, PartChange change, const Value& fields) {
    if (change == PartChange::removed) {
        scene_.remove(entity, pool);
        return {};
    }
    const ReadOptions options{.load = game_.assets.loader()};
    const auto is_read_only = [&](const std::string& name) {
        const FieldInfo* field = pool.type.field(name);
        return field != nullptr && field->options.read_only;
    };
    if (change == PartChange::added) {
        Value::Table written = fields.table();
        std::erase_if(written, [&](const auto& entry) { return is_read_only(entry.first); });
        TRY(scene_.put(entity, pool, std::move(written), options));
    }
    void* component = scene_.find(entity, pool);
    if (component == nullptr) return {};
    if (pool.holds<scene::Body>()) static_cast<scene::Body*>(component)->is_copy = true;
    if (pool.holds<scene::Body2d>()) static_cast<scene::Body2d*>(component)->is_copy = true;
    if (pool.holds<scene::JointComponent>()) static_cast<scene::JointComponent*>(component)->is_copy = true;
    const Value before = change == PartChange::changed ? pool.type.write(component) : Value();
    Reader reader(options);
    Result<> outcome;
    for (const auto& [name, value] : fields.table()) {
        const FieldInfo* field = pool.type.field(name);
        if (field == nullptr || !outcome || (change == PartChange::added && !is_read_only(name))) continue;
        // Its own steps say how a predicted character is doing, and sooner.
        if (field->options.read_only && entity == predicted_ && pool.type.field("grounded") != nullptr) continue;
        FieldInfo writable = *field;
        writable.options.read_only = false;
        outcome = reader.read_field(writable, value, component);
    }
    if (change == PartChange::added) return outcome;
    if (outcome && pool.type.check != nullptr) outcome = pool.type.check(component);
    if (!outcome) {
        std::ignore = reader.read(pool.type, before, component);
        return outcome;
    }
    for (const auto& [name, value] : fields.table())
        if (!is_read_only(name)) TRY(scene_.announce_change(entity, pool, name));
    return {};
}

Result<> EntityCopy::take_entity(Unpacker& in) {
    const EntityId id{in.number(last_server_entity - 1)};
    const std::uint8_t flags = in.byte();
    std::string name;
    EntityId parent;
    Vec3 scale{1};
    Sample sample{.is_at_rest = (flags & is_at_rest) != 0};
    if ((flags & has_head) != 0) {
        name = in.text();
        parent = {in.number(last_server_entity - 1)};
        scale = in.bounded<Vec3>(1e6);
    }
    if ((flags & has_pose) != 0) {
        sample.moment = static_cast<std::int64_t>(in.number()) * moments_per_step;
        sample.position = in.bounded<Point>(2 * max_coordinate_m);
        sample.rotation = Rotation::from_degrees(in.bounded<Vec3>(std::numeric_limits<float>::max()));
        const std::uint8_t both = in.byte();
        sample.stance = both >> 1;
        sample.cut = (both & 1) != 0;
    }
    struct Part {
        std::string name;
        PartChange change;
        Value fields;
    };
    std::vector<Part> parts;
    for (std::string component; !(component = in.text()).empty() && in.expect(parts.size() < 256);) {
        const auto change = in.plain<PartChange>();
        parts.push_back({component, change, change == PartChange::removed ? Value() : in.value()});
        // An entity's scripts are the server's to run.
        in.expect(change <= PartChange::changed && component != "transform" &&
                  (component != "script" || parts.back().fields["source"].is_null()));
    }
    if (!in.expect(static_cast<bool>(id))) return {};

    const bool is_new = (flags & is_new_entity) != 0;
    if (is_new) {
        scene_.destroy(id);
        copies_[id.value] = {.entity = scene_.pin(TRY(scene_.create(id)))};
    }
    Copy* copy = find(id);
    if (copy == nullptr) return {};
    const EntityId entity = copy->entity;
    const bool has_new_parent = (flags & has_head) != 0 && scene_.info(entity)->parent != parent;
    if ((flags & has_head) != 0) {
        scene_.rename(entity, name);
        scene_.get<scene::Transform>(entity)->scale = scale;
        if (has_new_parent) complaints_.check(scene_.set_parent(entity, parent));
    }
    if (has_new_parent) copy->samples.clear();
    if ((flags & has_pose) != 0) {
        if (copy->samples.empty()) {
            copy->shown = sample;
            copy->shown.cut = !sample.cut;
            place(*copy, sample, {});
        }
        add_sample(*copy, sample);
    }

    std::vector<scene::ComponentPool*> added;
    for (const auto& [component, change, fields] : parts) {
        const Result<scene::ComponentPool*> pool = scene_.pool(component);
        const Result<> changed =
            pool.and_then([&](auto* found) { return change_part(entity, *found, change, fields); });
        if (!scene_.exists(entity)) return changed;
        complaints_.check(scene::about(scene_, entity, component, changed));
        if (pool && change == PartChange::added) added.push_back(*pool);
    }
    for (scene::ComponentPool* pool : added)
        complaints_.check(scene::about(scene_, entity, pool->name, scene_.announce(entity, *pool)));
    copy->extent_m = extents_.of(scene_, entity);
    copy->is_solid = is_rewound_for_walking(scene_, entity);
    return {};
}

Result<> EntityCopy::take_method(Unpacker& in) {
    const Copy* copy = find({in.number()});
    const std::string component = in.text(), method = in.text();
    const Value arguments = in.value();
    if (copy == nullptr || !in.is_sound()) return {};
    return call_method(game_.host.api, scene_, *TRY(scene_.pool(component)), method, copy->entity, arguments.list());
}

void EntityCopy::take_gone(Unpacker& in) {
    if (const auto copy = copies_.extract(in.number())) scene_.destroy(copy.mapped().entity);
}

void EntityCopy::take_motion(std::int64_t step, const Motion& motion) {
    Copy* copy = find(motion.entity);
    // A snapshot may overtake the news that an entity is there, or has another parent.
    if (copy == nullptr || motion.has_parent != static_cast<bool>(scene_.info(copy->entity)->parent)) return;
    add_sample(*copy, {step * moments_per_step, motion.position, motion.rotation, motion.stance, motion.cut});
}

std::pair<EntityCopy::Sample, Vec3> EntityCopy::sample_at(Copy& copy, std::int64_t moment) {
    std::deque<Sample>& samples = copy.samples;
    while (samples.size() > 2 && samples[1].moment < moment) samples.pop_front();
    const Sample& from = samples.front();
    if (samples.size() == 1 || moment <= from.moment) return {from, {}};
    const Sample& to = samples[1];
    if (from.cut != to.cut) return {moment < to.moment ? from : to, {}};
    if (to.is_at_rest && moment >= to.moment) return {to, {}};
    const auto span = static_cast<double>(to.moment - from.moment);
    const Point way = to.position - from.position;
    Sample between = to;
    between.is_at_rest = false;
    if (moment != to.moment) {
        const double share = static_cast<double>(std::min(moment, to.moment + longest_guess) - from.moment) / span;
        between.position = from.position + way * share;
        if (share < 1 && from.rotation.quat() != to.rotation.quat())
            between.rotation = glm::slerp(from.rotation.quat(), to.rotation.quat(), static_cast<float>(share));
    }
    const bool has_halted = moment > to.moment + longest_guess;
    return {between, has_halted ? Vec3() : Vec3(way / span * double{moments_per_step * steps_per_second})};
}

void EntityCopy::place(Copy& copy, const Sample& sample, const Vec3& velocity) {
    const EntityId entity = copy.entity;
    scene::Transform& transform = *scene_.get<scene::Transform>(entity);
    const bool is_root = !scene_.info(entity)->parent;
    const Point periods = is_root ? scene_.world.shift_toward(sample.position, transform.position) : Point();
    transform.position = glm::clamp(sample.position + periods, -max_coordinate_m, max_coordinate_m);
    transform.rotation = sample.rotation;
    if (sample.cut != copy.shown.cut && (periods == Point() || !transform.before)) transform.snap();
    complaints_.check(scene_.announce_change(entity, *scene_.pools().front(), "position"));
    for (const Gait& gait : gaits_) gait.write(scene_, entity, sample.stance, copy.shown.stance, velocity);
    if (auto* body = scene_.get<scene::Body>(entity)) body->velocity = glm::clamp(velocity, -1e6f, 1e6f);
    if (auto* body = scene_.get<scene::Body2d>(entity)) body->velocity = glm::clamp(velocity, -1e6f, 1e6f);
    copy.shown = sample;
}

void EntityCopy::show(std::int64_t moment, EntityId predicted) {
    moment_ = moment;
    predicted_ = predicted;
    std::erase_if(moving_, [&](std::uint64_t id) {
        Copy* copy = find({id});
        if (copy == nullptr || copy->samples.empty()) return true;
        if (copy->entity == predicted) return false;
        const auto [sample, velocity] = sample_at(*copy, moment);
        place(*copy, sample, velocity);
        return sample.is_at_rest && sample.moment == copy->samples.back().moment;
    });
}

std::vector<Posed> EntityCopy::solids_near(const Point& place, double reach, EntityId except) const {
    std::vector<Posed> found;
    const std::function<void(EntityId)> add_family = [&](EntityId entity) {
        const auto copy = copies_.find(entity.value);
        if (copy == copies_.end() || entity == except || !scene_.exists(copy->second.entity)) return;
        // Twice the reach, since a correction may move the character that these are kept for.
        if (copy->second.is_solid &&
            glm::distance(scene_.world_position(entity), place) <= copy->second.extent_m + 2 * reach)
            found.push_back({copy->second.entity, world_placement(scene_, entity), world_placement(scene_, entity, 0)});
        for (const EntityId child : scene_.info(entity)->children)
            if (!moving_.contains(child.value)) add_family(child);
    };
    for (const std::uint64_t id : moving_) add_family({id});
    return found;
}

}  // namespace chamfer::sim::together
