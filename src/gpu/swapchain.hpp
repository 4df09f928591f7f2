#pragma once

#include <chrono>

#include "gpu/device.hpp"

namespace chamfer::gpu {

/// The window's images. It remakes them whenever the window has changed. While that fails, as it may when a window is
/// resized or its monitor unplugged, nothing is shown and it goes on trying. Only a lost device is an error.
class Swapchain {
public:
    /// The device has to have been made with a surface.
    Swapchain(Device& device, bool vsync) : device_(device), vsync_(vsync) {}
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    struct Layout {
        IVec2 window{0};
        IVec2 origin{0}, size{0};  ///< Where the picture goes; the rest is black.
        VkFilter filter = VK_FILTER_LINEAR;
    };
    /// Submits the frame, and shows the picture unless the window has no area.
    Result<> present(const Image& picture, const Layout& layout);
    /// What has kept the latest pictures from the window, or VK_SUCCESS.
    [[nodiscard]] VkResult trouble() const { return trouble_; }

private:
    using Clock = std::chrono::steady_clock;
    /// Whether a call to the window system worked. If not, the images will be remade.
    bool works(VkResult result);
    void create(IVec2 window);
    void destroy();
    std::optional<std::uint32_t> acquire(IVec2 window);
    void record_copy(const Image& picture, const Layout& layout, VkImage to);

    Device& device_;
    bool vsync_;
    VkSwapchainKHR chain_ = VK_NULL_HANDLE;
    IVec2 window_{0}, extent_{0};
    bool stale_ = false;
    VkResult trouble_ = VK_SUCCESS;
    Clock::time_point next_try_, warn_at_;
    std::vector<VkImage> images_;
    std::vector<VkSemaphore> drawn_;         ///< One for each image.
    std::array<VkSemaphore, 2> acquired_{};  ///< One for each frame in flight.
    std::size_t frame_ = 0;
};

}  // namespace chamfer::gpu
