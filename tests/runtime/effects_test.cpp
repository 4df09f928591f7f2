#include "draw/ground.hpp"
#include "draw/pipe.hpp"
#include "runtime/screen.hpp"

namespace chamfer::test {
namespace {

using Effects = Screen;

TEST(Pipe, MapsKnownPointsBothWays) {
    for (const auto [d, r, x, y, u, v] : {std::array{160.0, 280.0, 0.75, 0.75, 0.807233, 0.365052},
                                          {160.0, 280.0, 1.0, 1.0, 1.025, 0.654767},
                                          {200.0, 360.0, 0.75, 0.75, 0.823266, 0.332691}}) {
        const draw::PipeView pipe({.distance = float(d), .radius = float(r)}, {640, 480});
        EXPECT_LT(glm::distance(pipe.to_texture({x, y}), {u, v}), 1e-6);
        EXPECT_LT(glm::distance(pipe.to_screen({u, v}).value(), {x, y}), 1e-5);
        EXPECT_FALSE(pipe.to_screen({u + 1, v}));
        EXPECT_FALSE(pipe.to_screen({u, v + 1}));
    }
}

TEST_F(Effects, EveryKindOfPipeDrawsWhatItsMappingSays) {
    save("uv.png", {256, 256}, coordinates);
    for (const int kind : {0, 1, 2, 3}) {
        const draw::PipeSettings settings{40, 70, {0.1f, 0.3f}, (kind & 1) != 0, (kind & 2) != 0};
        const Image image = show(fmt::format(R"(effects.pipe {{ distance = 40, radius = 70, scroll = {{ 0.1, 0.3 }},
            upright = {}, outside = {} }}:draw(assets.image("uv.png", {{ filter = "nearest", mipmaps = false }}), -40, -60))",
                                             settings.upright, settings.outside),
                                 {160, 120});
        const draw::PipeView pipe(settings, {160, 120});
        for (int i = 0; i < 160 * 120; i += 37) {
            const IVec2 pixel(i % 160, i / 160);
            const glm::dvec2 point = (glm::dvec2(pixel) + glm::dvec2(40.5, 60.5)) / 256.0;
            const glm::dvec2 uv = pipe.to_texture(point);
            ASSERT_LT(glm::distance(pipe.to_screen(uv).value(), point), 1e-9) << kind;
            const glm::dvec2 texel = glm::fract(uv) * 256.0;
            if (std::max(std::abs(texel.x - 128), std::abs(texel.y - 128)) > 127.5) continue;
            const Pixel expected = std::floor(uv[kind & 1]) != 0 ? black : coordinates(int(texel.x), int(texel.y));
            ASSERT_LE(difference(image.at(pixel.x, pixel.y), expected), 1) << kind << " at " << i;
        }
    }
}

TEST_F(Effects, TheGroundAndCeilingDrawWhatTheirMappingSays) {
    save("uv.png", {256, 256}, coordinates);
    const Image image =
        show(R"(effects.ground { position = { 300, -20 }, heading = 30, height = 20, horizon = 50, ceiling = 50,
        fog = { 0, 0, 0 }, fog_start = 100, fog_end = 200 }:draw(assets.image("uv.png", { filter = "nearest", mipmaps = false })))",
             {160, 120});
    const draw::GroundSettings ground{
        .position = {300, -20}, .heading = degrees(30), .height = 20, .horizon = 50, .ceiling = 50};
    for (int i = 0; i < 160 * 120; i += 37) {
        const Vec2 pixel = Vec2(IVec2(i % 160, i / 160)) + 0.5f;
        const Vec2 point = ground.to_texture(pixel, {160, 120}).value();
        ASSERT_LT(glm::distance(Vec2(ground.to_screen({point, pixel.y > 50 ? 0 : 50}, {160, 120}).value()), pixel),
                  0.01);
        const float ahead = glm::dot(point - ground.position, Vec2(0.5, -std::sqrt(0.75)));
        const Vec2 texel = glm::mod(point, 256.0f);
        if (std::max(std::abs(texel.x - 128), std::abs(texel.y - 128)) > 127.5) continue;
        const glm::u8vec3 expected(glm::round(Vec3(glm::floor(texel), 255) * std::clamp(2 - ahead / 100, 0.0f, 1.0f)));
        ASSERT_LE(difference(image.at(i % 160, i / 160), {expected.r, expected.g, expected.b, 255}), 2) << i;
    }
}

