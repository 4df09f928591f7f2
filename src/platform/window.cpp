#include "platform/window.hpp"

#include <SDL2/SDL.h>
#include <SDL2/SDL_vulkan.h>

#include "core/system.hpp"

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

std::unexpected<Error> no_display() {
    return fail("there is no display to open a window on",
                "use 'chamfer render' for a picture, or 'chamfer run --headless' to simulate");
}

Result<> start_video(const std::string& system) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, system.c_str());
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    // SDL 2 turns this on as it starts, which hides Wayland's scale, and windows come out small.
    SDL_SetHintWithPriority("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0", SDL_HINT_OVERRIDE);
    survive_failed_x_requests();  // First, since SDL passes errors on to the handler that it finds.
    return SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 ? Result<>() : no_display();
}

}  // namespace

Result<std::vector<std::string>> Window::systems() {
    std::vector<std::string> found;
    if (environment_variable("WAYLAND_DISPLAY")) found.emplace_back("wayland");
    if (environment_variable("DISPLAY")) found.emplace_back("x11");
    // GNOME leaves Wayland programs to draw their own title bars, and this SDL is built without libdecor, which would.
    if (environment_variable("XDG_CURRENT_DESKTOP").value_or("").contains("GNOME")) std::ranges::reverse(found);
    for (const char* choice : {"SDL_VIDEODRIVER", "SDL_VIDEO_DRIVER"})
        if (const auto chosen = environment_variable(choice)) found = {*chosen};
    while (!found.empty() && !start_video(found.front())) found.erase(found.begin());
    if (found.empty()) return no_display();
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return found;
}

Result<std::unique_ptr<Window>> Window::open(const std::string& title, IVec2 size, const std::string& system) {
    TRY(start_video(system));
    SDL_Window* window = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                          SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == nullptr) {
        const bool has_driver = SDL_Vulkan_LoadLibrary(nullptr) == 0;
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return has_driver ? fail("cannot open a window", "check that the display works")
                          : fail("found no Vulkan driver that can draw in a window", "install your graphics card's");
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
        case SDL_KEYUP:
            handle_key(event, snapshot);
            keyboard_.handle(event, snapshot);
            break;
        case SDL_KEYMAPCHANGED:
        case SDL_TEXTINPUT:
        case SDL_TEXTEDITING:
        case SDL_TEXTEDITING_EXT: keyboard_.handle(event, snapshot); break;
        case SDL_MOUSEMOTION:
        case SDL_MOUSEWHEEL:
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: handle_mouse(event, snapshot); break;
        default: gamepads_.handle(event, snapshot);
        }
    }
    keyboard_.describe(snapshot);
}

IVec2 Window::pixel_size() const {
    IVec2 size;
    if ((SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) == 0)
        SDL_Vulkan_GetDrawableSize(window_, &size.x, &size.y);
    return size;
}

float Window::scale() const {
    IVec2 points, pixels;
    SDL_GetWindowSize(window_, &points.x, &points.y);
    SDL_Vulkan_GetDrawableSize(window_, &pixels.x, &pixels.y);
    return points.x > 0 && pixels.x > 0 ? static_cast<float>(pixels.x) / static_cast<float>(points.x) : 1;
}

int Window::refresh_rate() const {
    SDL_DisplayMode mode;
    return SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode) == 0 ? mode.refresh_rate : 0;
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

void Window::set_clipboard(const std::string& text) {
    SDL_SetClipboardText(text.c_str());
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
