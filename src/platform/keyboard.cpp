#include "platform/keyboard.hpp"

#include <SDL2/SDL.h>

#include <array>
#include <memory>

#include "core/utf8.hpp"

namespace chamfer::platform {
namespace {

std::string read_layout() {
    return input::keyboard_layout([](int usage) -> std::string {
        const SDL_Keycode key = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(usage));
        return (key & SDLK_SCANCODE_MASK) == 0 ? SDL_GetKeyName(key) : "";
    });
}

/// SDL 2 tells only what a key gives with no modifier. SDL 3, which runs beneath it, knows the whole layout.
Uint32 character_of(const SDL_Keysym& key) {
    using Lookup = Uint32 (*)(int scancode, Uint16 modifiers, bool for_key_event);
    static void* const sdl3 = SDL_LoadObject("libSDL3.so.0");
    static const auto look_up =
        reinterpret_cast<Lookup>(sdl3 != nullptr ? SDL_LoadFunction(sdl3, "SDL_GetKeyFromScancode") : nullptr);
    if (look_up == nullptr) return static_cast<Uint32>(key.sym);
    return look_up(key.scancode, static_cast<Uint16>(key.mod & (KMOD_SHIFT | KMOD_CAPS | KMOD_MODE)), false);
}

/// What a key press types by itself, with no input method or dead key.
std::string plain_text_of(const SDL_Keysym& key) {
    if ((key.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) != 0) return {};
    if (key.scancode >= SDL_SCANCODE_KP_DIVIDE && key.scancode <= SDL_SCANCODE_KP_PERIOD) {
        constexpr std::string_view keypad = "/*-+\n1234567890.";
        const bool types =
            key.scancode < SDL_SCANCODE_KP_ENTER || (key.scancode > SDL_SCANCODE_KP_ENTER && (key.mod & KMOD_NUM) != 0);
        return std::string(keypad.substr(key.scancode - SDL_SCANCODE_KP_DIVIDE, types ? 1 : 0));
    }
    const std::array<Uint32, 2> wide{character_of(key), 0};
    if (wide[0] < ' ' || wide[0] == 0x7f || wide[0] > 0x10ffff) return {};
    const std::unique_ptr<char, decltype(&SDL_free)> text(
        SDL_iconv_string("UTF-8", "UTF-32LE", reinterpret_cast<const char*>(wide.data()), sizeof(wide)), SDL_free);
    return text ? text.get() : "";
}

std::string read_language() {
    const std::unique_ptr<SDL_Locale, decltype(&SDL_free)> locale(SDL_GetPreferredLocales(), SDL_free);
    if (!locale || locale->language == nullptr) return {};
    const std::string tag =
        locale->country ? fmt::format("{}-{}", locale->language, locale->country) : locale->language;
    return characters_where(tag.substr(0, 32), [](char32_t c) { return c < 0x80; });
}

std::string read_clipboard() {
    const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
    const std::string_view whole = text ? text.get() : "";
    return characters_where(whole.substr(0, input::max_pasted_bytes), [](char32_t c) {
        return c != replacement_character && (c >= ' ' || c == '\n' || c == '\t');
    });
}

/// Shortcuts go by the letters on the keys, or by their places on a keyboard that has no Latin ones.
void add_edit(const SDL_Keysym& key, input::Snapshot& snapshot) {
    const bool is_latin = key.sym > ' ' && key.sym < 0x7f;
    const std::string name(is_latin ? std::string(1, static_cast<char>(key.sym)) : input::key_name(key.scancode));
    if ((key.mod & KMOD_ALT) != 0) return;
    std::optional<input::Edit> edit = input::edit_for(name, (key.mod & KMOD_SHIFT) != 0, (key.mod & KMOD_CTRL) != 0);
    if (!edit) return;
    edit->after = snapshot.text.size();
    if (edit->key == input::EditKey::paste) {
        // One a step, so that a step's line in a replay stays within its limit.
        if (std::ranges::contains(snapshot.edits, edit->key, &input::Edit::key)) return;
        edit->pasted = read_clipboard();
    }
    snapshot.edits.push_back(*std::move(edit));
}

bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

}  // namespace

Keyboard::Keyboard() : layout_(read_layout()), language_(read_language()) {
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
    // A game may ask for text only once a key is down, which is too late to turn it on.
    if (event.type == SDL_KEYDOWN && SDL_IsTextInputActive() == SDL_FALSE)
        snapshot.text += plain_text_of(event.key.keysym);
    if (event.type == SDL_KEYDOWN && SDL_IsTextInputActive() == SDL_TRUE && composition_.empty())
        add_edit(event.key.keysym, snapshot);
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
    snapshot.devices.language = language_;
}

}  // namespace chamfer::platform
