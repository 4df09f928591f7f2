#pragma once

#include "sim/session.hpp"

// The ways to run a session to its end. `frames` limits the number of updates.
namespace chamfer::runtime {

Result<> play_in_window(Jobs& jobs, sim::Session& session, std::optional<std::int64_t> frames,
                        std::optional<float> render_scale);
/// As fast as it can, with no window, GPU or sound device.
Result<> play_headless(sim::Session& session, std::optional<std::int64_t> frames);

}  // namespace chamfer::runtime
