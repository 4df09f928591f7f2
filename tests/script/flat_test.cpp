#include "assets/sheet.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

constexpr std::string_view with_level = R"(
    local tiles = draw.sheet(draw.target(32, 16), { tile = { 16, 16 } })
    local map = assets.tilemap { sheet = tiles, legend = { ["#"] = 1, ["-"] = 2 }, solid = { 1 }, one_way = { 2 },
        rows = { "#......#", "#..--..#", "#......#", "########" } }
    local function move(x, y, dx, dy) print(map:move({ x = x, y = y, width = 10, height = 12, think = print }, dx, dy)) end
)";

TEST(TileCollision, ABoxSlidesAlongWallsAndNeverTunnels) {
    EXPECT_EQ(output_of(std::string(with_level) + "move(20, 36, 1e6, 5) move(20, 36, -3, 0) move(20, 0, -99, 1e6)"),
              "102.0\t36.0\t1\t1\n17.0\t36.0\t0\t0\n16.0\t36.0\t-1\t1\n");
}

TEST(TileCollision, OneWayTilesStopOnlyWhatLandsOnThem) {
    EXPECT_EQ(output_of(std::string(with_level) + "move(50, 0, 0, 30) move(50, 36, 0, -30) move(20, 18, 60, 0)"),
              "50.0\t4.0\t0\t1\n50.0\t6.0\t0\t0\n80.0\t18.0\t0\t0\n");
}

TEST(TileCollision, ARandomWalkerNeverEntersASolidTile) {
    EXPECT_EQ(output_of(std::string(with_level) + R"(
        local box, stops = { x = 30, y = 20, width = 9.7, height = 11.3 }, 0
        for _ = 1, 3000 do
            local side
            box.x, box.y, side = map:move(box, math.random() * 60 - 30, math.max(-box.y, math.random() * 60 - 30))
            stops = stops + math.abs(side)
            assert(box.x > 15.99 and box.x + box.width < 112.01 and box.y + box.height < 48.01 and not map:touches(box))
        end
        print(stops > 100, map:touches({ x = 15, y = 20 })))"),
              "true\ttrue\n");
}

TEST(Collide, BoxesCirclesAndPointsOverlapOnlyWhenTheyShareSpace) {
    EXPECT_EQ(output_of(R"(
        local box = { x = 0, y = 0, width = 10, height = 10 }
        box.owner = box
        for _, other in ipairs { { x = 9, y = 9, width = 5, height = 5 }, { x = 10, y = 0, width = 5, height = 5 },
            { x = 13, y = 14, radius = 5.1 }, { x = 13, y = 14, radius = 5 }, { x = 0, y = 0 }, { x = 10, y = 5 } } do
            io.write(collide.overlap(box, other) and "y" or "n", collide.overlap(other, box) and "y " or "n ")
        end
        print(collide.overlap({ x = 0, y = 0, radius = 2 }, { x = 3, y = 4, radius = 3.1 })))"),
              "yy nn yy nn yy nn true\n");
}

TEST(DrawApi, MistakesAreExplained) {
    const std::string sheet =
        "local sheet = draw.sheet(draw.target(32, 16), { tile = { 16, 16 }, animations = { walk = { frames = { 1, 2 } "
        "} } })\n";
    EXPECT_CONTAINS(error_of(sheet + "draw.image(sheet, 0, 0, { frame = 3 })"),
                    "main.lua:2: draw.image: there is no frame 3");
    EXPECT_CONTAINS(error_of(sheet + "draw.image(sheet, 0, 0, { animation = 'wlak' })"), "did you mean 'walk'");
    EXPECT_CONTAINS(error_of(sheet + "draw.image(sheet, 0, 0, { colour = { 1, 1, 1 } })"), "did you mean 'color'");
    EXPECT_CONTAINS(error_of(sheet + "draw.image(sheet, 0 / 0, 0)"), "draw.image, x");
    EXPECT_CONTAINS(error_of("draw.image(nil, 0, 0)"), "the image is missing");
    EXPECT_CONTAINS(error_of("draw.screenshot('../out.png')"), "../out.png");
    EXPECT_CONTAINS(error_of("local function f() draw.hud(f) end f()"), "nested more than");
    EXPECT_CONTAINS(error_of("ui.button('Start')"), "ui.menu");
}

