#include "sim/together/steering.hpp"

#include "voxel/world.hpp"

namespace chamfer::sim::together {
namespace {

constexpr std::size_t max_waiting_commands = 60;
/// A character waits this many steps for commands before it goes on without, and may then catch up as many.
constexpr double most_steps_behind = 30;
/// A player's clock may run this much fast.
constexpr double clock_tolerance = 1.005;
/// A few commands in hand hide a lost packet. More than that only add delay, and are worked off.
constexpr std::size_t commands_in_hand = 3, commands_to_hurry = 10;

}  // namespace

void Steering::take_over(EntityId entity) {
    // Its player was not told where it went.
    if (Tracked* old = tracker_.find(entity_)) old->pose_changed = tracker_.clock() + 1;
    entity_ = entity;
    claimed_.reset();
    obeyed_ = newest_;
    waiting_.clear();
    debt_ = 0;
    carrier_ = {};
    offset_ = fading_offset_ = {};
    left_at_ = scene_.world_position(entity);
    ++teleports_;
}

void Steering::take(std::span<const Command> commands) {
    for (const Command& command : commands) {
        if (command.number <= newest_) continue;
        newest_ = waiting_.emplace_back(command).number;
        if (waiting_.size() > max_waiting_commands) waiting_.pop_front();
    }
}

void Steering::begin_step() {
    credit_ = std::min(credit_ + clock_tolerance, most_steps_behind);
    if (predicted() && !scene_.paused) return;
    waiting_.clear();
    obeyed_ = newest_;
    claimed_.reset();
}

void Steering::notice_teleport(const Mover& mover) {
    const Point now = scene_.world_position(entity_);
    const Point was = std::exchange(left_at_, now);
    if (glm::distance(was + scene_.world.shift_toward(was, now), now) < 1e-6) return;
    carrier_ = {};
    offset_ = fading_offset_ = {};
    // A game that nudges it along is followed smoothly.
    if (!scene_.get<scene::Transform>(entity_)->before || glm::distance(was, now) > mover.reach(entity_) / 3)
        ++teleports_;
}

Result<> Steering::run(Mover& mover, const Command& command) {
    const std::int64_t now = tracker_.step() * moments_per_step;
    const std::int64_t before =
        std::exchange(moment_, std::clamp(command.moment, now - remembered_steps * moments_per_step, now));
    credit_ -= 1;
    const std::vector<Posed> seen = tracker_.solids_near(mover.position(entity_), mover.reach(entity_), entity_,
                                                         moment_, std::max(before, moment_ - 2 * moments_per_step));
    TRY(obey(scene_, mover, entity_, command, seen));

    const EntityId carrier = mover.ground(entity_, seen).value_or(carrier_.entity);
    has_new_carrier_ |= carrier != carrier_.entity;
    const Tracked* tracked = tracker_.find(carrier);
    carrier_ = tracked != nullptr && tracked->is_solid ? Posed{carrier, tracked->placement_at(moment_)} : Posed();
    return {};
}

void Steering::show(Mover& mover) {
    const Point feet = mover.position(entity_);
    Point ahead;
    if (carrier_.entity && scene_.exists(carrier_.entity)) {
        const physics::Placement& then = carrier_.placement;
        const physics::Placement now = world_placement(scene_, carrier_.entity);
        const bool turns = now.rotation != then.rotation && movers_.of(carrier_.entity) == nullptr;
        const Point from_it = feet - then.position;
        ahead = now.position - then.position +
                (turns ? glm::dquat(now.rotation * glm::conjugate(then.rotation)) * from_it - from_it : Point());
        if (glm::length(ahead) > 8 * mover.reach(entity_)) ahead = {};
    }
    if (std::exchange(has_new_carrier_, false)) fading_offset_ = offset_ - ahead;
    fading_offset_ = glm::length(fading_offset_) < 1e-3 ? Point() : fading_offset_ * 0.85;
    offset_ = ahead + fading_offset_;
    mover.show_at(entity_, left_at_ = feet + offset_);
}

Result<> Steering::drive() {
    Mover& mover = *movers_.predicting(entity_);
    notice_teleport(mover);
    surplus_steps_ = waiting_.size() > commands_in_hand ? surplus_steps_ + 1 : 0;
    const bool hurries = waiting_.size() > commands_to_hurry || (surplus_steps_ > 30 && surplus_steps_ % 6 == 0);
    if (waiting_.empty()) {
        debt_ = std::min(debt_ + 1, most_steps_behind);
        if (debt_ >= most_steps_behind) TRY(run(mover, {.moment = moment_ + moments_per_step}));
    }
    for (int turn = 0; turn < (hurries ? 2 : 1) && !waiting_.empty() && credit_ >= 1; ++turn) {
        const Command command = waiting_.front();
        waiting_.pop_front();
        TRY(run(mover, command));
        obeyed_ = command.number;
        claimed_ = command.outcome;
        debt_ = std::max(debt_ - (turn == 0 ? 0.25 : 1), 0.0);
    }
    show(mover);
    return {};
}

void Steering::pack(Packer& out, std::uint64_t ground_batch) {
    const Mover* mover = movers_.predicting(entity_);
    const bool is_wrong = mover != nullptr && claimed_ != outcome_of(scene_, *mover, entity_);
    out.byte((scene_.paused ? is_paused : 0) | has_obeyed | (is_wrong ? has_state : 0)).number(obeyed_);
    if (!is_wrong) return;
    notice_teleport(*mover);
    Packer state;
    state.plain(scene_.get<scene::Transform>(entity_)->rotation.quat());
    mover->pack_state(state, entity_);
    mover->pack_footing(state, entity_);
    out.number(entity_.value).number(ground_batch).byte(teleports_).block(state.bytes);
}

}  // namespace chamfer::sim::together
