#include "scene/timers.hpp"

namespace chamfer::scene {

Timers::Id Timers::start(double steps, bool repeats, Action action) {
    Timer& timer = timers_[++last_id_];
    timer = {static_cast<double>(now_) + steps, repeats ? std::optional(steps) : std::nullopt, std::move(action)};
    schedule(last_id_, timer);
    return last_id_;
}

void Timers::schedule(Id id, Timer& timer) {
    constexpr double rounding = 1e-6;
    timer.turn = {std::max(now_ + 1, static_cast<std::int64_t>(std::ceil(timer.exact - rounding))), ++scheduled_};
    turns_[timer.turn] = id;
}

void Timers::cancel(Id timer) {
    if (const auto found = timers_.extract(timer)) turns_.erase(found.mapped().turn);
}

Result<> Timers::run_due() {
    while (!turns_.empty() && turns_.begin()->first.first <= now_) {
        const Id id = turns_.extract(turns_.begin()).mapped();
        Timer& timer = timers_.at(id);
        const Action action = timer.action;  // It may cancel itself.
        if (timer.period) {
            timer.exact += *timer.period;
            schedule(id, timer);
        } else {
            timers_.erase(id);
        }
        TRY(action());
    }
    return {};
}

Result<> TimerSystem::begin_step() {
    if (!scene_.paused) TRY(timers.run_due());
    // An update that ends a pause makes a step whose timers are still to run.
    while (!scene_.paused && timers.now() <= scene_.steps()) {
        timers.advance();
        TRY(timers.run_due());
    }
    return {};
}

}  // namespace chamfer::scene
