#include "platform/keyboard.hpp"

#include <SDL2/SDL.h>

#include "support/expect.hpp"

namespace chamfer::test {

TEST(Keyboard, ACompositionLastsUntilItBecomesTextAndALongOneIsCutBetweenCharacters) {
    platform::Keyboard keyboard;
    input::Snapshot snapshot;
    const auto take = [&](const SDL_Event& event) {
        snapshot = snapshot.carried_over();
        keyboard.handle(event, snapshot);
        keyboard.describe(snapshot);
        return std::tuple(snapshot.composition, snapshot.composition_cursor, snapshot.text);
    };
    EXPECT_EQ(take({.edit = {.type = SDL_TEXTEDITING, .text = "にほん", .start = 2}}), std::tuple("にほん", 2, ""));
    EXPECT_EQ(take({.type = SDL_USEREVENT}), std::tuple("にほん", 2, ""));
    EXPECT_EQ(take({.text = {.type = SDL_TEXTINPUT, .text = "日本"}}), std::tuple("", 0, "日本"));

    std::string flood;
    for (int i = 0; i < 400; ++i) flood += "あ";
    EXPECT_EQ(take({.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(flood.c_str()), .start = -1}}),
              std::tuple(flood.substr(0, 1023), 341, ""));
}

}  // namespace chamfer::test
