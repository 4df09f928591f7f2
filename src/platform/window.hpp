#pragma once

#include <functional>
#include <memory>

#include "platform/gamepads.hpp"
#include "platform/keyboard.hpp"

struct SDL_Window;

namespace chamfer::platform {

/// A window to present Vulkan pictures in, and the devices that play in it.
class Window {
public:
    /// The window systems of this desktop, best first. With none, the error says so in one sentence.
    static Result<std::vector<std::string>> systems();
    /// `size` is in points.
    static Result<std::unique_ptr<Window>> open(const std::string& title, IVec2 size, const std::string& system);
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
    /// Pixels to a point: above 1 where the desktop enlarges its windows.
    [[nodiscard]] float scale() const;
    /// Of the display that it is on, in hertz, roughly; 0 if that is not known.
    [[nodiscard]] int refresh_rate() const;
    [[nodiscard]] bool is_fullscreen() const;

    void set_title(const std::string& title);
    void set_fullscreen(bool fullscreen);
    void capture_mouse(bool captured);
    void set_clipboard(const std::string& text);
    /// Text arrives only while this is on. While it is off, no input method takes any keys.
    void take_text(bool wanted) { keyboard_.take_text(wanted); }
    /// The pixel at which an input method shows its choices.
    void place_text(Vec2 pixel) { keyboard_.place_text(glm::clamp(pixel, Vec2(0), Vec2(pixel_size())) / scale()); }

    [[nodiscard]] std::vector<const char*> vulkan_extensions() const;
    /// Takes a VkInstance and gives a VkSurfaceKHR, or null.
    [[nodiscard]] void* create_surface(void* instance) const;
    [[nodiscard]] SDL_Window* handle() const { return window_; }

private:
    explicit Window(SDL_Window* window) : window_(window) {}
    void handle_key(const SDL_Event& event, input::Snapshot& snapshot);
    void handle_mouse(const SDL_Event& event, input::Snapshot& snapshot) const;

    SDL_Window* window_;
    Keyboard keyboard_;
    Gamepads gamepads_;
    bool close_requested_ = false;
};

}  // namespace chamfer::platform
