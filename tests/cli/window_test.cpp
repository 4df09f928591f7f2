#include "support/desktop.hpp"

namespace chamfer::test {
namespace {

/// The block sample on a floor in the sky, printing what the test needs to know whenever it changes.
Path watched_sample(const Scratch& folder) {
    const Path game = folder / "game";
    EXPECT_EQ(chamfer({"new", game}).status, 0);
    folder.write("game/main.lua", must(read_text(game / "main.lua")) + R"(
        local load, update, said = game.load, game.update, {}
        local function say(text) if not said[text] then said[text] = true print(text) end end
        function game.load()
            load()
            world.fill(-4, 299, -200, 4, 299, 4, "stone")
            scene.environment.view_distance = 32
            local rig = scene.find("camera").camera_rig
            scene.find("hero").transform.position, rig.yaw, rig.pitch, rig.mouse_turn = vec3(0.5, 300, 0.5), 0, -40, 0
        end
        function game.update(dt)
            update(dt)
            local hero = scene.find("hero")
            local x, y, z = hero.transform.position:floor():unpack()
            if hero.character.grounded then say("standing") end
            if z < -2 then say("walked") end
            if z < -2 and hero.character.velocity:length() == 0 then say("stopped") end
            for ahead = 1, 3 do
                local cell = world.get(x, 300, z - ahead)
                if cell then say(("built %s %s %d"):format(cell.a, cell.b, cell.rotation)) end
            end
            say(("size %d %d"):format(draw.size()))
            if input.motion() > 0 then say("turned") end
        end)");
    return game;
}

bool shows_a_scene(const Desktop::Screenshot& shot, IVec2 size) {
    return shot.size == size && std::set(shot.pixels.begin(), shot.pixels.end()).size() > 200 &&
           shot.at(size.x - 2, size.y - 2) != 0;
}

}  // namespace

TEST(Window, APlayerWalksPlacesAPrismResizesAndQuitsAndTheRunReplaysHeadless) {
    SKIP_WITHOUT_DESKTOP();
    const Scratch folder;
    const Path game = watched_sample(folder);
    const Desktop desktop({1024, 600});
    Process run =
        start_chamfer({"run", game, "--record", folder / "run.replay"}, folder.path(), {desktop.display_setting()});
    const auto says = [&](const char* text) { return eventually([&] { return run.out().contains(text); }); };
    const std::string window = desktop.focus("^game$");
    desktop.xdotool({"windowsize", window, "320", "200"});
    ASSERT_TRUE(says("standing") && says("size 320 200")) << run.out() << run.err();

    desktop.xdotool({"keydown", "w"});
    ASSERT_TRUE(says("walked"));
    desktop.xdotool({"keyup", "w"});
    ASSERT_TRUE(says("stopped"));
    desktop.xdotool(
        {"mousemove", "--window", window, "100", "100", "mousemove_relative", "9", "0", "click", "5", "click", "2"});
    EXPECT_TRUE(says("built masonry nil 18")) << run.out();
    EXPECT_TRUE(says("turned"));

    desktop.xdotool({"windowsize", window, "411", "233"});
    EXPECT_TRUE(eventually([&] { return shows_a_scene(desktop.screenshot(window), {411, 233}); }));
    desktop.xdotool({"windowminimize", "--sync", window});
    desktop.xdotool({"windowactivate", window});
    EXPECT_EQ(desktop.focus("^game$"), window);
    desktop.xdotool({"key", "F11"});
    EXPECT_TRUE(says("size 1024 600"));
    EXPECT_TRUE(eventually([&] { return shows_a_scene(desktop.screenshot(window), {1024, 600}); }));

    desktop.xdotool({"key", "alt+F4"});
    const Outcome played = run.wait();
    EXPECT_EQ(played.status, 0) << played.err;
    EXPECT_FALSE(played.err.contains("Vulkan validation") || played.err.contains("error")) << played.err;

    const Outcome replayed = chamfer({"run", game, "--headless", "--threads", "1", "--replay", folder / "run.replay"});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.out, played.out);
}

TEST(Window, ABrokenScriptShowsItsErrorAndTheMendedOneCarriesOn) {
    SKIP_WITHOUT_DESKTOP();
    const Scratch folder;
    folder.write("game.json", R"({"title": "live", "size": [320, 200]})");
    folder.write("main.lua", "function game.draw() draw.clear({ 0, 0, 1 }) end");
    const Desktop desktop({1024, 600});
    Process run = start_chamfer({"run", folder.path()}, folder / "home", {desktop.display_setting()});
    const std::string window = desktop.focus("^live$");
    const auto shows = [&](std::uint32_t middle, bool has_banner) {
        return eventually([&] {
            const Desktop::Screenshot shot = desktop.screenshot(window);
            return !shot.pixels.empty() && shot.at(160, 190) == middle && (shot.at(2, 2) != middle) == has_banner;
        });
    };
    ASSERT_TRUE(shows(0x0000ff, false)) << run.err();
    folder.write("main.lua", "function game.draw( end");
    EXPECT_TRUE(shows(0x0000ff, true));
    folder.write("main.lua", "function game.draw() draw.clear({ 0, 1, 0 }) oops() end");
    EXPECT_TRUE(eventually([&] { return run.err().contains("oops"); }));
    folder.write("main.lua",
                 "function game.draw() draw.clear({ 1, 0, 0 }) if input.pressed('q') then game.quit() end end");
    EXPECT_TRUE(shows(0xff0000, false));
    desktop.xdotool({"key", "q"});
    const Outcome outcome = run.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_FALSE(outcome.err.contains("Vulkan validation")) << outcome.err;
}