TEST_F(Effects, AMapOfAnySizeServesAsTheGroundAndShowsItsEdits) {
    save("red.png", {16, 16}, [](int, int) { return red; });
    for (const int side : {40, 5000}) {
        const Image before = show(fmt::format(R"(
            map = assets.tilemap {{ images = {{ "red.png" }}, size = {{ {0}, {0} }} }}
            ground = effects.ground {{ position = {{ 16 * {0} - 88, 16 * {0} + 20 }}, fog_end = 400 }}
            function game.draw() ground:draw(map) end)",
                                              side),
                                  {160, 120});
        EXPECT_EQ(before, Image::filled({160, 120}, black));
        std::ignore = text(fmt::format("map:set({0} - 6, {0} - 4, 1)", side));
        must(step());
        const auto y =
            static_cast<int>(number(fmt::format("select(2, ground:to_screen(16 * {0} - 88, 16 * {0} - 56))", side)));
        EXPECT_EQ(shoot().at(80, y), red) << side;
    }
}

TEST_F(Effects, ACorridorDrawsItsWallsFromFarToNearAndDimsThem) {
    save("frame.png", {40, 40}, [](int x, int y) { return x / 10 % 3 == 0 || y / 10 % 3 == 0 ? red : Pixel{}; });
    save("end.png", {400, 400}, [](int, int) { return green; });
    const Image image = show(R"(draw.clear({ 0, 0, 1 })
        effects.corridor { images = { assets.image("frame.png", { filter = "nearest" }), "end.png" }, count = 2, start = 150, offset = { 5, 0 } }:draw())",
                             {128, 128});
    EXPECT_EQ(image.at(34, 64), red);
    EXPECT_EQ(image.at(33, 64), (Pixel{0, 128, 0, 255}));
    EXPECT_EQ(image.at(53, 64), red);
    EXPECT_EQ(image.at(54, 64), (Pixel{0, 128, 0, 255}));
    EXPECT_EQ(image.at(29, 64), blue);
}

TEST(Corridor, WallsComeRoundAndDrainOnTime) {
    EXPECT_EQ(output_of(R"(
        local hall = effects.corridor { velocity = { 1, 0, -25 } }
        for _ = 1, 120 do hall:update() end
        print(hall:walls()[1].z, hall:walls()[1].x)
        hall:update()
        print(hall:walls()[1].z, hall:walls()[1].x)
        hall:restart()
        hall:drain()
        for step = 1, 233 do
            hall:update()
            if step == 121 or step >= 232 then print(#hall:walls(), hall:empty() or hall:walls()[1].z) end
        end
        hall:restart()
        print(#hall:walls(), hall:walls()[8].z, hall:draining()))"),
              "200.0\t120.0\n3375.0\t0.0\n7\t575.0\n1\t200.0\n0\ttrue\n8\t6000.0\tfalse\n");
}

TEST_F(Effects, ParallaxLayersMoveAtTheirOwnRates) {
    save("uv.png", {16, 4}, coordinates);
    const Image image = show(R"(effects.parallax { layers = { { image = "uv.png", rate = 0.25, repeat_y = true },
        { image = "uv.png", rate = { 1, 0 }, position = { 0, 8 } } } }:draw(20, 4))",
                             {40, 16});
    EXPECT_EQ(image, picture({40, 16}, [](int x, int y) {
                  return y / 4 == 2 ? coordinates((x + 20) % 16, y % 4) : coordinates((x + 5) % 16, (y + 1) % 4);
              }));
}

TEST_F(Effects, RasterScrollMovesEachLineByItsOffset) {
    save("uv.png", {32, 16}, coordinates);
    const Image image = show(
        R"(effects.raster { amplitude = 3, wavelength = 4, shear = 1, lines = { 0, -2 } }:draw("uv.png"))", {32, 16});
    EXPECT_EQ(image, picture({32, 16}, [](int x, int y) {
                  return coordinates(floor_mod(x - std::array{0, 3 - 2, 0, -3 - 2}[y % 4] - y, 32), y);
              }));
}

}  // namespace
}  // namespace chamfer::test
