#include "render/scenes.hpp"
#include "voxel/cell.hpp"

namespace chamfer::test {
namespace {

using voxel::Cell;

class RainAndSnow : public testing::Test {
protected:
    static constexpr IVec2 size{160, 90};

    /// How many pixels of the lower left and the lower right show anything.
    IVec2 lit_below_horizon(const draw::Frame& frame) {
        const Image image = studio.shoot(frame, size);
        IVec2 counts(0);
        for (int y = size.y / 2 + 2; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                if (std::abs(x - size.x / 2) > 8 && image.at(x, y).g > 0) ++counts[x < size.x / 2 ? 0 : 1];
        return counts;
    }
    [[nodiscard]] draw::Frame against_black(const IVec3& place) const {
        draw::Frame frame = plain_frame({0, 0.5f, 0}, {0, 0.5f, -1});
        frame.camera->position += frame.origin = place;
        frame.environment.background = Color{0, 0, 0};
        frame.terrain.world = world;
        frame.seconds = 3;
        return frame;
    }

    Studio studio;
    std::shared_ptr<voxel::World> world = std::make_shared<voxel::World>(studio.jobs);
    Cell stone = Cell::cube(must(world->define_material({.name = "stone", .color = {0.5f, 0.3f, 0.2f}})));
    Cell glass = Cell::cube(must(world->define_material({.name = "glass", .color = {1, 1, 1, 0.2f}})));
};

TEST_F(RainAndSnow, StayOutFromUnderStoneAndGlassInAnyWindAnywhere) {
    for (const IVec3 place : {IVec3(0), IVec3(2048 * 15000, 0, -2048 * 9000)}) {
        const voxel::CellBox left{place + IVec3(-40, 6, -40), place + IVec3(-1, 6, 8)};
        for (float draw::Environment::* fall : {&draw::Environment::rain, &draw::Environment::snow}) {
            draw::Frame frame = against_black(place);
            frame.environment.*fall = 1;
            frame.environment.wind = {-6, 0, 2};
            for (const Cell roof : {stone, glass}) {
                must(world->fill(left, roof));
                const IVec2 counts = lit_below_horizon(frame);
                EXPECT_EQ(counts.x, 0);
                EXPECT_GT(counts.y, 40);
            }
            must(world->fill(left, Cell()));
            EXPECT_GT(lit_below_horizon(frame).x, 40);
        }
    }
}

TEST_F(RainAndSnow, StayOutFromUnderAModelAndACeilingWhoseTopIsOutOfSight) {
    draw::Frame frame = against_black(IVec3(0));
    frame.environment.rain = 1;
    // Planks, each far too narrow to be a roof.
    for (int i = 0; i < 40; ++i)
        frame.meshes.push_back(shape(make_cube(), {}, {0.5f + static_cast<float>(i), 6, 0}, {1.01f, 0.1f, 80}));
    const IVec2 counts = lit_below_horizon(frame);
    EXPECT_GT(counts.x, 40);
    EXPECT_EQ(counts.y, 0);

    frame.environment.view_distance_m = 48;
    must(world->fill({{-64, 8, -64}, {-1, 255, 31}}, stone));
    EXPECT_EQ(lit_below_horizon(frame), IVec2(0));
}

TEST_F(RainAndSnow, DarkenAndWhitenOnlyTheGroundThatTheyReach) {
    must(world->fill({{-12, -1, -12}, {11, -1, 11}}, stone));
    must(world->fill({{-12, 8, -12}, {-1, 8, 11}}, glass));
    draw::Frame frame = furnace_frame({0, 6, 1}, {0, 0, 0}, {1, 1, 1});
    frame.terrain.world = world;
    const Vec3 sheltered(-2, 0, 0), open(2, 0, 0);
    const auto at = [&](const Vec3& point) { return pixel_at(studio.shoot(frame, size), frame, point); };
    const Pixel under = at(sheltered), dry = at(open);
    frame.environment.wetness = 1;
    EXPECT_LE(difference(at(sheltered), under), 1);
    EXPECT_LT(at(open).r, dry.r - 10);
    frame.environment.snow_cover = 1;
    EXPECT_LE(difference(at(sheltered), under), 1);
    EXPECT_GT(at(open).b, 210);
}

TEST_F(RainAndSnow, CloseTheSkyOverTheStarsAndTheMoon) {
    draw::Frame frame = plain_frame({0, 0, 0}, {0, 1, -0.7f});
    frame.environment.time_of_day = 0;
    const auto bright_pixels = [&] {
        return count_pixels(studio.shoot(frame, size), [](Pixel pixel) { return pixel.r > 110; });
    };
    EXPECT_GT(bright_pixels(), 3);
    frame.environment.rain = 0.8f;
    EXPECT_EQ(bright_pixels(), 0);
}

TEST(Mist, IsAsThickAsItsSumAlongTheLineOfSight) {
    Studio studio;
    constexpr float sky = 0.5f, mist = 0.6f, height = 4, fade = 5;
    for (const Vec3 eye : {Vec3(0, 2, 0), Vec3(0, 30, 0)}) {
        for (const Vec3 target : {Vec3(0, 0, -40), Vec3(0, 9, -70), Vec3(0, 45, -50)}) {
            draw::Frame frame = furnace_frame(eye, target, {sky, sky, sky});
            frame.environment.mist = mist;
            frame.environment.mist_height_m = height;
            frame.environment.mist_fade_m = fade;
            // A black metal that faces the eye gives back next to nothing.
            frame.meshes = {shape(make_quad(), {.color = {0, 0, 0}, .metallic = 1, .roughness = 1}, target, Vec3(20),
                                  frame.camera->rotation)};
            constexpr int steps = 1000;
            float thickness = 0;
            for (int i = 0; i < steps; ++i) {
                const float y = glm::mix(eye.y, target.y, (static_cast<float>(i) + 0.5f) / steps);
                thickness +=
                    0.03f * mist * std::exp(-std::max(y - height, 0.0f) / fade) * glm::distance(eye, target) / steps;
            }
            const float seen = srgb_to_linear(static_cast<float>(studio.shoot(frame, {33, 33}).at(16, 16).g) / 255);
            EXPECT_NEAR(seen, 1.25f * srgb_to_linear(sky) * (1 - std::exp(-thickness)), 0.004f) << eye.y << target.y;
        }
    }
}

}  // namespace
}  // namespace chamfer::test
