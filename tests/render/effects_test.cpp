#include <thread>

#include "draw/canvas.hpp"
#include "render/scenes.hpp"
#include "voxel/cell.hpp"

// What a game may ask for under "graphics".
namespace chamfer::test {
namespace {

using voxel::Cell;

constexpr IVec2 effects_size{128, 96};

draw::Graphics all_effects(draw::Preset preset) {
    return {.preset = preset,
            .temporal_aa = true,
            .contact_shadows = true,
            .light_shafts = true,
            .cloud_shadows = true,
            .fine_water = true};
}

class Effects : public testing::Test {
protected:
    Image shoot(const draw::Frame& frame) { return studio.shoot(frame, effects_size); }
    Cell cube_of(voxel::Material material) { return Cell::cube(must(world->define_material(std::move(material)))); }
    /// A lake with a red tower at its far side.
    draw::Frame lake() {
        must(world->fill({{-30, -4, -30}, {30, -4, 12}}, stone));
        must(world->fill(
            {{-30, -3, -30}, {30, -1, 12}},
            cube_of({.name = "water", .color = {0.1f, 0.4f, 0.5f, 0.7f}, .liquid = true, .roughness = 0.1f})));
        must(world->fill({{2, -3, -22}, {7, 6, -20}},
                         cube_of({.name = "red", .color = {1, 0, 0}, .emissive = {1, 0, 0}})));
        draw::Frame frame = plain_frame({0, 2, 8}, {0, 0, -20});
        frame.terrain.world = world;
        frame.graphics.preset = draw::Preset::low;
        return frame;
    }

