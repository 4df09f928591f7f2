#include "sim/autosave.hpp"

#include "core/math.hpp"

namespace chamfer::sim {
namespace {

constexpr int autosave_steps = 30 * steps_per_second;

}  // namespace

bool Autosave::world_is_ahead() const {
    return file_.saves_begun() == world_saves_ ? world_was_ahead_ : !own_saves_.has_written;
}

void Autosave::end_step(std::int64_t frame) {
    world_was_ahead_ = world_is_ahead();
    world_saves_ = file_.saves_begun();
    is_due_ |= std::exchange(own_saves_.has_written, false) || (frame > 0 && frame % autosave_steps == 0);
    if (is_due_) is_due_ = !file_.save_in_background();
    // What the game has just written may be only its options.
    world_was_ahead_ |= std::exchange(world_saves_, file_.saves_begun()) != file_.saves_begun();
}

bool Autosave::must_catch_up(bool game_saves_on_close) const {
    return is_behind() || (game_saves_on_close ? world_is_ahead() : !own_saves_.has_used);
}

}  // namespace chamfer::sim
