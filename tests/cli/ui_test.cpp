#include "support/desktop.hpp"

namespace chamfer::test {

TEST(Interface, PassesItsTestsInLua) {
    const Outcome tested = chamfer({"test", source_path("tests/games/ui")});
    EXPECT_EQ(tested.status, 0) << tested.out << tested.err;
}

TEST(Interface, TheManualsFirstPanelIsFilledInByATest) {
    const std::string page = must(read_text(source_path("docs/ui.md")));
    const std::size_t start = page.find("local name, volume");
    const Scratch game;
    game.write("main.lua", page.substr(start, page.find("```", start) - start));
    game.write("tests/create.lua",
               R"(assert(test.find("Create").disabled) test.fill("Name", "Ada") test.click("Create"))");
    EXPECT_CONTAINS(chamfer({"test", game.path()}).out, "Ada\nok");
}

TEST(Interface, APlayerTypesCopiesAndPastesInAWindowAndTheRunReplaysHeadless) {
    SKIP_WITHOUT_DESKTOP();
    const Scratch folder;
    folder.write("game/game.json", R"({"title": "form", "size": [320, 120]})");
    folder.write("game/main.lua", R"(
        local text, was_typing = "", false
        function game.update() if input.pressed("jump") then print("jumped") end end
        function game.draw()
            local entered
            ui.panel({ width = "fill" }, function() text, entered = ui.field("", text) end)
            if entered then print(text) game.quit() end
            if ui.typing() and not was_typing then print("typing") end
            was_typing = ui.typing()
        end)");
    const Desktop desktop({640, 400});
    Process run = start_chamfer({"run", folder / "game", "--record", folder / "run.replay"}, folder.path(),
                                {desktop.display_setting()});
    const std::string window = desktop.focus("^form$");
    ASSERT_TRUE(eventually([&] {
        desktop.xdotool({"mousemove", "--window", window, "160", "60", "click", "1"});
        return run.out().contains("typing");
    })) << run.err();
    desktop.xdotool({"type", "was it"});
    desktop.xdotool({"key", "BackSpace", "Home", "ctrl+shift+Right", "ctrl+x", "sleep", "1"});
    desktop.xdotool({"key", "End", "space", "ctrl+v", "Return"});
    const Outcome played = run.wait();
    EXPECT_EQ(played.out, "typing\n i was\n") << played.err;
    EXPECT_CONTAINS(must(read_text(folder / "run.replay")), R"("pasted":"was")");

    const Outcome replayed = chamfer({"run", folder / "game", "--headless", "--replay", folder / "run.replay"});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.out, played.out);
}

}  // namespace chamfer::test
