#include "sim/together/prediction.hpp"

namespace chamfer::sim::together {
namespace {

/// With no answer for this long, the character stands still.
constexpr std::size_t max_pending_commands = 3 * steps_per_second;
/// The share of an error that is left after a step.
constexpr double error_fading = 0.88;

}  // namespace

void Prediction::take_over(EntityId entity) {
    entity_ = entity;
    pending_.clear();
    verdict_.reset();
    teleports_.reset();
    error_ = {};
}

std::vector<Command> Prediction::latest() const {
    std::vector<Command> commands;
    for (std::size_t i = pending_.size() - std::min(pending_.size(), max_commands_in_datagram); i < pending_.size();
         ++i)
        commands.push_back(pending_[i].command);
    return commands;
}

void Prediction::take(Unpacker& in, std::uint8_t flags, std::uint64_t batches) {
    const std::uint64_t obeyed = in.number();
    while (!pending_.empty() && pending_.front().command.number <= obeyed) pending_.pop_front();
    verdict_.reset();
    is_held_ = (flags & is_paused) != 0;
    if ((flags & has_state) == 0) return;
    const EntityId entity{in.number()};
    const std::uint64_t ground_batch = in.number();
    const std::uint8_t teleports = in.byte();
    const ByteSpan state = in.block();
    if (entity == entity_ && ground_batch <= batches)
        verdict_ = Verdict{teleports, {state.begin(), state.end()}};
    else
        is_held_ = true;
}

Result<> Prediction::run(Mover& mover, Pending& pending) {
    TRY(obey(scene_, mover, entity_, pending.command, pending.seen));
    pending.command.outcome = outcome_of(scene_, mover, entity_);
    return {};
}

Result<> Prediction::reconcile(Complaints& complaints) {
    Mover* mover = movers_.predicting(entity_);
    if (mover == nullptr) take_over(entity_);
    if (!verdict_) return {};
    const Verdict verdict = *std::exchange(verdict_, std::nullopt);
    scene::Transform& transform = *scene_.get<scene::Transform>(entity_);
    const Point expected = mover->position(entity_);
    const Rotation facing = transform.rotation;
    const bool has_turned = teleports_ && facing.quat() != left_facing_;
    const Wish wish = mover->take_wish(entity_);

    Unpacker in(verdict.state);
    const Quat rotation = in.turn();
    mover->unpack_state(in, entity_);
    if (!in.is_sound())
        complaints.make(Error({.cause = "the server's state of the player's character cannot be read"}));
    transform.rotation = rotation;
    for (Pending& pending : pending_) TRY(run(*mover, pending));
    mover->give_wish(entity_, wish);
    left_facing_ = transform.rotation.quat();
    // This also keeps the angles as the game wrote them.
    if (has_turned || left_facing_ == facing.quat()) transform.rotation = facing;

    const Point wrong_by = expected - mover->position(entity_);
    const bool has_jumped = std::exchange(teleports_, verdict.teleports) != verdict.teleports;
    if (!has_jumped && wrong_by != Point()) {
        ++corrections;
        largest_correction = std::max(largest_correction, glm::length(wrong_by));
    }
    error_ += wrong_by;
    if (has_jumped || glm::length(error_) > 2 * mover->reach(entity_)) {
        error_ = {};
        transform.snap();
    }
    mover->show_at(entity_, mover->position(entity_) + error_);
    return {};
}

Result<> Prediction::drive(std::int64_t moment) {
    Mover& mover = *movers_.predicting(entity_);
    const Wish wish = mover.take_wish(entity_);
    if (!teleports_ || is_held_ || pending_.size() >= max_pending_commands) return {};
    const Rotation& rotation = scene_.get<scene::Transform>(entity_)->rotation;
    Pending& pending =
        pending_.emplace_back(Command{++last_number_, moment, wish},
                              copies_.solids_near(mover.position(entity_), mover.reach(entity_), entity_));
    if (rotation.quat() != left_facing_) pending.command.rotation = rotation.quat();
    TRY(run(mover, pending));
    left_facing_ = rotation.quat();
    error_ = glm::length(error_) < mover.reach(entity_) * 2e-5 ? Point() : error_ * error_fading;
    mover.show_at(entity_, mover.position(entity_) + error_);
    return {};
}

}  // namespace chamfer::sim::together
