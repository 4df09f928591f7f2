#include "runtime/screen.hpp"

namespace chamfer::test {
namespace {

using Drawing = Screen;
using Box = glm::ivec4;

TEST_F(Drawing, AnImageIsOneWayUpThroughTargetsShadersAndScreenshots) {
    const auto source = [](int x, int y) { return coordinates(4 * x, 8 * y); };
    save("a.png", {64, 32}, source);
    folder.write("same.frag", "vec4 effect(vec2 uv) { return texture(image, uv); }");
    const Image image = show(R"(
        local a, inner, outer = assets.image("a.png"), draw.target(64, 32), draw.target(64, 32)
        draw.image(a, 0, 0)
        draw.to(outer, function()
            draw.to(inner, function() draw.image(a, 0, 0) end)
            draw.image(inner, 0, 0)
        end)
        draw.image(inner, 0, 32)
        draw.image(outer, 0, 64)
        draw.image(outer, 0, 96, { shader = assets.shader("same.frag") })
        draw.screenshot("outer.png", outer)
        draw.screenshot("shots/frame.png"))",
                             {64, 128});
    EXPECT_EQ(difference(image, picture({64, 128}, [&](int x, int y) { return source(x, y % 32); })), 0);
    EXPECT_EQ(must(importer::read_image(folder / "saves/outer.png")), picture({64, 32}, source));
    EXPECT_EQ(must(importer::read_image(folder / "saves/shots/frame.png")), image);
}

TEST_F(Drawing, ABatchLooksLikeItsSpritesDrawnOneByOne) {
    save("a.png", {40, 20}, [](int x, int y) { return coordinates(6 * x, 12 * y); });
    constexpr std::string_view sprites = R"(
        local all = { x = {}, y = {}, angle = {}, scale_x = {}, scale_y = {}, red = {}, alpha = {}, frame = {} }
        local ranges = { x = 96, y = 96, angle = 360, scale_x = 2, scale_y = -2, red = 1, alpha = 1, frame = 8 }
        for name, list in pairs(all) do for i = 1, 70 do list[i] = math.random(16) * ranges[name] / 16 end end
        for i = 1, 70 do all.frame[i] = math.max(all.frame[i], 1) end
        local picture = cut and draw.sheet("a.png", { tile = { 8, 8 }, margin = 1, spacing = 2 }) or assets.image("a.png")
        all.frame = cut and all.frame or nil
        draw.transform({ position = { 9, 0 }, angle = 10 }, function()
            if batched then
                local batch = draw.batch(picture, { centered = true, origin = { 1, 2 } })
                batch:set { count = 90, green = 0.5 }
                batch:set(all)
                batch:set { first = 71, alpha = 0 }
                batch:draw(3, -2, { color = { 1, 1, 0.5 } })
                return batch:resize(0)
            end
            for i = 1, 70 do
                draw.image(picture, all.x[i] + 3, all.y[i] - 2, {
                    centered = true, origin = { 1, 2 }, angle = all.angle[i], scale = { all.scale_x[i], all.scale_y[i] },
                    color = { all.red[i], 0.5, 0.5, all.alpha[i] }, frame = cut and all.frame[i] // 1 or nil })
            end
        end))";
    for (const bool cut : {false, true}) {
        const Image alone = show(fmt::format("local cut, batched = {}, false {}", cut, sprites), {96, 96});
        EXPECT_GT(ink_bounds(alone).z - ink_bounds(alone).x, 80);
        EXPECT_EQ(difference(show(fmt::format("local cut, batched = {}, true {}", cut, sprites), {96, 96}), alone), 0);
    }
}

TEST_F(Drawing, ABatchRefusesWhatIsWrongAndStaysAsItWas) {
    save("a.png", {16, 8}, [](int, int) { return red; });
    must(load("batch = draw.batch(draw.sheet('a.png', { tile = { 8, 8 } })) batch:set { x = { 1, 2 } }"));
    for (const auto& [columns, cause] : std::vector<std::pair<std::string, std::string>>{
             {"x = { 1, 2, 3 }, y = { 1 }", "a list has 1 items, but 3 sprites are to change"},
             {"frame = { 1, 2, 3 }", "there is no frame 3"},
             {"x = { 1, 'a', 3 }", "x[2]"},
             {"x = { 1, 0 / 0, 3 }", "x[2]"},
             {"first = 4, x = { 1 }", "would leave a gap"},
             {"count = -1", "cannot have -1 sprites"},
             {"first = 2, count = 2147483647", "give 0 to 4000000"},
             {"alhpa = 1", "did you mean 'alpha'?"}}) {
        EXPECT_CONTAINS(text(fmt::format("pcall(batch.set, batch, {{ {} }})", columns)), cause);
        EXPECT_EQ(number("batch:count()"), 2);
    }
    EXPECT_EQ(text("batch:set { x = {}, y = {} }, batch:count()"), "nil\t2");
    EXPECT_CONTAINS(text("pcall(function() draw.batch('a.png'):set { frame = 1 } end)"), "only a sheet has frames");
}

TEST_F(Drawing, AlphaSurvivesATarget) {
    save("r.png", {8, 8}, [](int, int) { return red; });
    const Image image = show(R"(
        local function pair()
            draw.image("r.png", 0, 0, { color = { 1, 1, 1, 0.5 } })
            draw.rectangle(4, 0, 8, 8, { color = { 0, 1, 0, 0.5 } })
        end
        local clear, opaque = draw.target(16, 8), draw.target(16, 8)
        draw.to(clear, pair)
        draw.to(opaque, function() draw.clear({ 0, 0, 1 }) pair() end)
        draw.clear({ 0.2, 0.4, 0.8 })
        pair()
        draw.image(clear, 0, 8)
        draw.screenshot("clear.png", clear)
        draw.screenshot("opaque.png", opaque))",
                             {16, 16});
    EXPECT_LE(difference(crop(image, {0, 0}, {16, 8}), crop(image, {0, 8}, {16, 8})), 2);
    EXPECT_LE(difference(image.at(6, 4), {77, 153, 51, 255}), 1);
    EXPECT_NEAR(must(importer::read_image(folder / "saves/clear.png")).at(6, 4).a, 191, 1);
    EXPECT_EQ(must(importer::read_image(folder / "saves/opaque.png")).at(6, 4).a, 255);
}

TEST_F(Drawing, AnAtlasNeverBleeds) {
    save("atlas.png", {48, 48},
         [](int x, int y) { return x / 16 == 1 && y / 16 == 1 ? green : Pixel{255, 0, 255, 255}; });
    show(R"(
        local sheet = draw.sheet("atlas.png", { tile = { 16, 16 } })
        local map = assets.tilemap { sheet = sheet, rows = { { 5 } } }
        function game.draw()
            local pan = game.frame * 0.01
            for i, zoom in ipairs { 0.25, 1, 1.37, 3 } do
                for j, filter in ipairs { "nearest", "linear" } do
                    draw.tilemap(map, 32 * (i - 1), 32 * (j - 1),
                        { size = { 32, 32 }, scroll = { 9 + pan / zoom, pan / zoom }, wrap = true, scale = zoom, filter = filter })
                    draw.image(sheet, 20 * i + pan, 20 * j - pan, { frame = 5, scale = zoom, angle = 10, filter = filter })
                end
            end
        end)",
         {128, 64});
    const Image all_green = Image::filled({128, 64}, green);
    for (int pan = 0; pan < 100; ++pan, must(step())) ASSERT_LE(difference(shoot(), all_green), 1) << pan;
}

