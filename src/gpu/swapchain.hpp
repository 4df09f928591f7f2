#pragma once

#include "gpu/device.hpp"

namespace chamfer::gpu {

/// The window's images. It remakes them whenever the window has changed.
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

private:
    void create(IVec2 window);
    void destroy();
    std::optional<std::uint32_t> acquire(IVec2 window);
    void record_copy(const Image& picture, const Layout& layout, VkImage to);

    Device& device_;
    bool vsync_;
    VkSwapchainKHR chain_ = VK_NULL_HANDLE;
    IVec2 window_{0}, extent_{0};
    bool stale_ = false;
    std::vector<VkImage> images_;
    std::vector<VkSemaphore> drawn_;         ///< One for each image.
    std::array<VkSemaphore, 2> acquired_{};  ///< One for each frame in flight.
    std::size_t frame_ = 0;
};

}  // namespace chamfer::gpu
