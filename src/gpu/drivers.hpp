#pragma once

// Vulkan's loader finds the system's drivers and layers, but has to be told of ours.
namespace chamfer::gpu {

/// Call it before anything loads Vulkan, which opening a window does too.
void offer_bundled_driver();
void offer_bundled_layers();

}  // namespace chamfer::gpu
