#pragma once

#include "gpu/device.hpp"

namespace chamfer::render {

/// The furthest depth in squares of a picture, by which a compute stage can tell that something is hidden.
class DepthPyramid {
public:
    explicit DepthPyramid(gpu::Device& device) : device_(device), levels_(device, 0) {}
    static void prepare(gpu::Device& device);

    /// Between passes.
    void build(const gpu::Image& depth);
    void bind() const;

private:
    gpu::Device& device_;
    gpu::Buffer levels_;
};

}  // namespace chamfer::render