TEST_F(Drawing, ShaderValuesBelongToTheDraw) {
    save("a.png", {2, 2}, [](int, int) { return Pixel{0, 0, 50, 255}; });
    save("b.png", {2, 2}, [](int, int) { return Pixel{0, 0, 200, 255}; });
    folder.write("tint.frag", R"(uniform vec3 tint = vec3(1); uniform sampler2D extra;
        vec4 effect(vec2 uv) { return vec4(tint, 0) + texture(extra, uv); })");
    const Image image = show(R"(
        local shader, extras = assets.shader("tint.frag"), { assets.image("a.png"), assets.image("b.png") }
        for i = 0, 99 do
            shader.params.tint, shader.params.extra = { 2 * i / 255, (99 - i) / 255, 0 }, extras[i % 2 + 1]
            draw.image(extras[1], 2 * i, 0, { shader = shader, z = -i })
        end)",
                             {200, 2});
    EXPECT_LE(difference(image, picture({200, 2},
                                        [](int x, int) {
                                            return Pixel{std::uint8_t(x / 2 * 2), std::uint8_t(99 - x / 2),
                                                         std::uint8_t(x / 2 % 2 == 0 ? 50 : 200), 255};
                                        })),
              1);
}

TEST_F(Drawing, ShadersSeeStraightColourAndTheGamesClock) {
    save("half.png", {4, 4}, [](int, int) { return Pixel{200, 0, 0, 128}; });
    folder.write("probe.frag", R"(vec4 effect(vec2 uv) {
        return vec4(texture(image, uv).r, game_time(), screen_position().x / screen_size().x, 1); })");
    show(R"(function game.draw() draw.image("half.png", 0, 0, { shader = "probe.frag" }) end)", {4, 4});
    must(step(12));
    EXPECT_LE(difference(shoot().at(2, 0), {200, 51, 159, 255}), 1);
}

