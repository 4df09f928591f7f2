#pragma once

#include "gpu/device.hpp"

namespace chamfer::render {

/// Mixes each picture with the one before, for a display whose refreshes do not line up with the game's steps.
class Afterimage {
public:
    explicit Afterimage(gpu::Device& device) : device_(device) {}

    /// `share` of the result is the picture of the last call. It lasts until the next, and is null if there
    /// is nothing to mix.
    const gpu::Image* mix(const gpu::Image& picture, float share);
    /// The next picture has none before it.
    void forget() { has_earlier_ = false; }

private:
    gpu::Device& device_;
    gpu::Image earlier_, mixed_;
    bool has_earlier_ = false;
};

}  // namespace chamfer::render
