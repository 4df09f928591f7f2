#include "runtime/screen.hpp"

namespace chamfer::test {
namespace {

class BadPixel : public Screen, public testing::WithParamInterface<const char*> {};

TEST_P(BadPixel, FromAGamesShaderStaysWhereItIsThroughBloom) {
    folder.write("bad.frag", fmt::format(R"(vec4 effect(vec2 uv) {{
        return ivec2(screen_position()) == ivec2(20) ? vec4(vec3(uintBitsToFloat({}u)), 1.0) : texture(image, uv);
    }})",
                                         GetParam()));
    const Image image = show(R"(
        graphics.post = { { shader = "bad.frag" }, { pass = "bloom" }, { pass = "tonemap" }, { pass = "fxaa" } }
        scene.environment.background = { 0.5, 0.5, 0.5 }
        scene.spawn { camera = {} }
        scene.spawn { transform = { position = vec3(0, 0, 50) }, mesh = {} })",
                             {64, 64});
    const Pixel grey = image.at(63, 63);
    EXPECT_NEAR(grey.r, 128, 40);
    // Infinity is a very bright light, and has a halo.
    const bool glows = std::string_view(GetParam()) == "0x7f800000";
    for (int i = 0; i < 64 * 64; ++i) {
        if (std::max(std::abs(i % 64 - 20), std::abs(i / 64 - 20)) <= 2) continue;
        ASSERT_GE(image.pixels[i].r, grey.r - 1) << i;
        ASSERT_TRUE(glows || image.pixels[i] == grey) << i;
    }
}

INSTANTIATE_TEST_SUITE_P(NotANumberAndInfinities, BadPixel, testing::Values("0x7fc00000", "0x7f800000", "0xff800000"));

using FlatParticles = Screen;

TEST_F(FlatParticles, InTheWorldFollowTheCamerasPlaceZoomAndTurnAndOnTheCanvasDoNot) {
    show(R"(
        scene.spawn { transform = { position = vec3(500, 300, 0), rotation = vec3(0, 0, 180) }, camera2d = { zoom = 2 } }
        local function dot(space, x, y, color)
            scene.spawn { transform = { position = vec3(x, y, 0) }, particles = { space = space, rate = 0, burst = 1,
                lifetime = 100, velocity = vec3(0, 0, 0), spread = 0, variation = 0, size = 8, color = color } }
        end
        dot("world2d", 490, 295, { 0, 1, 0 })
        dot("canvas", 10, 10, { 1, 0, 0 }))",
         {64, 64});
    must(step());
    const Image after = shoot();
    EXPECT_GT(after.at(52, 42).g, 200);
    EXPECT_GT(after.at(52 + 4, 42).g, 20);
    EXPECT_EQ(after.at(52 + 9, 42), black);
    EXPECT_GT(after.at(10, 10).r, 150);
    EXPECT_EQ(after.at(10 + 5, 10), black);
}

}  // namespace
}  // namespace chamfer::test
