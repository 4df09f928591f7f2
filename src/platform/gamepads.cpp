#include "platform/gamepads.hpp"

#include <SDL2/SDL.h>

#include <algorithm>

#include "core/log.hpp"

namespace chamfer::platform {
namespace {

input::PadKind kind_of_pad(int instance) {
    using enum input::PadKind;
    switch (SDL_GameControllerGetType(SDL_GameControllerFromInstanceID(instance))) {
    case SDL_CONTROLLER_TYPE_PS3: return ps3;
    case SDL_CONTROLLER_TYPE_PS4: return ps4;
    case SDL_CONTROLLER_TYPE_PS5: return ps5;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return nintendo;
    case SDL_CONTROLLER_TYPE_XBOXONE: return xbox_one;
    default: return xbox_360;
    }
}

}  // namespace

Gamepads::Gamepads() {
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) log::warning("gamepads will not work: {}", SDL_GetError());
}

Gamepads::~Gamepads() {
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

int Gamepads::number_of(int instance) const {
    const auto* found = std::ranges::find(instances_, instance);
    return found == instances_.end() ? 0 : static_cast<int>(found - instances_.begin()) + 1;
}

void Gamepads::plug(int device) {
    const int instance = SDL_JoystickGetDeviceInstanceID(device);
    const int pad = number_of(none);
    if (pad != 0 && number_of(instance) == 0 && SDL_GameControllerOpen(device) != nullptr)
        instances_[pad - 1] = instance;
}

void Gamepads::unplug(int pad, input::Snapshot& snapshot) {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(std::exchange(instances_[pad - 1], none)));
    for (const auto& [control, value] : std::map(snapshot.held))
        if (control.starts_with(input::pad_control(pad, ""))) snapshot.set(control, 0);
}

void Gamepads::handle(const SDL_Event& event, input::Snapshot& snapshot) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) plug(event.cdevice.which);
    // Every controller event has the device in the same place.
    const int pad = number_of(event.cdevice.which);
    if (pad != 0 && event.type == SDL_CONTROLLERDEVICEREMOVED) unplug(pad, snapshot);
    if (event.type == SDL_CONTROLLERDEVICEADDED || event.type == SDL_CONTROLLERDEVICEREMOVED)
        std::ranges::transform(instances_, snapshot.devices.pads.begin(), [](int instance) {
            return instance == none ? input::PadKind::none : kind_of_pad(instance);
        });
    if (pad != 0 && (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) &&
        event.cbutton.button < input::pad_buttons.size())
        snapshot.set(input::pad_control(pad, input::pad_buttons[event.cbutton.button]), event.cbutton.state);
    if (pad != 0 && event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis < input::pad_axes.size()) {
        const float position = std::max(-1.0f, static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX);
        const auto& [negative, positive] = input::pad_axes[event.caxis.axis];
        if (!negative.empty()) snapshot.set(input::pad_control(pad, negative), -position);
        snapshot.set(input::pad_control(pad, positive), position);
    }
    snapshot.pads = input::max_pads - static_cast<int>(std::ranges::count(instances_, none));
}

}  // namespace chamfer::platform
