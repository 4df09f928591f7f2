#include "gpu/pipeline_cache.hpp"

#include <cstring>

#include "core/hash.hpp"
#include "core/system.hpp"

// The file is a checksum and then the driver's bytes. Drivers check their own version in them, but trust the rest.
namespace chamfer::gpu {
namespace {

/// Edited shaders leave their old pipelines behind, so a file past this size is started afresh.
constexpr std::size_t max_cache_bytes = 64 << 20;

std::uint64_t checksum_of(std::span<const std::uint8_t> file) {
    return hash_text(std::string_view(reinterpret_cast<const char*>(file.data()), file.size()).substr(8));
}

}  // namespace

PipelineCache::PipelineCache(Context& context)
    : device_(context.device),
      path_(user_cache_folder() /
            fmt::format("pipelines-{:x}-{:x}", context.properties.vendorID, context.properties.deviceID)) {
    const Bytes file = read_bytes(path_, max_cache_bytes).value_or(Bytes());
    VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    std::uint64_t claimed = 0;
    if (file.size() > sizeof(claimed)) std::memcpy(&claimed, file.data(), sizeof(claimed));
    if (claimed != 0 && claimed == checksum_of(file)) {
        stored_ = claimed;
        info.initialDataSize = file.size() - sizeof(claimed);
        info.pInitialData = file.data() + sizeof(claimed);
    }
    context.check(vkCreatePipelineCache(device_, &info, nullptr, &handle_));
}

PipelineCache::~PipelineCache() {
    if (handle_ == VK_NULL_HANDLE) return;
    std::size_t size = 0;
    vkGetPipelineCacheData(device_, handle_, &size, nullptr);
    Bytes file(sizeof(stored_) + size);
    if (vkGetPipelineCacheData(device_, handle_, &size, file.data() + sizeof(stored_)) == VK_SUCCESS) {
        file.resize(sizeof(stored_) + size);
        const std::uint64_t checksum = checksum_of(file);
        std::memcpy(file.data(), &checksum, sizeof(checksum));
        // Without the file the next start is slower, and that is all.
        if (checksum != stored_) std::ignore = write_file(path_, file);
    }
    vkDestroyPipelineCache(device_, handle_, nullptr);
}

}  // namespace chamfer::gpu
