#pragma once

#include <cstdint>

namespace chamfer::net {

/// How many packets may be on their way, and how fast they may leave. Loss alone is not taken for congestion, since a
/// radio loses packets at any speed: the window shrinks when a queue builds up, or more than a fifth is lost.
class Congestion {
public:
    void note_round_trip(double seconds);
    /// A packet that was sent at that time has arrived, or is lost.
    void note_fate(double sent_at, bool has_arrived, double now);
    /// Whether one more may leave now. If so, it is counted against the pace.
    bool take_turn(std::size_t in_flight, double now);

    [[nodiscard]] double round_trip() const { return round_trip_; }
    /// After this long a packet is lost, if a later one has arrived.
    [[nodiscard]] double overtaken_timeout() const { return round_trip_ * 1.125 + 2 * variation_ + 0.002; }
    /// The same, if nothing is known.
    [[nodiscard]] double silent_timeout() const { return round_trip_ + 4 * variation_ + 0.03; }

private:
    void end_round(double now);

    static constexpr double least_window = 16;
    static constexpr double most_window = 1024;
    static constexpr double unknown = 1e9;

    double round_trip_ = 0.15;
    double variation_ = 0.03;
    double least_round_trip_ = unknown;
    double window_ = 32;
    bool is_starting_ = true;
    double turns_ = 0;
    double paced_at_ = -unknown;

    struct Round {
        double began = 0;
        double least_round_trip = unknown;
        int arrived = 0;
        int lost = 0;
        bool was_held_back = false;
    } round_;
};

}  // namespace chamfer::net
