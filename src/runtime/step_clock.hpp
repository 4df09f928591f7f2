#pragma once

#include <chrono>
#include <optional>

#include "script/host.hpp"

namespace chamfer::runtime {

/// Turns the time that passes into fixed steps. While frames keep pace with the display it counts refreshes, since
/// the times at which frames begin waver and no display is at exactly 60 Hz.
class StepClock {
public:
    /// Call it once a frame, with the display's rate in hertz, or 0 if that is not known.
    void tick(int refresh_rate);
    /// The same for a frame that took this long.
    void advance(double seconds, int refresh_rate);

    [[nodiscard]] bool is_step_due() const { return owed_ >= 1; }
    void take_step() { owed_ -= 1; }
    /// How far the picture is from the previous step to the latest.
    [[nodiscard]] float blend() const;
    /// The share of this refresh that passed before the latest step. Nothing if steps never fall within a refresh.
    [[nodiscard]] std::optional<float> share_before_step() const;

    /// Sleeps until this share of a step has passed since `tick`.
    void rest(double steps) const;
    /// Brings the frame rate and load up to date. Call it when the frame's work is done.
    void measure(script::Status& status) const;

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point ticked_ = Clock::now();
    double frame_seconds_ = step_seconds;
    double owed_ = 0;
    double uncounted_ = 0;        ///< Refreshes that have passed and are not in `owed_`; mostly less than a half.
    double misfit_ = 0;           ///< How far recent frames were from whole refreshes.
    double steps_a_refresh_ = 0;  ///< 0 while refreshes are not counted.
    int refreshes_a_step_ = 0;    ///< 0 unless it is a whole number.
};

}  // namespace chamfer::runtime
