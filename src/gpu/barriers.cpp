#include "gpu/context.hpp"

// A frame has a few dozen of these, so each can afford to wait for everything.
namespace chamfer::gpu {
namespace {

constexpr VkPipelineStageFlags2 all_stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
constexpr VkAccessFlags2 any_access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;

VkOffset3D far_corner(const Image& image, int level) {
    const IVec2 size = glm::max(image.size() >> level, 1);
    return {size.x, size.y, 1};
}

}  // namespace

VkImageSubresourceRange whole(const Image& image) {
    return {.aspectMask = level_of(image, 0).aspectMask,
            .levelCount = VK_REMAINING_MIP_LEVELS,
            .layerCount = VK_REMAINING_ARRAY_LAYERS};
}

VkImageSubresourceLayers level_of(const Image& image, int level) {
    return {.aspectMask = image.is_depth() ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
            .mipLevel = static_cast<std::uint32_t>(level),
            .layerCount = static_cast<std::uint32_t>(image.info().shape == Shape::array ? image.info().layers : 1)};
}

void change_layout(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range, VkImageLayout from,
                   VkImageLayout to) {
    const VkImageMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                        .srcStageMask = all_stages,
                                        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                        .dstStageMask = all_stages,
                                        .dstAccessMask = any_access,
                                        .oldLayout = from,
                                        .newLayout = to,
                                        .image = image,
                                        .subresourceRange = range};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &info);
}

void change_layout(VkCommandBuffer commands, const Image& image, VkImageLayout from, VkImageLayout to) {
    change_layout(commands, image.handle(), whole(image), from, to);
}

void full_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                   .srcStageMask = all_stages,
                                   .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                   .dstStageMask = all_stages | VK_PIPELINE_STAGE_2_HOST_BIT,
                                   .dstAccessMask = any_access | VK_ACCESS_2_HOST_READ_BIT};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &info);
}

void record_mipmaps(VkCommandBuffer commands, const Image& image) {
    if (image.info().levels == 1) return;
    change_layout(commands, image, resting, copy_source);
    for (int level = 1; level < image.info().levels; ++level) {
        VkImageSubresourceRange range = whole(image);
        range.baseMipLevel = level;
        range.levelCount = 1;
        VkImageBlit halve{.srcSubresource = level_of(image, level - 1),
                          .srcOffsets = {{}, far_corner(image, level - 1)},
                          .dstSubresource = level_of(image, level),
                          .dstOffsets = {{}, far_corner(image, level)}};
        change_layout(commands, image.handle(), range, copy_source, copy_destination);
        // A layer at a time: given many at once, NVIDIA's driver fills the small levels from the wrong layers.
        halve.srcSubresource.layerCount = halve.dstSubresource.layerCount = 1;
        for (std::uint32_t layer = 0; layer < level_of(image, level).layerCount; ++layer) {
            halve.srcSubresource.baseArrayLayer = halve.dstSubresource.baseArrayLayer = layer;
            vkCmdBlitImage(commands, image.handle(), copy_source, image.handle(), copy_destination, 1, &halve,
                           VK_FILTER_LINEAR);
        }
        change_layout(commands, image.handle(), range, copy_destination, copy_source);
    }
    change_layout(commands, image, copy_source, resting);
}

}  // namespace chamfer::gpu
