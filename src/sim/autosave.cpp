#include "sim/autosave.hpp"

#include "core/math.hpp"

namespace chamfer::sim {
namespace {

constexpr int autosave_steps = 30 * steps_per_second;
/// A save that falls due within so many steps of the last may find the disk busy, and is followed up after so many.
constexpr int crowded_steps = 10 * steps_per_second, follow_up_steps = steps_per_second / 2;

}  // namespace

bool Autosave::world_is_ahead() const {
    return file_.saves_begun() == world_saves_ ? world_was_ahead_ : !own_saves_.has_written;
}

Result<> Autosave::end_step(std::int64_t frame) {
    world_was_ahead_ = world_is_ahead();
    world_saves_ = file_.saves_begun();
    bool is_due = std::exchange(own_saves_.has_written, false) || (frame > 0 && frame % autosave_steps == 0);
    is_due |= std::exchange(own_saves_.asks_for_world, false);
    // Each try runs Lua, so when they are made must not depend on how the last one went.
    const bool follows_up = follow_up_at_ == frame;
    const Result<bool> begun =
        is_due || follows_up ? file_.save_in_background(follows_up && was_put_off_) : !was_put_off_;
    was_put_off_ = !begun.value_or(true);
    if (follows_up) follow_up_at_.reset();
    if (is_due && last_due_at_ && frame - *last_due_at_ < crowded_steps && !follow_up_at_)
        follow_up_at_ = frame + follow_up_steps;
    if (is_due) last_due_at_ = frame;
    // What the game has just written may be only its options.
    world_was_ahead_ |= std::exchange(world_saves_, file_.saves_begun()) != file_.saves_begun();
    return begun.transform([](bool) {});
}

bool Autosave::must_catch_up(bool game_saves_on_close) const {
    return is_behind() || (game_saves_on_close ? world_is_ahead() : !own_saves_.has_used);
}

}  // namespace chamfer::sim
