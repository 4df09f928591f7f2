#pragma once

#include <functional>
#include <memory>

#include "platform/gamepads.hpp"

struct SDL_Window;

namespace chamfer::platform {

/// A window to present Vulkan pictures in, and the devices that play in it.
class Window {
public:
    /// With no display, the error says so in one sentence.
    static Result<std::unique_ptr<Window>> open(const std::string& title, IVec2 size);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Adds what has happened since the last call to `snapshot`, with the pointer in the window's pixels.
    /// F11 and Alt+Enter switch full screen.
    void poll(input::Snapshot& snapshot, const std::function<void(const SDL_Event&)>& also = {});

    /// True once for each time that the user asked to close it.
    bool take_close_request() { return std::exchange(close_requested_, false); }
    /// Zero while it is minimised.
    [[nodiscard]] IVec2 pixel_size() const;
    [[nodiscard]] bool is_fullscreen() const;

    void set_title(const std::string& title);
    void set_fullscreen(bool fullscreen);
    void capture_mouse(bool captured);

    [[nodiscard]] std::vector<const char*> vulkan_extensions() const;
    /// Takes a VkInstance and gives a VkSurfaceKHR, or null.
    [[nodiscard]] void* create_surface(void* instance) const;
    [[nodiscard]] SDL_Window* handle() const { return window_; }

private:
    explicit Window(SDL_Window* window) : window_(window) {}
    void handle_key(const SDL_Event& event, input::Snapshot& snapshot);
    void handle_mouse(const SDL_Event& event, input::Snapshot& snapshot) const;

    SDL_Window* window_;
    Gamepads gamepads_;
    bool close_requested_ = false;
};

}  // namespace chamfer::platform
