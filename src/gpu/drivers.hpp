#pragma once

#include <functional>

#include "core/error.hpp"

// Which device draws. Vulkan's loader finds the system's drivers and layers, but has to be told of ours.
namespace chamfer::gpu {

/// Calls `attempt` with the name of each device that CHAMFER_DEVICE allows, until it succeeds: discrete GPUs, other
/// GPUs, and last the software driver, which is not even loaded before its turn. It warns of those that it passed over.
Result<> try_devices(const std::function<Result<>(const std::string& name)>& attempt);

void offer_bundled_layers();

}  // namespace chamfer::gpu
