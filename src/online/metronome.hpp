#pragma once

#include <thread>

#include "core/math.hpp"
#include "net/transport.hpp"
#include "sim/simulation.hpp"

namespace chamfer::online {

/// Keeps steps in time where there is no display to do so.
class Metronome {
public:
    /// Sleeps until the next step is due. After a stall it catches up a quarter of a second, and gives what it let go.
    double wait() {
        const double now = net::steady_seconds();
        const double lost = std::max(now - due_ - 0.25, 0.0);
        std::this_thread::sleep_for(std::chrono::duration<double>(due_ - now));
        due_ += lost + 1.0 / steps_per_second;
        return lost;
    }

private:
    double due_ = net::steady_seconds();
};

}  // namespace chamfer::online
