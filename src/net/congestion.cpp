#include "net/congestion.hpp"

#include <algorithm>
#include <cmath>

namespace chamfer::net {

void Congestion::note_round_trip(double seconds) {
    const bool is_first = least_round_trip_ == unknown;
    variation_ = is_first ? seconds / 4 : std::lerp(variation_, std::abs(seconds - round_trip_), 0.25);
    round_trip_ = is_first ? seconds : std::lerp(round_trip_, seconds, 0.125);
    least_round_trip_ = std::min(least_round_trip_, seconds);
    round_.least_round_trip = std::min(round_.least_round_trip, seconds);
}

void Congestion::note_fate(double sent_at, bool has_arrived, double now) {
    ++(has_arrived ? round_.arrived : round_.lost);
    if (has_arrived && is_starting_ && round_.was_held_back) window_ = std::min(window_ + 1, most_window);
    if (sent_at > round_.began && round_.arrived + round_.lost >= least_window) end_round(now);
}

void Congestion::end_round(double now) {
    const double share = static_cast<double>(round_.arrived) / (round_.arrived + round_.lost);
    const bool has_queue =
        round_.least_round_trip != unknown && round_.least_round_trip > least_round_trip_ * 1.25 + 0.025;
    // A delay that stays when we send next to nothing is the path's own.
    if (has_queue && window_ == least_window) least_round_trip_ = round_.least_round_trip;
    if (has_queue || share < 0.75) is_starting_ = false;

    if (has_queue)
        window_ *= 0.7;
    else if (!is_starting_ && (round_.was_held_back || share < 0.75))
        window_ = window_ * std::max(share, 0.4) * 1.2 + 2;
    window_ = std::clamp(window_, least_window, most_window);
    round_ = {.began = now};
}

bool Congestion::take_turn(std::size_t in_flight, double now) {
    constexpr double most_at_once = 32;
    const double a_second = window_ / std::max(round_trip_, 0.001) * (is_starting_ ? 2 : 1.25);
    turns_ = std::min(turns_ + (now - paced_at_) * a_second, most_at_once);
    paced_at_ = now;
    if (static_cast<double>(in_flight) >= window_ || turns_ < 1) {
        round_.was_held_back = true;
        return false;
    }
    turns_ -= 1;
    return true;
}

}  // namespace chamfer::net
