#pragma once

#include "online/outing.hpp"

namespace chamfer::runtime {

struct PlayOptions {
    /// With no window, GPU or sound device; and as fast as it can, unless others play too.
    bool is_headless = false;
    std::optional<std::int64_t> frames;  ///< Limits the updates of a session.
    std::optional<float> render_scale;
};

/// Runs an outing's sessions to their end, in one window.
Result<> play(Jobs& jobs, online::Outing& outing, const PlayOptions& options);

}  // namespace chamfer::runtime