TEST_F(Drawing, TransparentTexelsLendNoColour) {
    save("edge.png", {2, 1}, [](int x, int) { return x == 0 ? green : Pixel{255, 0, 0, 0}; });
    const Image image = show(R"(draw.image("edge.png", 0, 0, { scale = 16 }))", {32, 16});
    EXPECT_NEAR(image.at(16, 8).g, 120, 2);
    EXPECT_TRUE(std::ranges::all_of(image.pixels, [](Pixel pixel) { return pixel.r == 0; }));
}

TEST_F(Drawing, EachAxisHasItsOwnAddressing) {
    save("a.png", {3, 3}, coordinates);
    const Image image = show(R"(
        for i, wrap in ipairs { "clamp", "repeat", "mirror", "border" } do
            draw.image(assets.image("a.png", { wrap_x = wrap, wrap_y = "repeat" }), 0, 4 * (i - 1), { region = { 0, 0, 6, 4 } })
        end)",
                             {6, 16});
    EXPECT_EQ(image.at(5, 3), coordinates(2, 0));
    EXPECT_EQ(image.at(4, 7), coordinates(1, 0));
    EXPECT_EQ(image.at(5, 11), coordinates(0, 0));
    EXPECT_EQ(image.at(4, 15), black);
}

TEST_F(Drawing, MipmapsAverageAnImageThatIsDrawnSmall) {
    save("dots.png", {64, 64}, [](int x, int) { return x % 8 < 2 ? white : black; });
    EXPECT_NEAR(show(R"(draw.image("dots.png", 0, 0, { scale = 1 / 8 }))", {8, 8}).at(4, 4).r, 64, 2);
}

TEST_F(Drawing, SpritesTurnScaleAndFlipAboutTheirOrigin) {
    save("a.png", {8, 4}, coordinates);
    const std::string start = R"(draw.image(assets.image("a.png", { filter = "nearest" }), 16, 16, )";
    Image image = show(start + "{ origin = { 2, 1 }, scale = 2, angle = 90 })", {32, 32});
    EXPECT_EQ(ink_bounds(image), Box(10, 12, 18, 28));
    EXPECT_EQ(image.at(17, 12), coordinates(0, 0));
    image = show(start + "{ centered = true, scale = { 2, 1 }, flip_x = true, flip_y = true })", {32, 32});
    EXPECT_EQ(ink_bounds(image), Box(8, 14, 24, 18));
    EXPECT_EQ(image.at(8, 14), coordinates(7, 3));
}

TEST_F(Drawing, ACrowdOfSpritesLooksAsEachDoesAlone) {
    save("a.png", {8, 8}, [](int x, int y) { return coordinates(20 * x, 20 * y); });
    const auto crowd = [&](bool apart) {
        return show(fmt::format(R"(for i = 1, 99 do
            draw.image("a.png", math.random(-80, 250) / 4, math.random(-80, 250) / 4, {{ scale = i % 3 + 1, color = {{ 1, 1, 1, 0.8 }} }})
            if {} then draw.rectangle(0, 0, 0, 0) end
        end
        draw.rectangle(5, 5, 2, 2))",
                                apart),
                    {60, 50});
    };
    EXPECT_LE(difference(crowd(false), crowd(true)), 2);
}

TEST_F(Drawing, ZOrdersAndEqualsKeepTheirTurn) {
    const Image image = show(R"(
        draw.hud(function() draw.rectangle(0, 0, 1, 1, { color = { 0, 0, 1 }, z = -9 }) end)
        draw.rectangle(0, 0, 2, 1, { color = { 1, 0, 0 }, z = 2 })
        for i = 1, 255 do draw.rectangle(0, 0, 4, 1, { color = { 0, i / 255, 0 }, z = i % 2 }) end)",
                             {3, 1});
    EXPECT_EQ(image.pixels, (std::vector{blue, red, green}));
}

TEST_F(Drawing, BlendModesFollowTheirFormulas) {
    const Image image = show(R"(
        draw.clear({ 0.6, 0.6, 0.6 })
        for i, blend in ipairs { "alpha", "add", "subtract", "multiply", "screen", "replace" } do
            draw.rectangle(i - 1, 0, 1, 1, { color = { 0.4, 0.4, 0.4, 0.5 }, blend = blend })
        end)",
                             {6, 1});
    for (int x = 0; const double expected : {0.5, 0.8, 0.4, 0.42, 0.68, 0.2})
        EXPECT_NEAR(image.at(x++, 0).r, 255 * expected, 1.1);
}

