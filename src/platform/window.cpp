#include "platform/window.hpp"

#include <SDL2/SDL.h>
#include <SDL2/SDL_vulkan.h>

namespace chamfer::platform {
namespace {

/// Xlib's own answer to a request that fails is to end the program. Requests do fail in sound programs: when a window
/// leaves full screen and closes, SDL asks for the place of a frame that the window manager may have destroyed by then.
void survive_failed_x_requests() {
    using Handler = int (*)(void* display, void* error);
    // It stays loaded, since it forgets the handler otherwise.
    static void* const xlib = SDL_LoadObject("libX11.so.6");
    if (xlib == nullptr) return;
    if (const auto set_handler = reinterpret_cast<Handler (*)(Handler)>(SDL_LoadFunction(xlib, "XSetErrorHandler")))
        set_handler([](void*, void*) { return 0; });
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const std::string& title, IVec2 size) {
    // Left to itself, SDL would open a window that nobody can see.
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,wayland", SDL_HINT_DEFAULT);
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    survive_failed_x_requests();  // First, since SDL passes errors on to the handler that it finds.
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return fail("there is no display to open a window on",
                    "use 'chamfer render' for a picture, or 'chamfer run --headless' to simulate");
    SDL_Window* window = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                          SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == nullptr) {
        const bool has_driver = SDL_Vulkan_LoadLibrary(nullptr) == 0;
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return has_driver ? fail("cannot open a window", "check that the display works")
                          : fail("found no Vulkan driver that can draw in a window",
                                 "install your graphics card's, or Mesa's lavapipe");
    }
    return std::unique_ptr<Window>(new Window(window));
}

Window::~Window() {
    SDL_DestroyWindow(window_);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void Window::handle_key(const SDL_Event& event, input::Snapshot& snapshot) {
    const SDL_Keysym& key = event.key.keysym;
    const bool is_down = event.type == SDL_KEYDOWN;
    if (event.key.repeat != 0) return;
    if (is_down &&
        (key.scancode == SDL_SCANCODE_F11 || (key.scancode == SDL_SCANCODE_RETURN && (key.mod & KMOD_ALT) != 0)))
        set_fullscreen(!is_fullscreen());
    else if (const std::string_view name = input::key_name(key.scancode); !name.empty())
        snapshot.set(std::string(name), is_down ? 1 : 0);
}

void Window::handle_mouse(const SDL_Event& event, input::Snapshot& snapshot) const {
    if (event.type == SDL_MOUSEMOTION) {
        IVec2 points;
        SDL_GetWindowSize(window_, &points.x, &points.y);
        snapshot.pointer = Vec2(event.motion.x, event.motion.y) * Vec2(pixel_size()) / Vec2(glm::max(points, 1));
        snapshot.motion += Vec2(event.motion.xrel, event.motion.yrel);
    } else if (event.type == SDL_MOUSEWHEEL) {
        snapshot.wheel += static_cast<float>(event.wheel.y);
        if (event.wheel.y == 0) return;
        for (const float value : {1.0f, 0.0f}) snapshot.set(event.wheel.y > 0 ? "wheel_up" : "wheel_down", value);
    } else if (event.button.button - 1U < input::mouse_buttons.size()) {
        snapshot.set(input::mouse_buttons[event.button.button - 1], event.button.state);
    }
}

void Window::poll(input::Snapshot& snapshot, const std::function<void(const SDL_Event&)>& also) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (also) also(event);
        switch (event.type) {
        case SDL_QUIT: close_requested_ = true; break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: handle_key(event, snapshot); break;
        case SDL_TEXTINPUT: snapshot.text += event.text.text; break;
        case SDL_MOUSEMOTION:
        case SDL_MOUSEWHEEL:
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: handle_mouse(event, snapshot); break;
        default: gamepads_.handle(event, snapshot);
        }
    }
}

IVec2 Window::pixel_size() const {
    IVec2 size;
    if ((SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) == 0)
        SDL_Vulkan_GetDrawableSize(window_, &size.x, &size.y);
    return size;
}

bool Window::is_fullscreen() const {
    return (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
}

void Window::set_fullscreen(bool fullscreen) {
    SDL_SetWindowFullscreen(window_, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::capture_mouse(bool captured) {
    const SDL_bool wanted = captured ? SDL_TRUE : SDL_FALSE;
    if (SDL_GetRelativeMouseMode() != wanted) SDL_SetRelativeMouseMode(wanted);
}

std::vector<const char*> Window::vulkan_extensions() const {
    unsigned count = 0;
    SDL_Vulkan_GetInstanceExtensions(window_, &count, nullptr);
    std::vector<const char*> names(count);
    SDL_Vulkan_GetInstanceExtensions(window_, &count, names.data());
    return names;
}

void* Window::create_surface(void* instance) const {
    VkSurfaceKHR surface = nullptr;
    SDL_Vulkan_CreateSurface(window_, static_cast<VkInstance>(instance), &surface);
    return surface;
}

}  // namespace chamfer::platform
