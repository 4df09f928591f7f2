#include "gpu/resources.hpp"

#include <vma/vk_mem_alloc.h>

#include <cstring>

#include "gpu/context.hpp"

namespace chamfer::gpu {
namespace {

VmaAllocationCreateInfo allocation_for(Memory memory) {
    if (memory == Memory::device) return {.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    const VmaAllocationCreateFlags access = memory == Memory::to_device
                                                ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                                : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
    return {.flags = access | VMA_ALLOCATION_CREATE_MAPPED_BIT,
            .usage = memory == Memory::to_device ? VMA_MEMORY_USAGE_AUTO : VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
            .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
}

VkImageCreateInfo describe(const Image& image) {
    const ImageInfo& info = image.info();
    const bool volume = info.shape == Shape::volume;
    VkImageUsageFlags usage =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (info.target)
        usage |= image.is_depth() ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (info.computed) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    const glm::uvec3 extent(info.size, volume ? info.layers : 1);
    return {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
            .flags = info.target && info.format == rgba8 ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT : 0u,
            .imageType = volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
            .format = info.format,
            .extent = {extent.x, extent.y, extent.z},
            .mipLevels = static_cast<std::uint32_t>(info.levels),
            .arrayLayers = level_of(image, 0).layerCount,
            .samples = VK_SAMPLE_COUNT_1_BIT,
            .usage = usage};
}

VkImageView make_view(Context& context, const Image& image, VkFormat format, int levels) {
    constexpr std::array types{VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_3D};
    VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                               .image = image.handle(),
                               .viewType = types[static_cast<std::size_t>(image.info().shape)],
                               .format = format,
                               .subresourceRange = whole(image)};
    info.subresourceRange.levelCount = levels;
    VkImageView view = VK_NULL_HANDLE;
    context.check(vkCreateImageView(context.device, &info, nullptr, &view));
    return view;
}

void clear_to_zero(VkCommandBuffer commands, const Image& image) {
    const VkImageSubresourceRange range = whole(image);
    const VkClearValue zero{};
    change_layout(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, copy_destination);
    if (image.is_depth())
        vkCmdClearDepthStencilImage(commands, image.handle(), copy_destination, &zero.depthStencil, 1, &range);
    else
        vkCmdClearColorImage(commands, image.handle(), copy_destination, &zero.color, 1, &range);
    change_layout(commands, image, copy_destination, resting);
}

}  // namespace

Buffer::Buffer(Device& device, std::size_t size, Memory memory) : device_(&device) {
    constexpr std::size_t least = 16;
    all_.size = std::max(size, least);
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = all_.size,
                                  .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
    const VmaAllocationCreateInfo wanted = allocation_for(memory);
    VmaAllocationInfo given{};
    Context& context = *device.context_;
    context.check(vmaCreateBuffer(context.allocator, &info, &wanted, &all_.buffer, &memory_, &given));
    all_.data = static_cast<std::byte*>(given.pMappedData);
}

Buffer::Buffer(Device& device, std::span<const std::byte> contents) : Buffer(device, contents.size()) {
    upload(contents);
}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(memory_, other.memory_);
    std::swap(all_, other.all_);
    return *this;
}

Buffer::~Buffer() {
    if (all_.buffer == VK_NULL_HANDLE) return;
    device_->retire([allocator = device_->context_->allocator, buffer = all_.buffer, memory = memory_] {
        vmaDestroyBuffer(allocator, buffer, memory);
    });
}

void Buffer::upload(std::span<const std::byte> contents, std::size_t offset) {
    if (contents.empty()) return;
    const Slice staged = device_->stream_bytes(contents);
    if (device_->context_->failed()) return;
    const VkBufferCopy region{staged.offset, offset, contents.size()};
    vkCmdCopyBuffer(device_->uploads(), staged.buffer, all_.buffer, 1, &region);
}

void Buffer::copy_from(const Buffer& other) {
    if (device_->context_->failed() || other.size() == 0) return;
    VkCommandBuffer commands = device_->uploads();
    const VkBufferCopy region{.size = std::min(size(), other.size())};
    full_barrier(commands);
    vkCmdCopyBuffer(commands, other.all_.buffer, all_.buffer, 1, &region);
    full_barrier(commands);
}

int level_count(IVec2 size) {
    return std::bit_width(static_cast<unsigned>(std::max(size.x, size.y)));
}

Image::Image(Device& device, const ImageInfo& info) : device_(&device), info_(info) {
    Context& context = *device.context_;
    const VkImageCreateInfo description = describe(*this);
    const VmaAllocationCreateInfo wanted = allocation_for(Memory::device);
    if (std::cmp_greater(std::max(info.size.x, info.size.y), device.limits().maxImageDimension2D))
        context.check(VK_ERROR_OUT_OF_DEVICE_MEMORY);
    if (context.failed() || !context.check(vmaCreateImage(context.allocator, &description, &wanted, &handles_.image,
                                                          &handles_.memory, nullptr)))
        return;

    handles_.view = make_view(context, *this, info.format, info.levels);
    if (!info.target) {
        change_layout(device.uploads(), *this, VK_IMAGE_LAYOUT_UNDEFINED, resting);
        return;
    }
    handles_.attachment = make_view(context, *this, info.format, 1);
    if (info.format == rgba8) handles_.srgb_view = make_view(context, *this, rgba8_srgb, info.levels);
    clear_to_zero(device.uploads(), *this);
}

Image& Image::operator=(Image&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(info_, other.info_);
    std::swap(handles_, other.handles_);
    return *this;
}

Image::~Image() {
    if (!*this) return;
    device_->retire([context = device_->context_.get(), handles = handles_] {
        for (VkImageView view : {handles.view, handles.attachment, handles.srgb_view})
            vkDestroyImageView(context->device, view, nullptr);
        vmaDestroyImage(context->allocator, handles.image, handles.memory);
    });
}

void Image::upload(std::span<const std::byte> texels, int level) {
    const Slice staged = device_->stream_bytes(texels);
    if (device_->context_->failed()) return;
    const glm::uvec3 extent(glm::max(info_.size >> level, 1), info_.shape == Shape::volume ? info_.layers : 1);
    const VkBufferImageCopy region{.bufferOffset = staged.offset,
                                   .imageSubresource = level_of(*this, level),
                                   .imageExtent = {extent.x, extent.y, extent.z}};
    VkCommandBuffer commands = device_->uploads();
    change_layout(commands, *this, resting, copy_destination);
    vkCmdCopyBufferToImage(commands, staged.buffer, handles_.image, copy_destination, 1, &region);
    change_layout(commands, *this, copy_destination, resting);
}

void Image::upload_with_mipmaps(std::span<const std::byte> texels) {
    upload(texels);
    if (!device_->context_->failed()) record_mipmaps(device_->uploads(), *this);
}

}  // namespace chamfer::gpu