TEST_F(Drawing, ClipsAndCamerasNest) {
    const Image image = show(R"(
        draw.clip(4, 4, 20, 20, function()
            draw.camera({ position = { 100, 100 }, zoom = 2 }, function()
                draw.clip(98, 90, 50, 12, function() draw.clear({ 1, 1, 1 }) end)
            end)
        end))",
                             {32, 32});
    EXPECT_EQ(ink_bounds(image), Box(12, 4, 24, 20));
    EXPECT_EQ(text("draw.to_world({ position = { 100, 100 }, zoom = 2, angle = 90 }, 18, 16)"), "100.0\t101.0");
}

TEST_F(Drawing, ATargetShowsWhatItHeldWhenItWasDrawn) {
    const Image image = show(R"(
        local target = draw.target(1, 1)
        for i, color in ipairs { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } do
            draw.to(target, function() draw.clear(color) end)
            draw.image(target, i - 1, 0)
        end)",
                             {3, 1});
    EXPECT_EQ(image.pixels, (std::vector{red, green, blue}));
}

TEST_F(Drawing, TargetsOutlastFramesThatWereNeverShown) {
    must(load(R"(
        local once, kept, fresh, echo = draw.target(9, 1), draw.target(9, 1, { keep = true }), draw.target(9, 1), draw.target(9, 1)
        draw.to(once, function() draw.rectangle(0, 0, 2, 1) end)
        draw.to(echo, function() draw.rectangle(0, 0, 1, 1) end)
        function game.update()
            for _, target in ipairs { kept, fresh } do draw.to(target, function() draw.rectangle(game.frame, 0, 1, 1) end) end
            draw.to(echo, function() draw.image(echo, 1, 0) end)
        end
        function game.draw() for y, target in ipairs { once, kept, fresh, echo } do draw.image(target, 0, y - 1) end end)",
              {9, 4}));
    must(step(5));
    const Image image = shoot();
    for (int y = 0; const Box& expected : {Box(0, 0, 2, 1), Box(1, 0, 6, 1), Box(5, 0, 6, 1), Box(5, 0, 6, 1)})
        EXPECT_EQ(ink_bounds(crop(image, {0, y++}, {9, 1})), expected) << y;
}

TEST_F(Drawing, APixelGameGrowsByWholeFactors) {
    folder.write("game.json", R"({"size": [8, 6], "scaling": "pixel"})");
    save("a.png", {8, 6}, coordinates);
    const Image small = show(R"(draw.image("a.png", 0, 0) draw.hud(function() draw.circle(4, 3, 2) end))", {8, 6});
    EXPECT_EQ(shoot(IVec2(30, 20)), picture({30, 20}, [&](int x, int y) {
                  return x < 3 || x >= 27 || y < 1 || y >= 19 ? black : small.at((x - 3) / 3, (y - 1) / 3);
              }));
}

TEST_F(Drawing, ShapesCoverTheirAreas) {
    const std::array<std::pair<const char*, double>, 8> shapes{
        {{"rectangle(4, 4, 30, 20, { line = 2, color = half })", 30 * 20 - 26 * 16},
         {"rectangle(4, 4, 40, 30, { radius = 10, color = half })", 40 * 30 - (4 - pi) * 100},
         {"circle(32, 32, 20, { color = half })", pi * 400},
         {"circle(32, 32, 20, { line = 3, color = half })", pi * (400 - 289)},
         {"ellipse(32, 32, 25, 10, { angle = 30, color = half })", pi * 250},
         {"line(5, 5, 35, 45, { line = 3, color = half })", 150},
         {"polyline({ 10, 10, 50, 10, 50, 50 }, { line = 4, color = half })", 320},
         {"polygon({ 0, 0, 0, 40, 40, 40, 40, 0, 30, 0, 30, 30, 10, 30, 10, 0 }, { color = half })", 1000}}};
    for (const auto& [call, area] : shapes) {
        double covered = 0;
        for (const Pixel pixel : show(fmt::format("local half = {{ 1, 1, 1, 0.4 }} draw.{}", call), {64, 64}).pixels) {
            ASSERT_LE(pixel.r, 102) << call;
            covered += pixel.r / 102.0;
        }
        EXPECT_NEAR(covered, area, area * 0.01) << call;
    }
}

