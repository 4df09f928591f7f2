#include "render/scenes.hpp"

namespace chamfer::test {
namespace {

constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255}, black{0, 0, 0, 255};

/// Sees the metre square round the origin exactly.
draw::Frame square_frame() {
    draw::Frame frame = furnace_frame({0, 0, 5}, {0, 0, 0}, {0, 0, 0});
    frame.camera->orthographic = true;
    frame.camera->height_m = 1;
    return frame;
}

TEST(Meshes, ShowAnUnlitTextureOfAnyWidthByteForByteAndTheRightWayUp) {
    Image image = Image::filled({37, 37});
    std::mt19937 random(1);
    for (Pixel& pixel : image.pixels) pixel = std::bit_cast<Pixel>(static_cast<std::uint32_t>(random() | 0xff000000));
    draw::Frame frame = square_frame();
    frame.meshes = {shape(make_quad(), {.texture = texture_of(image), .unlit = true})};
    EXPECT_LE(difference(Studio().shoot(frame, image.size()), image), 1);
}

TEST(Meshes, AddressEachAxisOfATextureByItsOwnMode) {
    Studio studio;
    const Image image{2, 1, {red, green}};
    const std::map<Wrap, std::vector<Pixel>> rows{{Wrap::clamp, {red, green, green, green}},
                                                  {Wrap::repeat, {red, green, red, green}},
                                                  {Wrap::mirror, {red, green, green, red}},
                                                  {Wrap::border, {red, green, black, black}}};
    for (const auto& [wrap, row] : rows) {
        draw::Frame frame = square_frame();
        const auto texture = texture_of(image, {.filter = Filter::nearest, .wrap_x = wrap, .wrap_y = Wrap::repeat});
        frame.meshes = {
            shape(make_quad(), {.texture = texture, .uv_scale = {2, 2}, .alpha = AlphaMode::blend, .unlit = true})};
        EXPECT_EQ(crop(studio.shoot(frame, {4, 4}), {0, 3}, {4, 1}).pixels, row);
    }
}

TEST(Meshes, NeverShowTheColourOfTransparentTexels) {
    Studio studio;
    Image image = Image::filled({16, 16}, {255, 0, 255, 0});
    for (int i = 0; i < 256; i += 3) image.pixels[i] = green;
    for (const AlphaMode alpha : {AlphaMode::blend, AlphaMode::cutout}) {
        for (const int size : {5, 50}) {
            draw::Frame frame = square_frame();
            frame.meshes = {shape(
                make_quad(), {.texture = texture_of(image, {}), .alpha = alpha, .alpha_cutoff = 0.1f, .unlit = true})};
            const Image picture = studio.shoot(frame, IVec2(size));
            EXPECT_EQ(count_pixels(picture, [](Pixel p) { return p.r > 0 || p.b > 0; }), 0);
            EXPECT_GT(count_pixels(picture, [](Pixel p) { return p.g > 100; }), size);
        }
    }
}

TEST(Meshes, FollowATextureThatIsReloaded) {
    Studio studio;
    const auto texture = texture_of(Image::filled({1, 1}, red));
    draw::Frame frame = square_frame();
    frame.meshes = {shape(make_quad(), {.texture = texture, .unlit = true})};
    EXPECT_EQ(studio.shoot(frame, {1, 1}).at(0, 0), red);
    *texture = Texture::of(Image::filled({3, 2}, blue));
    EXPECT_EQ(studio.shoot(frame, {1, 1}).at(0, 0), blue);
}

TEST(Meshes, BlendFromBackToFrontWhateverTheirOrderInTheFrame) {
    Studio studio;
    draw::Frame frame = square_frame();
    frame.meshes = {shape(make_quad(), {.color = {1, 0, 0, 0.5f}, .alpha = AlphaMode::blend, .unlit = true}, {0, 0, 1}),
                    shape(make_quad(), {.color = {0, 1, 0, 0.5f}, .alpha = AlphaMode::blend, .unlit = true})};
    for (int order = 0; order < 2; ++order) {
        EXPECT_LE(difference(studio.shoot(frame, {2, 2}).at(0, 0), pixel_of({0.5f, 0.25f, 0})), 1);
        std::ranges::reverse(frame.meshes);
    }
}

TEST(Meshes, HideTheirBacksUnlessDoubleSidedAndKeepTheirFrontsWhenMirrored) {
    Studio studio;
    const auto seen = [&](const Vec3& scale, bool double_sided) {
        draw::Frame frame = square_frame();
        frame.meshes = {shape(make_quad(), {.double_sided = double_sided, .unlit = true}, Vec3(0), scale)};
        return studio.shoot(frame, {2, 2}).at(0, 0) != black;
    };
    EXPECT_TRUE(seen({-1, 1, 1}, false));
    EXPECT_FALSE(seen({-1, 1, -1}, false));
    EXPECT_TRUE(seen({-1, 1, -1}, true));
}

TEST(Meshes, ThatAreAlikeShareOneDraw) {
    Studio studio;
    draw::Frame frame = plain_frame({0, 0, 30}, {0, 0, 0});
    const auto cube = std::make_shared<Mesh>(make_cube());
    for (int i = 0; i < 200; ++i)
        frame.meshes.push_back({cube, std::make_shared<Surface>(Surface{.color = {1, i % 2 * 1.0f, 0}, .unlit = true}),
                                compose({i % 20 * 2 - 20, i / 20 * 2 - 10, 0}, {1, 0, 0, 0}, Vec3(1))});
    const Image image = studio.shoot(frame, {128, 96});
    EXPECT_EQ(pixel_at(image, frame, {0, 0, 0}), red);
    EXPECT_EQ(pixel_at(image, frame, {2, 0, 0}), (Pixel{255, 255, 0, 255}));
    constexpr int sky_and_encoding = 2;
    EXPECT_EQ(studio.renderer->statistics().draw_calls, 2 + sky_and_encoding);
}

TEST(Meshes, ArePosedOnTheDeviceAsTheFormulaSays) {
    Mesh rigged = make_sphere(8), posed = rigged;
    const std::vector<Mat4> joints{Mat4(1), compose({0.4f, 0.2f, 0}, glm::angleAxis(0.6f, Vec3(0, 0, 1)), Vec3(1))};
    rigged.morphs.resize(2);
    for (Vertex& vertex : posed.vertices) {
        const float upper = vertex.position.y + 0.5f;
        rigged.skin.push_back({{0, 0, 0, 1}, {1 - upper, 0, 0, upper}});
        rigged.morphs[0].positions.emplace_back(9);
        rigged.morphs[1].positions.emplace_back(vertex.position.x, 0, 0);
        vertex.position.x *= 1.5f;
        const Mat4 blend = joints[0] * (1 - upper) + joints[1] * upper;
        vertex.position = blend * Vec4(vertex.position, 1);
        vertex.normal = glm::normalize(glm::inverse(glm::transpose(Mat3(blend))) * vertex.normal);
    }
    rigged.finish();
    posed.finish();

    Studio studio;
    draw::Frame frame = plain_frame({0, 0.5f, 2}, {0, 0, 0});
    frame.environment.shadows = false;
    frame.meshes = {shape(posed, {})};
    const Image expected = studio.shoot(frame, {64, 64});
    frame.meshes = {shape(rigged, {})};
    EXPECT_GT(difference(studio.shoot(frame, {64, 64}), expected), 50);
    frame.joints = {Mat4(0), joints[0], joints[1]};
    frame.morph_weights = {7, 0, 0.5f};
    frame.meshes[0].first_joint = frame.meshes[0].first_morph = 1;
    frame.meshes[0].joint_count = frame.meshes[0].morph_count = 2;
    EXPECT_LE(difference(studio.shoot(frame, {64, 64}), expected), 1);
}

TEST(Meshes, AndTheirShadowsAreNotCulledWhereOnlyTheirPoseIsInView) {
    Mesh mesh = make_cube();
    mesh.skin.resize(mesh.vertices.size());
    mesh.finish();
    Studio studio;
    draw::Frame frame = plain_frame({10, 3, 3}, {10, 0, 0});
    frame.camera->fov = degrees(40);
    frame.environment.sun_direction = {-2, 1, 0};
    frame.meshes = {floor_of(60), shape(mesh, {.color = {1, 0, 0}})};
    frame.meshes[1].joint_count = 1;
    bool shadow_came_first = false;
    for (int step = 0; step <= 10; ++step) {
        frame.joints = {compose({step, 1, 0}, {1, 0, 0, 0}, Vec3(1))};
        frame.graphics.culling = true;
        const Image culled = studio.shoot(frame, {48, 48});
        frame.graphics.culling = false;
        EXPECT_LE(difference(culled, studio.shoot(frame, {48, 48})), 1) << step;
        const int cube = count_pixels(culled, [](Pixel p) { return p.r > 2 * p.g; });
        shadow_came_first |= cube == 0 && count_pixels(culled, [](Pixel p) { return p.r < 180; }) > 20;
        if (step == 10) EXPECT_GT(cube, 100);
    }
    EXPECT_TRUE(shadow_came_first);
}

TEST(Meshes, WithImpossibleNumbersAreLeftOut) {
    Studio studio;
    draw::Frame frame = square_frame();
    Mesh broken = make_quad();
    broken.indices[1] = 99;
    const float nan = std::nanf("");
    frame.meshes = {shape(broken, {.unlit = true}), shape(make_quad(), {.unlit = true}, Vec3(nan)), {}};
    frame.lights = {{.position = Vec3(nan)}};
    frame.lines = {{.to = Vec3(nan)}};
    EXPECT_EQ(studio.shoot(frame, {4, 4}), Image::filled({4, 4}, black));
    frame.camera->position.x = nan;
    EXPECT_EQ(studio.shoot(frame, {4, 4}), Image::filled({4, 4}, black));
}

TEST(Lines, AreHiddenByWhatIsInFrontUnlessOnTop) {
    draw::Frame frame = square_frame();
    frame.meshes = {shape(make_quad(), {.color = {0, 0, 1}, .unlit = true}, {0.5f, 0, 0})};
    frame.lines = {{{-1, 0.125f, -1}, {1, 0.125f, -1}, {1, 0, 0}},
                   {{-1, -0.125f, -1}, {1, -0.125f, -1}, {0, 1, 0}, true}};
    EXPECT_EQ(crop(Studio().shoot(frame, {4, 4}), {1, 1}, {2, 2}).pixels, (std::vector{red, blue, green, green}));
}

}  // namespace
}  // namespace chamfer::test