TEST(DrawApi, ASpritesOptionsAreReadWhateverTheShapeOfTheirTables) {
    LuaGame game;
    must(game.load(R"(
        local image = draw.target(16, 8)
        local grown, shrunk = {}, { color = { 0, 0, 0, 0, 0 }, z = 9, flip_x = true }
        for i, channel in ipairs { 1, 0.5, 0, 0.5 } do grown[i], shrunk.color[i] = channel, channel end
        shrunk.color[5], shrunk.z, shrunk.flip_x = nil, nil, nil
        function game.draw()
            draw.image(image, 1, 2.5)
            draw.image(image, 1, 2.5, nil)
            draw.image(image, 1, 2.5, { color = { 1, 1, 1, nil }, centered = false })
            draw.image(image, 0, 0, { color = { 1, 0.5, 0, 0.5 } })
            draw.image(image, 0, 0, { color = grown })
            draw.image(image, 0, 0, shrunk)
            draw.image(image, 50, 60, { scale = { 2, 3 }, origin = { 1, 2 }, flip_y = true, region = { 4, 0, 4, 8 },
                angle = 90, z = 2, blend = "add" })
        end)"));
    const draw::DrawList& list = game.game().painter.canvas.game;
    ASSERT_EQ(list.quads.size(), 7);
    for (int i = 0; i < 6; ++i) {
        EXPECT_EQ(list.quads[i].corners[3], i < 3 ? Vec2(17, 10.5f) : Vec2(16, 8)) << i;
        EXPECT_EQ(list.quads[i].color, i < 3 ? Vec4(1) : Vec4(0.5f, 0.25f, 0, 0.5f)) << i;
    }
    EXPECT_EQ(list.quads[6].corners, (std::array<Vec2, 4>{{{32, 58}, {32, 66}, {56, 58}, {56, 66}}}));
    EXPECT_EQ(list.quads[6].region, Vec4(0.25f, 0, 0.5f, 1));
    ASSERT_EQ(list.runs.size(), 2);
    EXPECT_EQ(list.runs[1].z, 2);
    EXPECT_EQ(list.paints[1].blend, draw::Blend::add);
    for (const char* options :
         {"{ color = { 1, 1 } }", "{ color = { 1, 1, 'x' } }", "{ z = 1e300 }", "{ flip_x = 1 }", "{ 1 }", "7"})
        EXPECT_CONTAINS(error_of(fmt::format("draw.image(draw.target(1, 1), 0, 0, {})", options)),
                        "draw.image, options");
}

TEST(DrawApi, AnAnimationPicksItsFrameFromTheClock) {
    const FrameAnimation walk{.frames = {4, 5, 6}, .fps = 10};
    for (int step = 0; step < 600; ++step) ASSERT_EQ(walk.frame_at(step / 60.0), 4 + step / 6 % 3);
    EXPECT_EQ((FrameAnimation{.frames = {4, 5, 6}, .loop = false}.frame_at(9)), 6);
}

TEST(DrawApi, AShadersParametersAreCheckedAndSurviveAReload) {
    LuaGame game;
    const std::string body = "vec4 effect(vec2 uv) { return vec4(a, b, 0, 1); }";
    game.folder.write("s.frag", "uniform float a = 1.0, b = 2.0;" + body);
    must(game.load("shader = assets.shader('s.frag') shader.params.a = 5"));
    EXPECT_CONTAINS(refusal(game.game().host.evaluate("shader.params.c = 1")), "has no parameter 'c'");
    game.folder.write("s.frag", "uniform float a = 3.0, b = 4.25;" + body);
    for (int look = 0; look < 3; ++look) game.game().assets.reload_changed();
    EXPECT_EQ(game.text("shader.params.a, shader.params.b"), "5\t4.25");
}

TEST(TextLayout, ACharacterComesFromTheFirstFontThatHasIt) {
    const std::string code =
        fmt::format("local first = assets.font('{}', 20)\n", bundled_path("fonts/Inconsolata-Regular.ttf").string());
    EXPECT_EQ(output_of(code + R"(
        local second = assets.font(nil, 20)
        print(draw.measure("iiii", { font = first }), draw.measure("♞", { font = first }) == draw.measure("♞", { font = second })))"),
              "40\ttrue\n");
}

class Menu : public testing::Test, public LuaGame {
protected:
    Menu() {
        must(load(R"(
            volume, full, level, started = 0.5, false, 1, 0
            function game.draw()
                ui.menu({ position = { 160, 90 }, width = 300 }, function()
                    ui.label("Options")
                    volume = ui.slider("Volume", volume, { step = 0.25 })
                    full = ui.toggle("Full", full)
                    level = ui.choice("Level", level, { "a", "b", "c" })
                    if ui.button("Start") then started = started + 1 end
                end)
            end)"));
    }

    void tap(std::initializer_list<const char*> controls) const {
        for (const char* control : controls) {
            must(step_with(control, 1));
            must(step_with(control, 0));
        }
    }

    void point(Vec2 place, bool is_down) const {
        input::Snapshot input = game().input.snapshot().carried_over();
        input.pointer = place;
        input.set("mouse_left", is_down ? 1 : 0);
        must(session->step(input));
    }

    [[nodiscard]] std::string state() const { return text("volume, full, level, started"); }
};

TEST_F(Menu, WorksByKeyboard) {
    tap({"right", "down", "enter", "down", "left", "down", "space", "down", "right"});
    EXPECT_EQ(state(), "1.0\ttrue\t3\t1");
}

TEST_F(Menu, WorksByGamepadAndRepeatsAHeldDirection) {
    tap({"pad1_up", "pad1_a", "pad1_stick_down"});
    must(step_with("pad1_left"));
    EXPECT_EQ(state(), "0.25\tfalse\t1\t1");
    must(step(40));
    EXPECT_EQ(state(), "0.0\tfalse\t1\t1");
}

TEST_F(Menu, WorksByMouseAndADragStaysWithItsSlider) {
    point({200, 55}, true);
    point({400, 150}, true);
    point({400, 150}, false);
    for (const float y : {88.0f, 121.0f, 154.0f, 25.0f}) {
        point({250, y}, true);
        point({250, y}, false);
    }
    EXPECT_EQ(state(), "1.0\ttrue\t2\t1");
}

TEST(SoundApi, VoicesFollowTheGamesClockWithNoDevice) {
    LuaGame game;
    must(game.load(fmt::format(R"(
        clip = assets.sound("{}")
        voice, music = sound.play(clip, {{ pitch = 2 }}), sound.music(clip)
        bell = scene.spawn {{ sound = {{ source = clip }} }})",
                               bundled_path("samples/retro/sound/ring.wav").string())));
    must(game.step(9));
    EXPECT_EQ(game.text("clip.duration, voice:playing(), bell.sound.playing, sound.music(clip) == music"),
              "0.31\ttrue\ttrue\ttrue");
    must(game.step(11));
    EXPECT_EQ(game.text("voice:playing(), bell.sound.playing, music:playing(), music.group"),
              "false\tfalse\ttrue\tmusic");
    EXPECT_EQ(game.text("sound.music(nil), music:playing()"), "nil\tfalse");
}

}  // namespace
}  // namespace chamfer::test
