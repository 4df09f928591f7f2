#include "platform/message_box.hpp"

#include <SDL2/SDL.h>

#include <csignal>
#include <string>

namespace chamfer::platform {
namespace {

/// A box grows with its text, even beyond the screen.
std::string fitted(std::string_view message) {
    constexpr int usual_width = 80, most_width = 120, most_lines = 24;
    std::string text;
    int column = 0, lines = 0;
    for (const char byte : message) {
        const bool is_first_byte = (byte & 0xc0) != 0x80;
        const bool is_break = byte == '\n' || (byte == ' ' && column >= usual_width);
        if (is_break || (is_first_byte && column >= most_width)) {
            if (++lines == most_lines) break;
            text += '\n';
            column = 0;
        }
        if (is_break) continue;
        text += byte == '\t' ? ' ' : byte;
        column += is_first_byte ? 1 : 0;
    }
    return text;
}

}  // namespace

void show_error_box(std::string_view message) {
    // Nothing is left to save, and the box would not notice a request to end.
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
    // On Wayland, SDL has no box of its own and needs zenity.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,wayland");
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Error", fitted(message).c_str(), nullptr);
}

}  // namespace chamfer::platform
