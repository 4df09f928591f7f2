#include "gpu/swapchain.hpp"

#include "core/log.hpp"
#include "gpu/context.hpp"

namespace chamfer::gpu {
namespace {

/// Pictures hold display values already, so the window must not encode them again.
VkSurfaceFormatKHR choose_format(const Context& context) {
    const auto formats =
        enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, context.physical, context.surface);
    for (const VkSurfaceFormatKHR& format : formats)
        if (format.format == VK_FORMAT_B8G8R8A8_UNORM || format.format == rgba8) return format;
    return formats.empty() ? VkSurfaceFormatKHR{} : formats.front();
}

VkPresentModeKHR choose_mode(const Context& context, bool vsync) {
    const auto modes =
        enumerate<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, context.physical, context.surface);
    for (const VkPresentModeKHR mode : {VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_IMMEDIATE_KHR})
        if (!vsync && std::ranges::contains(modes, mode)) return mode;
    return VK_PRESENT_MODE_FIFO_KHR;
}

VkSemaphore make_semaphore(Context& context) {
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore = VK_NULL_HANDLE;
    context.check(vkCreateSemaphore(context.device, &info, nullptr, &semaphore));
    return semaphore;
}

}  // namespace

Swapchain::~Swapchain() {
    destroy();
}

void Swapchain::destroy() {
    if (chain_ == VK_NULL_HANDLE) return;
    VkDevice device = device_.context_->device;
    vkDeviceWaitIdle(device);
    vkDestroySwapchainKHR(device, std::exchange(chain_, {}), nullptr);
    for (VkSemaphore semaphore : std::exchange(drawn_, {})) vkDestroySemaphore(device, semaphore, nullptr);
    for (VkSemaphore semaphore : std::exchange(acquired_, {})) vkDestroySemaphore(device, semaphore, nullptr);
}

bool Swapchain::works(VkResult result) {
    using namespace std::chrono_literals;
    stale_ |= result < 0 || result == VK_SUBOPTIMAL_KHR;
    if (result >= 0) return true;
    if (result == VK_ERROR_DEVICE_LOST) return device_.context_->check(result);
    const Clock::time_point now = Clock::now();
    if (std::exchange(trouble_, result) == VK_SUCCESS) warn_at_ = now + 2s;
    if (result != VK_ERROR_OUT_OF_DATE_KHR) next_try_ = now + 50ms;
    if (now >= warn_at_) {
        log::warning("the window takes no pictures just now (Vulkan error {}); still trying", static_cast<int>(result));
        warn_at_ = Clock::time_point::max();
    }
    return false;
}

void Swapchain::create(IVec2 window) {
    destroy();
    Context& context = *device_.context_;
    if (trouble_ == VK_ERROR_SURFACE_LOST_KHR && !works(context.renew_surface() ? VK_SUCCESS : trouble_)) return;
    VkSurfaceCapabilitiesKHR offer{};
    if (!works(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(context.physical, context.surface, &offer))) return;
    const VkExtent2D extent{
        std::clamp<std::uint32_t>(window.x, offer.minImageExtent.width, offer.maxImageExtent.width),
        std::clamp<std::uint32_t>(window.y, offer.minImageExtent.height, offer.maxImageExtent.height)};
    if (extent.width == 0 || extent.height == 0) return;

    const VkSurfaceFormatKHR format = choose_format(context);
    if (!works(format.format == VK_FORMAT_UNDEFINED ? VK_ERROR_SURFACE_LOST_KHR : VK_SUCCESS)) return;
    const VkCompositeAlphaFlagsKHR alphas = offer.supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = context.surface,
        .minImageCount =
            std::max(offer.minImageCount, offer.maxImageCount == 0 ? 3 : std::min(offer.maxImageCount, 3u)),
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = offer.currentTransform,
        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & -alphas),  // Opaque, where it is offered.
        .presentMode = choose_mode(context, vsync_),
        .clipped = VK_TRUE};
    VkSwapchainKHR made = VK_NULL_HANDLE;
    if (!works(vkCreateSwapchainKHR(context.device, &info, nullptr, &made))) return;
    chain_ = made;
    images_ = enumerate<VkImage>(vkGetSwapchainImagesKHR, context.device, chain_);
    drawn_.resize(images_.size());
    for (VkSemaphore& semaphore : drawn_) semaphore = make_semaphore(context);
    for (VkSemaphore& semaphore : acquired_) semaphore = make_semaphore(context);
    window_ = window;
    extent_ = IVec2(extent.width, extent.height);
    stale_ = false;
}

std::optional<std::uint32_t> Swapchain::acquire(IVec2 window) {
    Context& context = *device_.context_;
    if (window.x <= 0 || window.y <= 0 || context.failed() || Clock::now() < next_try_) return {};
    if (chain_ == VK_NULL_HANDLE || stale_ || window != window_) create(window);
    if (chain_ == VK_NULL_HANDLE || context.failed()) return {};
    // A hidden window may never give an image back; the game goes on without.
    constexpr std::uint64_t patience_ns = 250'000'000;
    std::uint32_t index = 0;
    const VkResult result = vkAcquireNextImageKHR(context.device, chain_, patience_ns,
                                                  acquired_[frame_ % acquired_.size()], VK_NULL_HANDLE, &index);
    if (works(result) && result != VK_TIMEOUT && result != VK_NOT_READY) return index;
    return {};
}

void Swapchain::record_copy(const Image& picture, const Layout& layout, VkImage to) {
    VkCommandBuffer commands = device_.commands().buffer_;
    // While a window is being resized, its images can differ from the size that it reported.
    const IVec2 low = glm::clamp(layout.origin * extent_ / layout.window, IVec2(0), extent_ - 1);
    const IVec2 high = glm::clamp((layout.origin + layout.size) * extent_ / layout.window, low + 1, extent_);
    const VkImageSubresourceRange range = whole(picture);
    change_layout(commands, to, range, VK_IMAGE_LAYOUT_UNDEFINED, copy_destination);
    if (high - low != extent_) {
        const VkClearColorValue black{.float32 = {0, 0, 0, 1}};
        vkCmdClearColorImage(commands, to, copy_destination, &black, 1, &range);
        full_barrier(commands);
    }
    const VkImageBlit blit{.srcSubresource = level_of(picture, 0),
                           .srcOffsets = {{}, {picture.size().x, picture.size().y, 1}},
                           .dstSubresource = level_of(picture, 0),
                           .dstOffsets = {{low.x, low.y, 0}, {high.x, high.y, 1}}};
    change_layout(commands, picture, resting, copy_source);
    vkCmdBlitImage(commands, picture.handle(), copy_source, to, copy_destination, 1, &blit, layout.filter);
    change_layout(commands, picture, copy_source, resting);
    change_layout(commands, to, range, copy_destination, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

Result<> Swapchain::present(const Image& picture, const Layout& layout) {
    const std::optional<std::uint32_t> index = acquire(layout.window);
    if (!index) return device_.submit();
    record_copy(picture, layout, images_[*index]);
    TRY(device_.submit(acquired_[frame_++ % acquired_.size()], drawn_[*index]));

    Context& context = *device_.context_;
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &drawn_[*index],
                                .swapchainCount = 1,
                                .pSwapchains = &chain_,
                                .pImageIndices = &*index};
    if (works(vkQueuePresentKHR(context.queue, &info))) trouble_ = VK_SUCCESS;
    return context.status();
}

}  // namespace chamfer::gpu
