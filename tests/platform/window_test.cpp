#include "platform/window.hpp"

#include <SDL2/SDL.h>

#include "support/desktop.hpp"

namespace chamfer::test {

// As when SDL asks about a frame that the window manager has just destroyed.
TEST(Window, ARequestThatTheXServerRefusesDoesNotEndTheProgram) {
    SKIP_WITHOUT_DESKTOP();
    const Desktop desktop({320, 200});
    const std::string setting = desktop.display_setting();
    set_environment_variable("DISPLAY", setting.substr(setting.find('=') + 1));
    set_environment_variable("VK_ADD_DRIVER_FILES", bundled_path("vulkan/icd.d/lvp_icd.x86_64.json"));
    const auto window = must(platform::Window::open("test", {64, 64}, "x11"));

    void* xlib = SDL_LoadObject("libX11.so.6");
    void* display = reinterpret_cast<void* (*)(const char*)>(SDL_LoadFunction(xlib, "XOpenDisplay"))(nullptr);
    ASSERT_NE(display, nullptr);
    const auto fetch_name =
        reinterpret_cast<int (*)(void*, unsigned long, char**)>(SDL_LoadFunction(xlib, "XFetchName"));
    constexpr unsigned long no_such_window = 0x1fffffff;
    char* name = nullptr;
    EXPECT_EQ(fetch_name(display, no_such_window, &name), 0);
    reinterpret_cast<int (*)(void*)>(SDL_LoadFunction(xlib, "XCloseDisplay"))(display);
    SDL_UnloadObject(xlib);
}

}  // namespace chamfer::test
