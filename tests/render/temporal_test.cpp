#include "render/scenes.hpp"

namespace chamfer::test {
namespace {

class TemporalAa : public testing::Test {
protected:
    static constexpr IVec2 size{96, 64};

    static draw::Frame dark_frame(const Point& origin = Point(0)) {
        draw::Frame frame = furnace_frame({0, 0, 10}, {0, 0, 0}, {0, 0, 0});
        frame.origin = origin;
        frame.camera->position += origin;
        frame.graphics = {.preset = draw::Preset::low, .temporal_aa = true};
        return frame;
    }
    /// Slanted bars, each thinner than two pixels.
    static void add_bars(draw::Frame& frame) {
        const draw::MeshDraw bar = shape(make_quad(), {.color = {0.4f, 0.4f, 0.4f}, .unlit = true});
        for (int i = -6; i <= 6; ++i)
            frame.meshes.emplace_back(bar).matrix =
                compose(Vec3(1.3f * i, 0, 0), glm::angleAxis(0.15f, Vec3(0, 0, 1)), Vec3(0.3f, 30, 1));
    }
    /// Squares of two colours, so that a ghost of either is like some neighbour.
    static Surface chequered(int squares, Pixel one, Pixel other) {
        Image image = Image::filled(IVec2(squares), one);
        for (int i = 0; i < squares * squares; ++i)
            if ((i % squares + i / squares) % 2 == 0) image.pixels[i] = other;
        return {.texture = texture_of(std::move(image)), .unlit = true};
    }
    static float light_of(Pixel pixel) { return srgb_to_linear(static_cast<float>(pixel.r) / 255); }

    [[nodiscard]] Image play(const draw::Frame& frame) const {
        must(studio.renderer->draw(frame, size));
        return must(studio.renderer->read_back());
    }
    /// The mean error in red light, against a still of 36 samples a pixel, in some columns of the middle rows.
    float error_of(const Image& image, const draw::Frame& frame, int first = 4, int end = size.x - 4) {
        constexpr int each = 6, rows = 16;
        const Image fine = studio.shoot(frame, size * each);
        float sum = 0;
        for (int y = (size.y - rows) / 2; y < (size.y + rows) / 2; ++y) {
            for (int x = first; x < end; ++x) {
                float wanted = 0;
                for (int i = 0; i < each * each; ++i)
                    wanted += light_of(fine.at(x * each + i % each, y * each + i / each));
                sum += std::abs(light_of(image.at(x, y)) - wanted / (each * each));
            }
        }
        return sum / static_cast<float>(rows * (end - first));
    }

    Studio studio;
};

TEST_F(TemporalAa, SettlesOnTheTrueCoverageAndLeavesStillsAlone) {
    draw::Frame frame = dark_frame();
    add_bars(frame);
    const Image still = studio.shoot(frame, size);
    Image played = play(frame);
    for (int frames = 0; !studio.renderer->statistics().settled; played = play(frame)) ASSERT_LT(++frames, 100);
    EXPECT_EQ(studio.shoot(frame, size), still);
    EXPECT_LT(error_of(played, frame), error_of(still, frame) / 3);
    frame.graphics.temporal_aa = false;
    EXPECT_EQ(studio.shoot(frame, size), still);
}

TEST_F(TemporalAa, KeepsEdgesFromCrawlingNearTheOriginAndFarFromIt) {
    const auto slide = [&](const Point& origin, bool is_on) {
        draw::Frame frame = dark_frame(origin);
        add_bars(frame);
        frame.graphics.temporal_aa = is_on;
        std::vector<Image> images;
        for (int i = 0; i < 32; ++i, frame.camera->position.x += 0.02) images.push_back(play(frame));
        return images;
    };
    // An edge that slides evenly changes each pixel at an even rate.
    const auto jerk_of = [](const std::vector<Image>& images) {
        float sum = 0;
        for (std::size_t i = 18; i < images.size(); ++i)
            for (std::size_t at = 0; at < images[i].pixels.size(); ++at)
                sum += std::abs(light_of(images[i].pixels[at]) - 2 * light_of(images[i - 1].pixels[at]) +
                                light_of(images[i - 2].pixels[at]));
        return sum;
    };
    const std::vector<Image> near = slide(Point(0), true), far = slide(Point(2048.0 * 15000, 0, -2048.0 * 9000), true);
    EXPECT_LT(jerk_of(near), jerk_of(slide(Point(0), false)) / 2);
    EXPECT_LE(difference(near.back(), far.back()), 2);
}

TEST_F(TemporalAa, KeepsNothingFromBeforeACut) {
    constexpr Pixel red{150, 0, 0, 255}, black{0, 0, 0, 255};
    const auto error_after = [&](std::uint64_t shot) {
        draw::Frame frame = dark_frame();
        frame.meshes = {shape(make_quad(), chequered(48, red, black), Vec3(0), Vec3(24))};
        for (int i = 0; i < 8; ++i) std::ignore = play(frame);
        frame.meshes = {shape(make_quad(), chequered(48, black, red), Vec3(0), Vec3(24))};
        frame.shot = shot;
        return error_of(play(frame), frame);
    };
    EXPECT_LT(error_after(1), error_after(0) / 2);
}

TEST_F(TemporalAa, FollowsAModelThatMovesByItsMatrixOrItsJointsAndLeavesNoGhost) {
    constexpr Pixel red{150, 0, 0, 255}, black{0, 0, 0, 255};
    for (const bool by_joint : {false, true}) {
        draw::Frame frame = dark_frame();
        Mesh card = make_quad();
        if (by_joint) card.skin.assign(card.vertices.size(), {.weights = {1, 0, 0, 0}});
        card.finish();
        frame.meshes = {shape(make_quad(), chequered(48, red, black), {0, 0, -0.5f}, Vec3(24)),
                        shape(std::move(card), chequered(6, black, red))};
        frame.meshes[1].joint_count = by_joint ? 1 : 0;
        frame.joints = {Mat4(1)};
        Image played;
        for (int i = 0; i <= 20; ++i) {
            (by_joint ? frame.joints[0] : frame.meshes[1].matrix) =
                compose(Vec3(0.5f * static_cast<float>(i - 20), 0, 0), Quat(1, 0, 0, 0), Vec3(6));
            played = play(frame);
        }
        // The card is 27 pixels wide, in the middle. A pixel that is half of some other frame is off by 0.15.
        EXPECT_LT(error_of(played, frame, 37, 59), 0.03f) << by_joint;
        EXPECT_LT(error_of(played, frame, 24, 33), 0.045f) << by_joint;
    }
}

}  // namespace
}  // namespace chamfer::test
