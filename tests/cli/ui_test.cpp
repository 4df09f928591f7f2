#include "core/system.hpp"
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

TEST(Interface, GameJsonChoosesTheFontAndTheTheme) {
    const Scratch game;
    game.write("main.lua", R"(
        local function width(text, path) return (draw.measure(text, { font = path and assets.font(path) })) end
        function game.draw()
            ui.panel(function() ui.button("Go") end)
            if game.frame > 0 then return end
            local usual = width("Größe")
            print(usual == width("Größe", "chamfer/sans.ttf"), usual == width("Größe", "chamfer/DejaVuSans.ttf"),
                width("שלום") == width("שלום", "chamfer/DejaVuSans.ttf"), ui.theme.corners)
        end)");
    const auto run = [&](std::string_view settings) {
        game.write("game.json", settings);
        return chamfer({"run", game.path(), "--headless", "--frames", "1"});
    };
    EXPECT_EQ(run("{}").out, "false\ttrue\ttrue\tround\n");
    const Outcome dressed = run(R"({"font": "chamfer/sans.ttf", "theme": "slate"})");
    EXPECT_EQ(dressed.out, "true\tfalse\ttrue\tcut\n") << dressed.err;
    game.write("main.lua", R"(
        local bold, own = { font = assets.font("chamfer/sans-bold.ttf") }, { font = assets.font("own.ttf") }
        print(ui.theme.font, ui.theme.heading_font ~= nil, draw.measure("λόγος", bold) == draw.measure("λόγος", own)))");
    must(copy_file_to(bundled_path("fonts/Ubuntu-R.ttf"), game / "own.ttf"));
    EXPECT_EQ(run(R"({"font": "own.ttf", "theme": "slate"})").out, "nil\tfalse\ttrue\n");
    EXPECT_CONTAINS(run(R"({"font": ["chamfer/sans.ttf", "own.ttf"], "theme": "slate"})").out, "\ttrue\ttrue\n");
    game.write("main.lua", R"(
        local function width(shaped) return (draw.measure("fifi AVA", { font = assets.font("own.ttf", 900, { shaped = shaped }) })) end
        print(width() == width(true), width() == width(false)))");
    EXPECT_EQ(run("{}").out, "false\ttrue\n");
    EXPECT_EQ(run(R"({"font": "chamfer/sans.ttf"})").out, "true\tfalse\n");
    EXPECT_CONTAINS(run(R"({"theme": "slat"})").err, "use one of: night, paper, slate, terminal");
    EXPECT_CONTAINS(run(R"({"font": "chamfer/serif.ttf"})").err, "no such file");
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