    Studio studio;
    std::shared_ptr<voxel::World> world = std::make_shared<voxel::World>(studio.jobs);
    Cell stone = cube_of({.name = "stone", .color = {0.5f, 0.5f, 0.5f}});
};

TEST_F(Effects, AreLeftOutOnTheSoftwarePreset) {
    draw::Frame frame = lake();
    frame.environment.clouds = 0.5f;
    frame.graphics.preset = draw::Preset::software;
    const Image plain = shoot(frame);
    frame.graphics = all_effects(draw::Preset::software);
    EXPECT_EQ(shoot(frame), plain);
}

TEST_F(Effects, GiveAStillThatDependsOnNoFrameBeforeIt) {
    draw::Frame frame = lake();
    frame.graphics = all_effects(draw::Preset::low);
    frame.graphics.eye_adaptation = true;
    frame.environment = {.time_of_day = 17, .mist = 0.2f, .rain = 0.2f};
    const Image first = shoot(frame);
    draw::Frame other = frame;
    other.environment.time_of_day = 0;
    for (other.seconds = 50; other.seconds < 53; ++other.seconds) must(studio.renderer->draw(other, effects_size));
    EXPECT_EQ(shoot(frame), first);
}

TEST_F(Effects, ContactShadowsDarkenTheFloorBesideAModelAndNowhereElse) {
    draw::Frame frame = furnace_frame({0, 3, 3}, {0, 0, 0}, {0.8f, 0.8f, 0.8f});
    frame.graphics.preset = draw::Preset::low;
    frame.meshes = {floor_of(40), shape(make_cube(), {}, {0, 0.5f, 0})};
    const Image plain = shoot(frame);
    frame.graphics.contact_shadows = true;
    const Image shaded = shoot(frame);
    const auto darker_at = [&](const Vec3& point) {
        return pixel_at(plain, frame, point).g - pixel_at(shaded, frame, point).g;
    };
    EXPECT_GT(darker_at({0, 0, 0.58f}), 15);
    EXPECT_GT(darker_at({0, 0, 0.58f}), darker_at({0, 0, 0.9f}));
    for (const Vec3 open : {Vec3(0, 0, 1.8f), Vec3(2, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, -4)})
        EXPECT_EQ(darker_at(open), 0);

    frame.meshes[0].surface = std::make_shared<Surface>(Surface{.color = {0.5f, 0.5f, 0.5f}, .unlit = true});
    EXPECT_NEAR(pixel_at(shoot(frame), frame, {0, 0, 0.58f}).g, 128, 1);
}

TEST_F(Effects, LightShaftsShowOnlyWhereTheLineOfSightCrossesSunlitAir) {
    // A closed black hall, with one hole in its roof.
    const Cell black = cube_of({.name = "black", .color = {0, 0, 0}});
    must(world->fill({{-9, -1, -12}, {9, 8, 3}}, black));
    must(world->fill({{-8, 0, -11}, {8, 7, 2}}, Cell()));
    must(world->fill({{1, 8, -5}, {2, 8, -4}}, Cell()));
    draw::Frame frame = plain_frame({0, 3, 0}, {0, 3, -1});
    frame.terrain.world = world;
    frame.environment.sun_direction = Vec3(0, 1, 0);
    frame.graphics.preset = draw::Preset::low;
    const Image plain = shoot(frame);
    frame.graphics.light_shafts = true;
    const Image shafts = shoot(frame);
    const auto brighter_at = [&](const Vec3& point) {
        return pixel_at(shafts, frame, point).g - pixel_at(plain, frame, point).g;
    };
    for (const float y : {2.0f, 5.0f}) {
        EXPECT_GT(brighter_at({2, y, -4}), 12);
        EXPECT_EQ(brighter_at({-2, y, -4}), 0);
    }
}

TEST_F(Effects, ACloudStandsBetweenEachShadowAndTheSun) {
    draw::Frame above = plain_frame({0, 100, 0}, {0, 0, 0});
    above.camera->orthographic = true;
    above.camera->height_m = 3000;
    above.meshes = {floor_of(5000)};
    above.environment = {
        .sun_direction = Vec3(0.5f, 1, 0.2f), .shadows = false, .ambient = 0, .clouds = 0.68f, .haze = 0};
    above.graphics = {.preset = draw::Preset::medium, .cloud_shadows = true};
    above.seconds = 100;
    const Image ground = shoot(above);
    const auto [darkest, brightest] = std::ranges::minmax(ground.pixels, {}, &Pixel::g);
    ASSERT_LT(darkest.g, brightest.g * 2 / 3);

    IVec2 checked(0);
    for (int i = 0; i < 25; ++i) {
        const Vec3 point(500 * (i % 5 - 2), 0, 500 * (i / 5 - 2));
        const auto all_round = [&](int level) {
            return std::ranges::all_of(
                std::array{Vec3(0), Vec3(60, 0, 0), Vec3(-60, 0, 0), Vec3(0, 0, 60), Vec3(0, 0, -60)},
                [&](const Vec3& step) { return std::abs(pixel_at(ground, above, point + step).g - level) < 3; });
        };
        const bool is_shaded = all_round(darkest.g);
        if (!is_shaded && !all_round(brightest.g)) continue;
        draw::Frame up = above;
        up.camera = draw::Camera::looking_at(point + Vec3(0, 1, 0), point + *above.environment.sun_direction * 1e4f);
        up.camera->fov = degrees(10);
        // The sun's disc is far brighter than any cloud.
        up.post = draw::PostChain{draw::ToneMap{.curve = draw::ToneCurve::linear, .exposure = 0.05f}};
        const int sun = shoot(up).at(effects_size.x / 2, effects_size.y / 2).r;
        EXPECT_EQ(sun < 160, is_shaded) << point.x << " " << point.z << ": " << sun;
        ++checked[is_shaded ? 0 : 1];
    }
    EXPECT_GE(std::min(checked.x, checked.y), 2);
}

TEST_F(Effects, FineWaterShowsTheLandWhereAMirrorWould) {
    draw::Frame frame = lake();
    const auto redness_at = [&](const Image& image, const Vec3& point) {
        const Pixel pixel = pixel_at(image, frame, point);
        return pixel.r - pixel.g;
    };
    EXPECT_LT(redness_at(shoot(frame), {5, -4, -19}), 40);
    frame.graphics.fine_water = true;
    const Image image = shoot(frame);
    // The tower's front is from x = 2 to 8, and 7 m high.
    for (const float y : {-2.0f, -5.0f}) {
        EXPECT_GT(redness_at(image, {5, y, -19}), 60) << y;
        EXPECT_LT(redness_at(image, {-1, y, -19}), 0) << y;
        EXPECT_LT(redness_at(image, {11, y, -19}), 0) << y;
    }
    EXPECT_LT(redness_at(image, {5, -11, -19}), 0);
}

TEST_F(Effects, TheEyeGetsUsedToACaveByDegreesAndLeavesTheDayAlone) {
    must(world->fill({{-6, -1, -9}, {6, 5, 3}}, stone));
    must(world->fill({{-5, 0, -8}, {5, 4, 2}}, Cell()));
    draw::Frame day = plain_frame({0, 8, 0}, {0, 6, -4});
    day.terrain.world = world;
    day.post = draw::PostChain{draw::ToneMap{}};
    draw::Frame cave = day;
    cave.camera = draw::Camera::looking_at({0, 2, 0}, {0, 1, -4});
    const Vec3 floor(0, 0, -3), wall(0, 2, -8);
    EXPECT_LT(pixel_at(shoot(cave), cave, floor).g, 4);
    const Image plain_day = shoot(day);

    day.graphics.eye_adaptation = cave.graphics.eye_adaptation = true;
    const Image used = shoot(cave);
    const int near = pixel_at(used, cave, floor).g;
    EXPECT_GT(near, 22);
    EXPECT_LT(near, 60);
    EXPECT_GT(pixel_at(used, cave, wall).g, 12);
    EXPECT_LE(difference(shoot(day), plain_day), 1);

    // It comes down through the roof at the pace that it had, since a jump would be a cut.
    day.camera->position = cave.camera->position + Point(0, 4.6, 0);
    shoot(day);
    std::vector<int> levels;
    for (int i = 1; i <= 16; ++i) {
        cave.seconds = 0.5 * i;
        must(studio.renderer->draw(cave, effects_size));
        levels.push_back(pixel_at(must(studio.renderer->read_back()), cave, floor).g);
    }
    EXPECT_TRUE(std::ranges::is_sorted(levels));
    EXPECT_LT(levels.front(), near * 2 / 3);
    EXPECT_EQ(levels.back(), near);

    shoot(day);
    ++cave.shot;
    must(studio.renderer->draw(cave, effects_size));
    EXPECT_EQ(pixel_at(must(studio.renderer->read_back()), cave, floor).g, near);
}

TEST_F(Effects, NoFrameInPlayWaitsForAPipelineAndThePictureEndsTheSame) {
    const auto renderer = must(render::Renderer::create(studio.jobs, {.validate = true, .compiles_ahead = true}));
    const draw::Canvas canvas{.size = effects_size};
    draw::Frame frame = lake();
    frame.canvas = &canvas;
    frame.post.reset();
    const auto settled_picture = [&](render::Renderer& one) {
        for (int calm = 0; calm < 5; calm = one.statistics().settled ? calm + 1 : 0) {
            must(one.draw(frame, effects_size));
            std::this_thread::sleep_for(std::chrono::milliseconds(calm == 0 ? 20 : 0));
        }
        return must(one.read_back());
    };
    const auto change = [&](const std::function<void()>& how) {
        how();
        must(renderer->draw(frame, effects_size));
    };
    settled_picture(*renderer);
    change([&] { frame.environment.sun_direction = Vec3(0, 0.2f, -1); });
    change([&] { frame.meshes = {shape(make_sphere(), {.alpha = AlphaMode::cutout}, {0, 1, 3})}; });
    change([&] { frame.lights = {{.position = {1, 2, 4}}}; });
    change([&] { frame.environment.mist = frame.environment.rain = frame.environment.clouds = 0.3f; });
    change([&] { frame.graphics = all_effects(draw::Preset::low); });
    change([&] { frame.meshes[0].matrix[3].x += 0.1f; });
    change([&] { frame.graphics.temporal_aa = false; });
    for (std::size_t curve = 0; curve < choices(draw::ToneCurve()).size(); ++curve) {
        const draw::ToneMap tone{.curve = static_cast<draw::ToneCurve>(curve)};
        change([&] {
            frame.post = {tone, tone, draw::Bloom(), draw::LensFlare(), draw::Grade{.contrast = 1.2f}, draw::Fxaa()};
        });
    }
    EXPECT_EQ(renderer->statistics().pipelines_waited_for, 0);
    EXPECT_LE(difference(settled_picture(*renderer), settled_picture(*studio.renderer)), 1);
}

}  // namespace
}  // namespace chamfer::test
