#include "runtime/screen.hpp"

namespace chamfer::test {

TEST_F(Screen, A2dLightFallsOffByItsFormulaThroughTheCameraAndIsBlocked) {
    const Image image = show(R"(
        scene.spawn { transform = { position = vec3(900, 500, 0) }, camera2d = { zoom = 2, ambient = { 0.2, 0.2, 0.2 } } }
        scene.spawn { transform = { position = vec3(900, 500, 0) }, light2d = { radius = 30, glow = 0, shadows = true, color = { 0.8, 0, 0 } } }
        scene.spawn { transform = { position = vec3(908, 500, 0) }, body2d = { size = { 4, 8 }, motion = "static" } }
        draw.clear({ 1, 1, 1 })
        draw.rectangle(0, 0, 4, 4, { z = 101 }))",
                             {128, 128});
    for (int x = 4; x < 64; x += 6)
        EXPECT_NEAR(image.at(x, 64).r, 255 * (0.2 + 0.8 * std::pow(1 - std::pow((63.5 - x) / 60, 2), 2)), 4) << x;
    EXPECT_LE(difference(image.at(96, 64), {51, 51, 51, 255}), 1);
    EXPECT_GT(image.at(80, 64).r, 200);
    EXPECT_EQ(image.at(1, 1), white);
}

TEST_F(Screen, A2dLightKeepsToItsCone) {
    const Image image = show(R"(
        scene.spawn { camera2d = { ambient = { 0, 0, 0 } }, transform = { position = vec3(32, 32, 0) } }
        scene.spawn { transform = { position = vec3(32, 32, 0), rotation = vec3(0, 0, 90) }, light2d = { radius = 60, cone = 60 } }
        draw.clear({ 1, 1, 1 }))",
                             {64, 64});
    EXPECT_GT(image.at(38, 52).r, 150);
    for (const IVec2 dark : {IVec2(50, 52), IVec2(14, 52), IVec2(32, 12), IVec2(52, 30), IVec2(12, 30)})
        EXPECT_EQ(image.at(dark.x, dark.y), black);
}

TEST_F(Screen, WhatTheCameraHoldsLooksTheSameBeforeAWallAsInTheOpen) {
    const auto look = [&](std::string_view held, float wall) {
        return show(fmt::format(R"(
            graphics.post = {{}}
            local eye = scene.spawn {{ transform = {{ position = vec3(5, 1, 0) }}, camera = {{}} }}
            local hand = scene.spawn {{ parent = eye, transform = {{ position = vec3(0.2, -0.1, -1) }}, {} }}
            for i, color in ipairs {{ {{ 1, 0, 0 }}, {{ 0, 1, 0 }} }} do
                scene.spawn {{ parent = hand, transform = {{ position = vec3(0, 0, -0.2 * i), scale = vec3(0.2 * i) }},
                              mesh = {{ color = color, unlit = true }} }}
            end
            scene.spawn {{ transform = {{ position = vec3(5, 1, {}), scale = vec3(99) }},
                          mesh = {{ shape = "quad", color = {{ 0, 0, 1 }}, unlit = true }} }})",
                                held, -wall),
                    {48, 48});
    };
    const Image open = look("", 5);
    EXPECT_EQ(difference(look("held = {}", 0.15f), open), 0);
    EXPECT_GT(difference(look("", 0.15f), open), 200);
}

}  // namespace chamfer::test
