#pragma once

#include "render/renderer.hpp"
#include "sim/session.hpp"

namespace chamfer::runtime {

/// Plays a loaded session with no window, drawing every step, and reports where the time and memory went. Each frame
/// is timed until the device has finished it. The first view is loaded beforehand and timed by itself.
Result<Value> benchmark(sim::Session& session, render::Renderer& renderer, IVec2 size, std::int64_t frames);

}  // namespace chamfer::runtime
