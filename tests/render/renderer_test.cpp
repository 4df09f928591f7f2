#include "assets/texture.hpp"
#include "draw/painter.hpp"
#include "render/scenes.hpp"

namespace chamfer::test {
namespace {

TEST(Renderer, FollowsTheSizeAskedForAndRefusesImpossibleOnes) {
    Studio studio;
    for (const IVec2 size : {IVec2(33, 7), IVec2(1, 1), IVec2(64, 65)})
        EXPECT_EQ(studio.shoot({}, size), Image::filled(size, {0, 0, 0, 255}));
    EXPECT_CONTAINS(refusal(studio.renderer->draw({}, {0, 5})), "0 by 5");
    EXPECT_CONTAINS(refusal(studio.renderer->draw({}, {5, 100000})), "16384");
}

TEST(Renderer, ClipsAnOverlayAndShowsThePictureInIt) {
    Studio studio;
    studio.shoot({}, {4, 4});
    const auto red = std::make_shared<Texture>(Texture::of(Image::filled({3, 3}, {255, 0, 0, 255})));
    const render::Overlay overlay{
        .vertices = {{{0, 0}, {0, 0}, ~0u}, {{40, 0}, {2, 0}, ~0u}, {{0, 40}, {0, 2}, ~0u}},
        .indices = {0, 1, 2},
        .batches = {{.texture = red, .clip_min = {-5, 0}, .clip_max = {99, 8}, .index_count = 3},
                    {.clip_max = {5, 20}, .index_count = 3}}};
    const Image image = must(studio.renderer->read_back({20, 20}, overlay));
    EXPECT_EQ(image.at(5, 7), (Pixel{255, 0, 0, 255}));
    EXPECT_EQ(image.at(5, 8), (Pixel{0, 0, 0, 255}));
    EXPECT_EQ(image.at(4, 7), (Pixel{0, 0, 0, 255}));
}

TEST(Renderer, DrawsTheGameAtItsRenderScaleAndTheHudInFull) {
    Studio studio;
    draw::Painter painter;
    painter.canvas.size = {16, 16};
    painter.begin();
    const auto stripe = [&](float y) -> Result<> {
        painter.add({}, 0, {}, {{4, y}, {5.25f, y + 8}}, {0, 0, 1, 1}, Vec4(1));
        return {};
    };
    must(stripe(0));
    must(painter.hud([&] { return stripe(8); }));
    draw::Frame frame;
    frame.canvas = &painter.canvas;
    const auto row = [&](int y) {
        const Image image = studio.shoot(frame, {16, 16});
        return std::vector<int>{image.at(3, y).r, image.at(4, y).r, image.at(5, y).r, image.at(6, y).r};
    };
    const std::vector sharp{0, 255, 0, 0};
    EXPECT_EQ(row(2), sharp);
    frame.graphics.render_scale = 0.5f;
    EXPECT_EQ(row(13), sharp);
    for (const auto [got, wanted] : std::views::zip(row(2), std::array{64, 191, 191, 64})) EXPECT_NEAR(got, wanted, 1);
    studio.renderer = must(render::Renderer::create(studio.jobs, {.validate = true, .render_scale = 1}));
    EXPECT_EQ(row(2), sharp);
}

TEST(Renderer, PlaysOnALargeScreenAtFewerPixelsIfThePresetIsLow) {
    Studio studio;
    draw::Frame frame = furnace_frame({1, 1, 2}, Vec3(0), {1, 1, 1});
    frame.graphics.preset = draw::Preset::software;
    frame.meshes = {shape(make_cube(), {.color = {1, 0, 0}, .unlit = true}, Vec3(0))};
    const auto played = [&](std::optional<float> scale) {
        frame.graphics.render_scale = scale;
        must(studio.renderer->draw(frame, {2400, 1500}));
        return must(studio.renderer->read_back()).pixels;
    };
    const auto usual = played({});
    EXPECT_TRUE(usual == played(0.8f));
    EXPECT_FALSE(usual == played(1));
}

TEST(Renderer, MixesTheLightOfTwoStepsThatShareARefresh) {
    Studio studio;
    draw::Canvas canvas{.size = {4, 4}};
    draw::Frame frame;
    frame.canvas = &canvas;
    const auto shown = [&](Color color, std::optional<float> share) {
        canvas.game.clear = color;
        must(studio.renderer->draw(frame, {4, 4}));
        studio.renderer->mix_with_previous(share);
        return must(studio.renderer->read_back()).at(1, 2);
    };
    EXPECT_EQ(shown({1, 0, 0}, 0.5f), (Pixel{255, 0, 0, 255}));
    EXPECT_LE(difference(shown({0, 1, 0}, 0.25f), pixel_of({0.25f, 0.75f, 0})), 1);
    EXPECT_LE(difference(shown({0, 0, 1}, 0.5f), pixel_of({0, 0.5f, 0.5f})), 1);
    EXPECT_EQ(shown({1, 0, 0}, {}), (Pixel{255, 0, 0, 255}));
    EXPECT_EQ(shown({0, 1, 0}, 0.5f), (Pixel{0, 255, 0, 255}));
}

}  // namespace
}  // namespace chamfer::test
