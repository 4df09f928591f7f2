#include "assets/texture.hpp"
#include "render/studio.hpp"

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

}  // namespace
}  // namespace chamfer::test
