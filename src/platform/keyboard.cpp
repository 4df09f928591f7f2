#include "platform/keyboard.hpp"

#include <SDL2/SDL.h>

namespace chamfer::platform {
namespace {

std::string read_layout() {
    return input::keyboard_layout([](int usage) -> std::string {
        const SDL_Keycode key = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(usage));
        return (key & SDLK_SCANCODE_MASK) == 0 ? SDL_GetKeyName(key) : "";
    });
}

bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

}  // namespace

Keyboard::Keyboard() : layout_(read_layout()) {
    SDL_StopTextInput();
}

void Keyboard::take_text(bool wanted) {
    if (wanted == (SDL_IsTextInputActive() == SDL_TRUE)) return;
    wanted ? SDL_StartTextInput() : SDL_StopTextInput();
    compose("", 0);
    place_.reset();
}

void Keyboard::place_text(IVec2 point) {
    const SDL_Rect place{point.x, point.y, 1, 1};
    if (std::exchange(place_, point) != point) SDL_SetTextInputRect(&place);
}

void Keyboard::compose(std::string_view text, int cursor) {
    std::size_t length = std::min(text.size(), input::max_carried_text_bytes);
    while (length > 0 && length < text.size() && !starts_character(text[length])) --length;
    composition_ = text.substr(0, length);
    const auto characters = static_cast<int>(std::ranges::count_if(composition_, starts_character));
    cursor_ = cursor < 0 ? characters : std::min(cursor, characters);
}

void Keyboard::handle(const SDL_Event& event, input::Snapshot& snapshot) {
    if (event.type == SDL_KEYMAPCHANGED) layout_ = read_layout();
    if (event.type == SDL_TEXTEDITING) compose(event.edit.text, event.edit.start);
    if (event.type == SDL_TEXTEDITING_EXT) {
        compose(event.editExt.text, event.editExt.start);
        SDL_free(event.editExt.text);
    }
    if (event.type == SDL_TEXTINPUT) {
        snapshot.text += event.text.text;
        compose("", 0);
    }
}

void Keyboard::describe(input::Snapshot& snapshot) const {
    snapshot.composition = composition_;
    snapshot.composition_cursor = cursor_;
    snapshot.devices.keys = layout_;
}

}  // namespace chamfer::platform