TEST_F(Drawing, TextFillsWhatItMeasuresAndAligns) {
    const Box left = ink_bounds(show(R"(draw.text("ÅHgj\nH", 10, 10, { size = 24 }))", {200, 80}));
    const auto width = static_cast<int>(number(R"(draw.measure("ÅHgj\nH", { size = 24 }))"));
    EXPECT_NEAR(left.x, 10, 1);
    EXPECT_NEAR(left.y, 10, 1);
    EXPECT_NEAR(left.z, 10 + width, 4);
    EXPECT_NEAR(left.w, 10 + 28 + 22, 1);
    const Box middle =
        ink_bounds(show(R"(draw.text("HOH", 100, 40, { align = "center", valign = "middle" }))", {200, 80}));
    EXPECT_NEAR(middle.x + middle.z, 200, 2);
    EXPECT_NEAR(middle.y + middle.w, 80, 2);
    const Box right =
        ink_bounds(show(R"(draw.text("one two three HHH", 10, 0, { width = 90, align = "right" }))", {200, 80}));
    EXPECT_GE(right.x, 10);
    EXPECT_NEAR(right.z, 100, 2);
    EXPECT_GT(right.w, 30);
}

TEST_F(Drawing, ComponentsDrawAsTheCallsDo) {
    save("a.png", {32, 32}, [](int x, int y) { return coordinates(8 * x, 8 * y); });
    const std::array<std::pair<const char*, const char*>, 8> pairs{
        {{"transform = { position = vec3(9, 5, 0), rotation = { 0, 0, 90 } }, sprite = { image = 'a.png', sheet = { "
          "tile = { 8, 8 } }, frame = 6 }",
          "draw.image(draw.sheet('a.png', { tile = { 8, 8 } }), 9, 5, { frame = 6, angle = 90 })"},
         {"label = { text = 'Hi' }", "draw.text('Hi', 0, 0)"},
         {"transform = { position = vec3(40, 0, 0) }, camera2d = { zoom = 0.5 }, tilemap = { map = map }",
          "draw.tilemap(map, 16, 16, { scale = 0.5 })"},
         {"pipe = { image = 'a.png', distance = 10, radius = 20 }",
          "effects.pipe { distance = 10, radius = 20 }:draw('a.png')"},
         {"corridor = { images = { 'a.png' }, start = 400 }",
          "effects.corridor { images = { 'a.png' }, start = 400 }:draw()"},
         {"ground = { map = map, heading = 20 }", "effects.ground { heading = 20 }:draw(map)"},
         {"parallax = { layers = { { image = 'a.png', rate = 0.5 } }, scroll = { 10, 0 } }",
          "effects.parallax { layers = { { image = 'a.png', rate = 0.5 } } }:draw(10, 0)"},
         {"raster = { image = 'a.png', shear = 1 }", "effects.raster { shear = 1 }:draw('a.png')"}}};
    const std::string start = "local map = assets.tilemap { images = { 'a.png' }, rows = { { 1 } } }\n";
    for (const auto& [component, call] : pairs) {
        const Image expected = show(start + call, {32, 32});
        EXPECT_GT(ink_bounds(expected).z, 0) << call;
        EXPECT_LE(difference(show(start + "scene.spawn { " + component + " }", {32, 32}), expected), 1) << component;
    }
}

TEST_F(Drawing, HugeAndEmptyValuesDrawSafely) {
    save("a.png", {4, 4}, coordinates);
    const Image image = show(R"(
        local a = assets.image("a.png")
        local map = assets.tilemap { images = { a }, rows = { { 1 } } }
        for _, n in ipairs { 0, 1e-30, -1, 1e30, -3e38 } do
            draw.image(a, n, n, { scale = n, angle = n, region = { n, n, n, n } })
            draw.circle(n, n, n, { line = math.abs(n) }) draw.ellipse(0, 0, n, n, { line = 1 }) draw.line(0, 0, n, n)
            draw.polygon({ 0, 0, n, 0, n, n, 0, 0 })
            draw.transform({ scale = n }, function()
                draw.clip(n, n, n, n, function() draw.text("\xff\0x", n, n, { scale = n }) end)
                pcall(draw.tilemap, map, n, n, { wrap = true, scroll = { n, n } })
                effects.parallax { layers = { { image = a, rate = n } } }:draw(n, n)
            end)
            effects.ground { position = { n, n }, horizon = n }:draw(map)
            effects.pipe { scroll = { n, n }, size = { n, n } }:draw(a)
            effects.raster { amplitude = n, shear = n }:draw(a)
        end
        draw.hud(function() draw.clear({ 0, 1, 0 }) end))",
                             {16, 16});
    EXPECT_EQ(image.at(3, 3), green);
}

}  // namespace
}  // namespace chamfer::test
