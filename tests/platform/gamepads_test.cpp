#include "platform/gamepads.hpp"

#include <SDL2/SDL.h>

#include "input/actions.hpp"
#include "support/expect.hpp"

namespace {
SDL_GameControllerType posing_as = SDL_CONTROLLER_TYPE_VIRTUAL;
}  // namespace

// In place of SDL's, which calls every virtual pad virtual, whoever it claims made it.
SDL_GameControllerType SDL_GameControllerGetType(SDL_GameController* /*gamecontroller*/) {
    return posing_as;
}

namespace chamfer::test {

TEST(Gamepads, OnePluggedInWhilePlayingFeedsTheActionsUntilItIsPulledOut) {
    platform::Gamepads gamepads;
    input::Actions actions;
    const auto step = [&] {
        input::Snapshot snapshot = actions.snapshot().carried_over();
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) gamepads.handle(event, snapshot);
        actions.advance(snapshot);
    };
    step();
    const int others = actions.snapshot().pads;

    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    ASSERT_GE(device, 0) << SDL_GetError();
    step();
    EXPECT_EQ(actions.snapshot().pads, others + 1);

    SDL_Joystick* stick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, -32768);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_RIGHTY, 3000);
    step();
    EXPECT_TRUE(must(actions.pressed("jump")));
    EXPECT_EQ(must(actions.value("move_x")), -1);
    EXPECT_EQ(must(actions.value("look_y")), 0);

    SDL_JoystickDetachVirtual(device);
    step();
    EXPECT_EQ(actions.snapshot().pads, others);
    EXPECT_TRUE(must(actions.released("jump")));
    EXPECT_EQ(must(actions.value("move_x")), 0);
}

TEST(Gamepads, AreLabelledAsTheirMakersLabelThem) {
    platform::Gamepads gamepads;
    for (const auto& [type, label] : {std::pair(SDL_CONTROLLER_TYPE_PS5, "Create"),
                                      {SDL_CONTROLLER_TYPE_PS4, "Share"},
                                      {SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO, "-"},
                                      {SDL_CONTROLLER_TYPE_XBOXONE, "View"},
                                      {SDL_CONTROLLER_TYPE_UNKNOWN, "Back"}}) {
        posing_as = type;
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
        input::Snapshot snapshot;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) gamepads.handle(event, snapshot);
        input::Actions actions;
        actions.advance(snapshot);
        EXPECT_EQ(must(actions.label(fmt::format("pad{}_back", snapshot.pads))), label);
        SDL_JoystickDetachVirtual(device);
    }
}

TEST(Keys, AreNamedByTheirUsageNumbers) {
    EXPECT_EQ(input::key_name(SDL_SCANCODE_W), "w");
    EXPECT_EQ(input::key_name(SDL_SCANCODE_SLASH), "slash");
    EXPECT_EQ(input::key_name(SDL_SCANCODE_UP), "up");
    EXPECT_EQ(input::key_name(SDL_SCANCODE_KP_PERIOD), "keypad_period");
    EXPECT_EQ(input::key_name(SDL_SCANCODE_RSHIFT), "right_shift");
}

}  // namespace chamfer::test