TEST(Window, APlayerWithNoTerminalIsToldOfSlowDrawingAndOfAFatalError) {
    SKIP_WITHOUT_DESKTOP();
    const Scratch folder;
    folder.write("game.json", R"({"title": "icon", "size": [64, 64]})");
    folder.write("main.lua", "function game.update() if input.pressed('x') then oops() end end");
    const Desktop desktop({1024, 600});
    Process run({"sh", "-c", R"(exec "$0" run "$1" 2>/dev/null)",
                 program_path().parent_path().parent_path() / "chamfer", folder.path()},
                {desktop.display_setting(), "WAYLAND_DISPLAY=", "CHAMFER_DEVICE=", "VK_LOADER_DRIVERS_SELECT=lvp_*",
                 "XDG_DATA_HOME=" + folder.path().string()});
    EXPECT_FALSE(desktop.focus("^icon .no GPU").empty());
    desktop.xdotool({"key", "x"});
    ASSERT_TRUE(eventually([&] { return desktop.xdotool({"getactivewindow", "getwindowname"}) == "Error"; }));
    desktop.xdotool({"key", "Return"});
    EXPECT_EQ(run.wait().status, 1);
}

TEST(Window, AGameThatAsksForTextOnlyOnAKeyPressGetsIt) {
    SKIP_WITHOUT_DESKTOP();
    const Scratch folder;
    folder.write("game.json", R"({"title": "name", "size": [64, 64]})");
    folder.write("main.lua", R"(local name = ""
        function game.update()
            if game.frame == 1 then print("ready") end
            if input.any_pressed() then name = name .. input.text() end
            if input.pressed("escape") then print(name) game.quit() end
        end)");
    const Desktop desktop({320, 200});
    Process run = start_chamfer({"run", folder.path()}, folder / "home",
                                {desktop.display_setting(), "LC_ALL=C.UTF-8", "XMODIFIERS="});
    EXPECT_FALSE(desktop.focus("^name$").empty());
    ASSERT_TRUE(eventually([&] { return run.out().contains("ready"); }));
    desktop.xdotool({"key", "--delay", "200", "A", "b", "space", "exclam", "Escape"});
    EXPECT_EQ(run.wait().out, "ready\nAb !\n");
}

// A dead key goes through X's own input method, as the letters of a Japanese word go through another.
TEST(Window, AnInputMethodGetsKeysOnlyWhileTheGameTakesTextAndKeysHaveTheLayoutsLabels) {
    SKIP_WITHOUT_DESKTOP();
    const Scratch folder;
    folder.write("game.json", R"({"title": "keys", "size": [64, 64]})");
    folder.write("main.lua", R"(local since
        function game.update()
            if game.frame == 1 then print("up is", input.label("up")) end
            if input.any_pressed() and not since then print("pressed", input.any_pressed()) end
            if input.pressed("enter") then since = game.frame end
            if since and input.text(8, 8) ~= "" then print("typed", input.text()) end
            if since and game.frame == since + 20 then print("ready") end
            if input.pressed("escape") then game.quit() end
        end)");
    const Desktop desktop({320, 200});
    desktop.xdotool({"key", "shift"});  // The server makes xdotool's keyboard now, with a layout of its own.
    ASSERT_EQ(Process({"setxkbmap", "fr"}, {desktop.display_setting()}).wait().status, 0);
    Process run = start_chamfer({"run", folder.path(), "--record", folder / "run.replay"}, folder / "home",
                                {desktop.display_setting(), "LC_ALL=C.UTF-8", "XMODIFIERS="});
    const auto says = [&](const char* text) { return eventually([&] { return run.out().contains(text); }); };
    EXPECT_FALSE(desktop.focus("^keys$").empty());
    ASSERT_TRUE(says("up is"));
    desktop.xdotool({"key", "--delay", "200", "dead_circumflex", "e"});
    ASSERT_TRUE(says("pressed\te"));
    desktop.xdotool({"key", "Return"});
    ASSERT_TRUE(says("ready"));
    desktop.xdotool({"key", "dead_circumflex", "e"});
    EXPECT_TRUE(says("typed"));
    desktop.xdotool({"key", "Escape"});
    const std::string played = run.wait().out;
    EXPECT_EQ(played, "up is\tZ\npressed\tleft_bracket\npressed\te\npressed\tenter\nready\ntyped\tê\n");
    EXPECT_EQ(chamfer({"run", folder.path(), "--headless", "--replay", folder / "run.replay"}).out, played);
}

}  // namespace chamfer::test
