#pragma once

#include <algorithm>
#include <atomic>

#include "gpu/device.hpp"

struct VmaAllocator_T;

// What only the files of this layer see.
namespace chamfer::gpu {

/// The Vulkan objects that last as long as the device.
struct Context {
    static Result<std::unique_ptr<Context>> create(const DeviceOptions& options);
    Context() = default;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// No swapchain may be using the old one.
    Result<> renew_surface();
    /// Remembers the first failure.
    bool check(VkResult result);
    [[nodiscard]] bool failed() const { return failure != VK_SUCCESS; }
    [[nodiscard]] Result<> status() const;

    VkInstance instance = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    decltype(DeviceOptions::make_surface) make_surface;
    VkPhysicalDevice physical = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    std::string name;
    std::uint32_t family = 0;
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;
    VmaAllocator_T* allocator = nullptr;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors = nullptr;
    std::atomic<VkResult> failure = VK_SUCCESS;  ///< The threads that compile pipelines may set it too.
};

/// The answer of one of Vulkan's count-then-fill functions.
template <class T, class Function, class... Arguments>
std::vector<T> enumerate(Function function, Arguments... arguments) {
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<T> items(count);
    function(arguments..., &count, items.data());
    items.resize(count);
    return items;
}

inline constexpr VkShaderStageFlags shader_stages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;

/// The layout in which every image waits between uses.
inline constexpr VkImageLayout resting = VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL;
inline constexpr VkImageLayout copy_source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
inline constexpr VkImageLayout copy_destination = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

VkImageSubresourceRange whole(const Image& image);
VkImageSubresourceLayers level_of(const Image& image, int level);
/// Also orders all earlier use of the image before all later use.
void change_layout(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range, VkImageLayout from,
                   VkImageLayout to);
void change_layout(VkCommandBuffer commands, const Image& image, VkImageLayout from, VkImageLayout to);
/// Orders all earlier commands before all later ones, and before the processor's reads.
void full_barrier(VkCommandBuffer commands);
void record_mipmaps(VkCommandBuffer commands, const Image& image);

struct Compiler {
    Context& context;
    VkPipelineLayout layout;
    VkPipelineCache cache;

    [[nodiscard]] VkPipeline graphics(const Pipeline& pipeline, VkFormat color, VkFormat depth) const;
    [[nodiscard]] VkPipeline compute(const Code& code, std::uint32_t features) const;
};
VkDescriptorType descriptor_type(int binding, VkPipelineBindPoint point);

}  // namespace chamfer::gpu
