#include "platform/gamepads.hpp"

#include <SDL2/SDL.h>

#include <algorithm>

#include "core/log.hpp"

namespace chamfer::platform {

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
