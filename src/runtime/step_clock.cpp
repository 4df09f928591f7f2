#include "runtime/step_clock.hpp"

#include <thread>

namespace chamfer::runtime {
namespace {

using Seconds = std::chrono::duration<double>;

/// How much faster or slower a game may run for the sake of keeping time with the display.
constexpr double most_stretch = 0.02;

}  // namespace

void StepClock::tick(int refresh_rate) {
    const Clock::time_point before = std::exchange(ticked_, Clock::now());
    advance(Seconds(ticked_ - before).count(), refresh_rate);
}

void StepClock::advance(double seconds, int refresh_rate) {
    // After a stall the game slows down instead of racing to catch up.
    constexpr double most_owed = 8;
    frame_seconds_ = std::max(seconds, 1e-6);
    const double multiple = std::round(static_cast<double>(refresh_rate) / steps_per_second);
    const bool is_multiple = std::abs(refresh_rate - multiple * steps_per_second) < most_stretch * refresh_rate;
    const double rate = is_multiple ? multiple * steps_per_second : refresh_rate;
    const double refreshes = frame_seconds_ * rate;

    // Frames fit no grid where the display adapts its rate, or where presenting does not wait for it.
    misfit_ = std::lerp(misfit_, std::abs(refreshes - std::max(std::round(refreshes), 1.0)), 0.02);
    const bool counts = rate > 0 && misfit_ < 0.2;
    steps_a_refresh_ = counts ? steps_per_second / rate : 0;
    refreshes_a_step_ = counts && is_multiple ? static_cast<int>(multiple) : 0;
    if (counts) {
        uncounted_ += refreshes;
        const double whole = std::max(std::round(uncounted_), 0.0);
        uncounted_ -= whole;
        uncounted_ -= std::clamp(uncounted_ / 8, -most_stretch * refreshes, most_stretch * refreshes);
        owed_ += whole * steps_a_refresh_;
    } else {
        owed_ += frame_seconds_ * steps_per_second;
    }
    if (refreshes_a_step_ > 0) owed_ = std::round(owed_ * multiple) / multiple;
    owed_ = std::min(owed_, most_owed);
}

float StepClock::blend() const {
    // In time with the display, the refresh before each step can show the last one whole.
    return static_cast<float>(std::min(owed_ + (refreshes_a_step_ > 0 ? steps_a_refresh_ : 0), 1.0));
}

std::optional<float> StepClock::share_before_step() const {
    if (refreshes_a_step_ > 0 || steps_a_refresh_ == 0 || steps_a_refresh_ > 1) return {};
    return static_cast<float>(std::max(1 - owed_ / steps_a_refresh_, 0.0));
}

void StepClock::rest(double steps) const {
    std::this_thread::sleep_until(ticked_ + Seconds(steps / steps_per_second));
}

void StepClock::measure(script::Status& status) const {
    const auto share = static_cast<float>(std::min(1.0, frame_seconds_ * 2));
    const double load = std::min(1.0, Seconds(Clock::now() - ticked_).count() / frame_seconds_);
    status.frames_per_second = std::lerp(status.frames_per_second, static_cast<float>(1 / frame_seconds_), share);
    status.cpu_load = std::lerp(status.cpu_load, static_cast<float>(load), share);
}

}  // namespace chamfer::runtime
