#pragma once

#include "core/files.hpp"
#include "gpu/context.hpp"

namespace chamfer::gpu {

/// The driver's compiled pipelines, kept between runs in the user's cache folder.
class PipelineCache {
public:
    explicit PipelineCache(Context& context);
    PipelineCache(const PipelineCache&) = delete;
    PipelineCache& operator=(const PipelineCache&) = delete;
    ~PipelineCache();

    [[nodiscard]] VkPipelineCache handle() const { return handle_; }

private:
    VkDevice device_;
    Path path_;
    std::uint64_t stored_ = 0;  ///< The checksum of what the file holds.
    VkPipelineCache handle_ = VK_NULL_HANDLE;
};

}  // namespace chamfer::gpu
