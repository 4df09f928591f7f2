#include "render/scenes.hpp"
#include "voxel/shape.hpp"

namespace chamfer::test {
namespace {

using voxel::Cell;

class Blocks : public testing::Test {
protected:
    voxel::MaterialId material(voxel::Material settings) const {
        return must(world->define_material(std::move(settings)));
    }
    void fill(IVec3 low, IVec3 high, Cell cell) const { must(world->fill({low, high}, cell)); }

    [[nodiscard]] draw::Frame with_world(draw::Frame frame) const {
        frame.terrain = {world, std::make_shared<draw::BlockAssets>(images)};
        frame.environment.view_distance_m = 128;
        return frame;
    }

    Studio studio;
    std::shared_ptr<voxel::World> world = std::make_shared<voxel::World>(studio.jobs);
    std::map<std::string, std::shared_ptr<Texture>> images;
};

/// What a surface that is no metal mirrors of a white sky: up to 4 % of the light.
constexpr int most_sheen = 56;

TEST_F(Blocks, ShowEachFaceItsOwnImageUprightAndFollowAReload) {
    constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255}, yellow{255, 255, 0, 255};
    images["side"] = texture_of({2, 2, {red, green, blue, blue}});
    images["top"] = texture_of(Image::filled({5, 5}, yellow));
    fill({0, 0, 0}, {0, 0, 0},
         Cell::cube(material({.name = "box", .texture = voxel::FaceImages{.top = "top", .side = "side"}})));
    const draw::Frame frame = with_world(furnace_frame({0.5f, 1.8f, 2.2f}, Vec3(0.5f), {1, 1, 1}));
    const Image image = studio.shoot(frame, {64, 64});
    EXPECT_LE(difference(pixel_at(image, frame, {0.2f, 0.8f, 1}), red), most_sheen);
    EXPECT_LE(difference(pixel_at(image, frame, {0.8f, 0.8f, 1}), green), most_sheen);
    EXPECT_LE(difference(pixel_at(image, frame, {0.2f, 0.2f, 1}), blue), most_sheen);
    EXPECT_LE(difference(pixel_at(image, frame, {0.5f, 1, 0.5f}), yellow), most_sheen);
    images["top"] = texture_of(Image::filled({1, 1}, green));
    EXPECT_LE(difference(pixel_at(studio.shoot(with_world(frame), {64, 64}), frame, {0.5f, 1, 0.5f}), green),
              most_sheen);
}

TEST_F(Blocks, LetNoSkyIntoAClosedRoomFarFromTheOrigin) {
    const IVec3 middle(4000, 0, -4000);
    const std::array stones{material({.name = "a", .color = {0, 0, 0}}), material({.name = "b", .color = {0, 0, 0}})};
    fill(middle - 21, middle + 21, Cell::cube(stones[0]));
    fill(middle - 19, middle + 19, {});
    std::mt19937 random(3);
    for (int i = 0; i < 900; ++i) {
        IVec3 at = IVec3(random() % 39, random() % 39, random() % 39) - 19;
        at[i % 3] = i % 2 == 0 ? 20 : -20;
        must(world->set(middle + at, Cell(stones[1], i % 5 == 0 ? voxel::air : stones[0], random() % 24)));
    }
    std::uniform_real_distribution<float> any(-18, 18);
    for (int i = 0; i < 16; ++i) {
        const auto point = [&] { return Vec3(middle) + Vec3(any(random), any(random), any(random)); };
        const Image image = studio.shoot(with_world(furnace_frame(point(), point(), {1, 0, 1})), {480, 360});
        EXPECT_LE(difference(image, Image::filled(image.size(), {0, 0, 0, 255})), 1) << i;
    }
}

TEST_F(Blocks, EditedWhereEightChunksMeetLookAsIfBuiltAfresh) {
    const auto build = [&](Cell corner) {
        world = std::make_shared<voxel::World>(studio.jobs);
        const voxel::MaterialId stone = material({.name = "stone"});
        fill({-3, -2, -3}, {2, -1, 2}, Cell::cube(stone));
        fill({-1, 0, -1}, {2, 1, -1}, Cell::cube(stone));
        fill({-1, 0, 0}, {-1, 0, 1}, Cell::cube(stone));
        must(world->set({0, 0, 0}, corner));
    };
    const auto shoot = [&] { return studio.shoot(with_world(plain_frame({2.5f, 2.5f, 3}, {0, 0, 0})), {48, 48}); };
    std::vector<Cell> cells{Cell::cube(1)};
    for (int rotation = 0; rotation < voxel::rotation_count; ++rotation) cells.emplace_back(1, voxel::air, rotation);
    std::vector<Image> afresh;
    for (const Cell cell : cells) {
        build(cell);
        afresh.push_back(shoot());
    }
    build({});
    const Image bare = shoot();
    for (std::size_t i = 0; i < cells.size(); ++i) {
        must(world->set({0, 0, 0}, cells[i]));
        EXPECT_LE(difference(shoot(), afresh[i]), 1) << i;
        EXPECT_GT(difference(bare, afresh[i]), 10) << i;
        must(world->set({0, 0, 0}, {}));
        EXPECT_LE(difference(shoot(), bare), 1) << i;
    }
}

TEST_F(Blocks, InAWrappedWorldLookTheSameOnePeriodOn) {
    must(world->apply(voxel::edit::SetWrap{{64, 0, 0}}));
    const Cell stone = Cell::cube(material({.name = "stone"}));
    fill({0, 0, -8}, {63, 0, 8}, stone);
    fill({1, 1, 0}, {1, 3, 0}, stone);
    const auto from = [&](float x) {
        draw::Frame frame = with_world(plain_frame({x, 4, 2}, {x + 8, 0, 0}));
        frame.environment.shadows = false;
        return studio.shoot(frame, {64, 48});
    };
    EXPECT_LE(difference(from(60), from(-4)), 1);
    EXPECT_GT(difference(from(60), from(30)), 20);
}

TEST_F(Blocks, OnARampNeitherShadeThemselvesNorLetLightUnderIt) {
    const voxel::MaterialId stone = material({.name = "stone"});
    fill({-9, -1, -9}, {9, -1, 9}, Cell::cube(stone));
    // A roof of bare prisms, which touch only along their edges.
    for (int i = 0; i < 6; ++i) fill({i, i, -8}, {i, i, 8}, Cell(stone, voxel::air, voxel::ramp_rotation({1, 0, 0})));
    for (const bool fine : {false, true}) {
        for (const Vec3 sun : {Vec3(-1, 1, 0.2f), Vec3(0, 1, 0), Vec3(0.8f, 1, 0.3f), Vec3(-1, 0.15f, 0)}) {
            draw::Frame frame = with_world(plain_frame({1.5f, 4.5f, 0}, {3, 3, 0}));
            frame.environment.sun_direction = sun;
            frame.environment.ambient = 0;
            frame.graphics.fine_shading = fine;
            const Image shadowed = studio.shoot(frame, {48, 48});
            frame.environment.shadows = false;
            EXPECT_LE(difference(shadowed, studio.shoot(frame, {48, 48})), 1) << sun.x;
            if (sun.x > 0) continue;

            frame.environment.shadows = true;
            frame.camera = draw::Camera::looking_at({3.5f, 1.5f, 0}, {3, 0, 0});
            EXPECT_EQ(count_pixels(studio.shoot(frame, {48, 48}), [](Pixel p) { return p.r > 30; }), 0) << sun.x;
        }
    }
}

TEST_F(Blocks, LeaveACaveAndTheModelsInItDarkUntilALampIsPlaced) {
    fill(IVec3(-6), IVec3(6), Cell::cube(material({.name = "stone"})));
    fill(IVec3(-4), IVec3(4), {});
    draw::Frame frame = with_world(plain_frame({0, 0, 4}, {0, 0, 0}));
    frame.meshes = {shape(make_cube(), {})};
    EXPECT_EQ(count_pixels(studio.shoot(frame, {32, 32}), [](Pixel p) { return p.r > 35; }), 0);
    must(world->set({0, 3, 3}, Cell::cube(material({.name = "lamp", .light = {1, 0, 0}}))));
    const Image lit = studio.shoot(frame, {32, 32});
    for (const Vec3 point : {Vec3(0, 0, 0.5f), Vec3(3, 3, -4)}) {
        EXPECT_GT(pixel_at(lit, frame, point).r, 100);
        EXPECT_LT(pixel_at(lit, frame, point).g, pixel_at(lit, frame, point).r * 0.6);
    }
}

TEST_F(Blocks, OfGlassAndWhatIsBehindThemBlendFromBackToFrontFromEitherSide) {
    // In the dark, each pane adds half of its own glow to half of what is behind it.
    const float third = linear_to_srgb(1.0f / 3);
    const auto pane = [&](int z, const char* name, Color glow) {
        fill({0, 0, z}, {0, 0, z},
             Cell::cube(material({.name = name, .color = {0, 0, 0, 0.5f}, .roughness = 1, .emissive = glow})));
    };
    pane(-2, "red", {third, 0, 0});
    pane(1, "green", {0, third, 0});
    pane(2, "blue", {0, 0, third});
    draw::Frame frame = with_world(furnace_frame({0.5f, 0.5f, 6}, Vec3(0.5f), {0, 0, 0}));
    EXPECT_LE(difference(studio.shoot(frame, {9, 9}).at(4, 4), pixel_of({0.125f, 0.25f, 0.5f})), 1);
    frame.camera = draw::Camera::looking_at({0.5f, 0.5f, -6}, Vec3(0.5f));
    EXPECT_LE(difference(studio.shoot(frame, {9, 9}).at(4, 4), pixel_of({0.5f, 0.25f, 0.125f})), 1);

    const Surface veil{.color = {1, 1, 1, 0.5f}, .alpha = AlphaMode::blend, .double_sided = true, .unlit = true};
    frame.meshes = {shape(make_quad(), veil, {0.5f, 0.5f, 4})};
    // The panes reflect a little of the veil's light away.
    EXPECT_LE(difference(studio.shoot(frame, {9, 9}).at(4, 4), pixel_of(Vec3(0.5f, 0.25f, 0.125f) + 0.0625f)), 2);
    frame.meshes = {shape(make_quad(), veil, {0.5f, 0.5f, -4})};
    EXPECT_LE(difference(studio.shoot(frame, {9, 9}).at(4, 4), pixel_of(Vec3(0.5f, 0.25f, 0.125f) / 2.0f + 0.5f)), 1);
}

TEST_F(Blocks, ThatAreCutOutShowWhatIsBehindAndLetTheSunThrough) {
    images["half"] = texture_of({2, 2, {{0, 255, 0, 255}, {255, 0, 0, 0}, {0, 255, 0, 255}, {255, 0, 0, 0}}});
    fill({-4, -1, -4}, {4, -1, 4}, Cell::cube(material({.name = "ground"})));
    fill({0, 3, 0}, {0, 3, 0},
         Cell::cube(material({.name = "leaves", .texture = "half", .transparency = voxel::Transparency::cutout})));
    draw::Frame frame = with_world(plain_frame({0.5f, 6, 0.5f}, {0.5f, 0, 0.5f}));
    frame.environment.sun_direction = {0, 1, 0};
    frame.environment.ambient = 0;
    Image image = studio.shoot(frame, {64, 64});
    EXPECT_LE(pixel_at(image, frame, {0.25f, 4, 0.5f}).r, most_sheen);
    EXPECT_GT(pixel_at(image, frame, {0.75f, 4, 0.5f}).b, 200);
    frame.camera->position.y = 2;
    image = studio.shoot(frame, {64, 64});
    EXPECT_LT(pixel_at(image, frame, {0.25f, 0, 0.5f}).r, 30);
    EXPECT_GT(pixel_at(image, frame, {0.75f, 0, 0.5f}).r, 200);
}

TEST_F(Blocks, OfWaterMeetARampWithNoGapAndDeepenInColour) {
    const voxel::MaterialId sand = material({.name = "sand", .color = {1, 0, 0}});
    const voxel::MaterialId water = material({.name = "water", .color = {0, 0, 1, 0.6f}, .liquid = true});
    fill({-9, -5, -9}, {9, -1, 9}, Cell::cube(sand));
    for (int i = 0; i < 4; ++i) {
        fill({-9, -1 - i, -9}, {-1 - i, -1 - i, 9}, Cell::cube(water));
        fill({-1 - i, -1 - i, -9}, {-1 - i, -1 - i, 9}, Cell(sand, water, voxel::ramp_rotation({1, 0, 0})));
    }
    for (const draw::Preset preset : {draw::Preset::software, draw::Preset::medium}) {
        draw::Frame frame = with_world(furnace_frame({-1, 5, 0}, {-1, 0, 0}, {1, 1, 1}));
        frame.graphics.preset = preset;
        const Image image = studio.shoot(frame, {96, 96});
        EXPECT_LE(pixel_at(image, frame, {0.2f, 0, 0}).b, most_sheen);
        for (int step = 1; step < 30; ++step) EXPECT_GT(pixel_at(image, frame, {-0.1f * step, 0, 0}).b, 80) << step;
        EXPECT_GT(pixel_at(image, frame, {-0.6f, 0, 0}).r, pixel_at(image, frame, {-3, 0, 0}).r + 50);

        frame.camera = draw::Camera::looking_at({-7, -2, 0}, {0, -2, 0});
        EXPECT_GT(studio.shoot(frame, {9, 9}).at(4, 4).b, 80);
    }
}

TEST_F(Blocks, KeepTheirPlacesOnTheDeviceWhenItsStoreGrowsAndIsReused) {
    const voxel::MaterialId stone = material({.name = "stone"});
    fill({-4, 0, -4}, {4, 0, 4}, Cell(stone, voxel::air, 3));
    draw::Frame frame = with_world(plain_frame({0, 5, 5}, {0, 0, 0}));
    frame.environment.shadows = false;
    const Image before = studio.shoot(frame, {32, 32});
    const std::size_t bytes = studio.renderer->statistics().device_bytes;
    fill({-20, 0, 20}, {20, 20, 50}, Cell(stone, voxel::air, 10));
    fill({-20, 21, 20}, {20, 40, 50}, Cell(stone, voxel::air, 3));
    EXPECT_EQ(studio.shoot(frame, {32, 32}), before);
    EXPECT_GT(studio.renderer->statistics().device_bytes, bytes);
    fill({-20, 0, 20}, {20, 40, 50}, {});
    EXPECT_EQ(studio.shoot(frame, {32, 32}), before);
}

TEST_F(Blocks, OfGlassHideASheetOnceForEachPaneBeforeItAtEveryPixel) {
    // Each face lets three quarters through, less the little that it reflects.
    const auto glass = Cell::cube(material({.name = "glass", .color = {0, 0, 0, 0.25f}}));
    for (const int z : {2, -1, -4}) fill({-40, -8, z}, {40, 8, z}, glass);
    const Surface green{.color = {0, 1, 0, 0.5f}, .alpha = AlphaMode::blend, .unlit = true};
    for (const auto& [eye, orthographic] :
         {std::pair(Vec3(0, 0, 20), false), {{9, 2, 14}, false}, {{4, 1, 20}, true}}) {
        draw::Frame frame = with_world(furnace_frame(eye, Vec3(0), {0, 0, 0}));
        frame.camera->orthographic = orthographic;
        frame.camera->height_m = 20;
        const std::array<Vec3, 4> places{{{-3, -3, 4}, {3, -3, 1}, {-3, 3, -2}, {3, 3, -5}}};
        for (const Vec3& place : places) frame.meshes.push_back(shape(make_quad(), green, place, Vec3(4)));
        const Image image = studio.shoot(frame, {96, 96});
        for (const auto [panes, place] : std::views::enumerate(places)) {
            for (int i = 0; i < 9; ++i) {
                const Vec3 point = place + 1.4f * Vec3(IVec2(i % 3 - 1, i / 3 - 1), 0);
                const float light = srgb_to_linear(pixel_at(image, frame, point).g / 255.0f);
                const double faces = std::log(light / 0.5) / std::log(0.75 * 0.985);
                EXPECT_NEAR(faces, panes, 0.4) << eye.x << ": sheet " << panes << " at " << i;
            }
        }
    }
}

TEST_F(Blocks, AreShadedAsAMeshOfTheSameFinishIs) {
    int count = 0;
    for (const float roughness : {0.4f, 0.85f, 0.9f, 1.0f}) {
        for (const Vec3 eye : {Vec3(0.5f, 4, 3), Vec3(-6, 1.8f, 2)}) {
            const Color color{0.1f, 0.2f, 0.05f};
            fill({0, 0, 0}, {0, 0, 0},
                 Cell::cube(material({.name = fmt::format("m{}", ++count), .color = color, .roughness = roughness})));
            draw::Frame frame = plain_frame(eye, Vec3(0.5f));
            frame.camera->fov = degrees(20);
            frame.environment.shadows = false;
            frame.lights = {{{.intensity = 6, .shadows = false}, {3, 3, 2}}};
            const Image block = studio.shoot(with_world(frame), {48, 48});
            frame.meshes = {shape(make_cube(), {.color = color, .roughness = roughness}, Vec3(0.5f))};
            const Image mesh = studio.shoot(frame, {48, 48});
            for (const Vec3 point : {Vec3(0.5f, 1, 0.5f), Vec3(0.5f, 0.5f, 1)})
                EXPECT_LE(difference(pixel_at(block, frame, point), pixel_at(mesh, frame, point)), 1) << count;
        }
    }
}

class StyledBlocks : public Blocks {
protected:
    static constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255}, white{255, 255, 255, 255};

    void shoot(const Vec3& eye, const Vec3& target, double seconds = 0) {
        frame = with_world(furnace_frame(eye, target, {1, 1, 1}));
        frame.seconds = seconds;
        picture = studio.shoot(frame, {192, 192});
    }
    /// Each channel is on or off, so that sheen and shade do not count.
    [[nodiscard]] Pixel hue_at(const Vec3& point) const {
        const Pixel seen = pixel_at(picture, frame, point);
        const auto on = [](int level) -> std::uint8_t { return level > 140 ? 255 : 0; };
        return {on(seen.r), on(seen.g), on(seen.b), 255};
    }
    std::string plain(Pixel colour) {
        const std::string name = fmt::format("{} {} {}", colour.r, colour.g, colour.b);
        images[name] = texture_of(Image::filled({1, 1}, colour));
        return name;
    }

    draw::Frame frame;
    Image picture;
};

TEST_F(StyledBlocks, CubesAndModelsShowSixImagesThatTurnWithTheCell) {
    const std::array<Pixel, 6> hues{red, green, blue, {255, 255, 0, 255}, {0, 255, 255, 255}, {255, 0, 255, 255}};
    const voxel::FaceImages six{.top = plain(hues[2]),
                                .bottom = plain(hues[3]),
                                .front = plain(hues[5]),
                                .back = plain(hues[4]),
                                .left = plain(hues[1]),
                                .right = plain(hues[0])};
    const std::array ids{
        material({.name = "cube", .texture = six}),
        material(
            {.name = "model", .texture = six, .model = voxel::BlockModel{{{0.3f, 0.3f, 0.3f, 0.7f, 0.7f, 0.7f}}}})};
    for (int rotation = 0; rotation < voxel::rotation_count; ++rotation)
        for (const voxel::MaterialId id : ids) {
            fill({0, 0, 0}, {0, 0, 0}, Cell::cube(id).with_rotation(rotation));
            shoot(Vec3(2.2f), Vec3(0.5f));
            for (int side = 0; side < voxel::side_count; ++side) {
                const Vec3 normal = voxel::rotate(rotation, voxel::face_frame(side).toward);
                if (normal.x + normal.y + normal.z < 0) continue;
                EXPECT_EQ(hue_at(0.5f + normal * (id == ids[0] ? 0.5f : 0.2f)), hues[side]) << rotation << " " << side;
                if (id == ids[1]) EXPECT_EQ(hue_at(0.5f + normal * 0.6f), white);
            }
        }
}

TEST_F(StyledBlocks, ACrossIsCutOutSeenFromAllRoundAndBentByTheWind) {
    images["plant"] = texture_of({2, 2, {red, red, {}, {}}});
    voxel::Material plant{.name = "plant", .texture = "plant", .model = "cross"};
    fill({0, 0, 0}, {0, 0, 0}, Cell::cube(material(plant)));
    for (const Vec3 way : {Vec3(1, 0, 1), Vec3(-1, 0, 1), Vec3(1, 0, -1), Vec3(-1, 0, -1)}) {
        shoot(0.5f + way * 1.5f, Vec3(0.5f));
        for (const float along : {-0.25f, 0.25f}) {
            EXPECT_EQ(hue_at(0.5f + Vec3(way.z * along, 0.25f, -way.x * along)), red);
            EXPECT_EQ(hue_at(0.5f + Vec3(way.z * along, -0.25f, -way.x * along)), white);
        }
    }
    for (const float wave : {0.0f, 1.0f}) {
        plant.wave = wave;
        material(plant);
        shoot({0.5f, 0.5f, 3}, Vec3(0.5f));
        const Image before = picture;
        shoot({0.5f, 0.5f, 3}, Vec3(0.5f), 1);
        EXPECT_EQ(difference(before, picture) > 0, wave > 0);
    }
}

TEST_F(StyledBlocks, AModelCastsItsOwnShadow) {
    fill({-4, -1, -4}, {4, -1, 4}, Cell::cube(material({.name = "floor"})));
    fill({0, 2, 0}, {0, 2, 0},
         Cell::cube(material({.name = "shelf", .model = voxel::BlockModel{{{0, 0, 0, 0.5f, 0.1f, 1}}}})));
    frame = with_world(plain_frame({0.5f, 1.5f, 3}, {0.5f, 0, 0.5f}));
    frame.environment.sun_direction = Vec3(0, 1, 0);
    picture = studio.shoot(frame, {192, 192});
    EXPECT_LT(pixel_at(picture, frame, {0.25f, 0, 0.5f}).r + 30, pixel_at(picture, frame, {0.8f, 0, 0.5f}).r);
    EXPECT_NEAR(pixel_at(picture, frame, {0.8f, 0, 0.5f}).r, pixel_at(picture, frame, {1.5f, 0, 0.5f}).r, 3);
}

TEST_F(StyledBlocks, PlayTheirFramesAndTintTheirOverlaysByState) {
    images["film"] = texture_of({1, 3, {red, green, blue}});
    images["fringe"] = texture_of({2, 2, {white, white, {}, {}}});
    const voxel::MaterialId id = material({.name = "screen",
                                           .texture = "film",
                                           .overlay = "fringe",
                                           .tint = {0, 1, 1},
                                           .frame_rate = 4,
                                           .states = {{.from = 9, .tint = Color{1, 0, 1}}}});
    fill({0, 0, 0}, {0, 0, 0}, Cell::cube(id, 8));
    fill({1, 0, 0}, {1, 0, 0}, Cell::cube(id, 9));
    for (int step = 0; step < 5; ++step) {
        shoot({1, 0.5f, 4}, {1, 0.5f, 0}, 0.1 + step / 4.0);
        EXPECT_EQ(hue_at({0.5f, 0.25f, 1}), (std::array{red, green, blue}[step % 3]));
        EXPECT_EQ(hue_at({0.5f, 0.75f, 1}), (Pixel{0, 255, 255, 255}));
        EXPECT_EQ(hue_at({1.5f, 0.75f, 1}), (Pixel{255, 0, 255, 255}));
    }
}

TEST_F(StyledBlocks, APlainHasEveryVariantAndTurnWholeInEachCellAndAlikeFarOut) {
    images["a"] = texture_of({2, 2, {red, blue, blue, blue}});
    images["b"] = texture_of({2, 2, {green, blue, blue, blue}});
    const Cell turf = Cell::cube(material({.name = "turf", .texture = "a", .variants = {"b"}, .shuffle = true}));
    fill({-6, -1, -6}, {5, -1, 5}, turf);
    shoot({0, 14, 0.01f}, Vec3(0));
    std::map<std::pair<int, bool>, int> kinds;
    voxel::CellBox{{-6, 0, -6}, {5, 0, 5}}.each([&](const IVec3& at) {
        int marks = 0;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const Pixel hue = hue_at(Vec3(at) + Vec3(0.25 + quarter % 2 * 0.5, 0, quarter < 2 ? 0.25 : 0.75));
            if (hue != blue) ++marks, ++kinds[{quarter, hue == red}];
        }
        EXPECT_EQ(marks, 1);
    });
    EXPECT_EQ(kinds.size(), 8);
    for (const auto& [kind, count] : kinds) EXPECT_NEAR(count, 18, 12);

    const Image near = picture;
    const IVec3 far(30'000'000, 0, -64);
    fill(far + IVec3(-6, -1, -6), far + IVec3(5, -1, 5), turf);
    frame.camera->position += Point(far);
    frame.origin = origin_near(frame.camera->position);
    const Image there = studio.shoot(frame, near.size());
    int differing = 0;
    for (const auto [one, another] : std::views::zip(near.pixels, there.pixels))
        differing += std::abs(one.b - another.b) > 99;
    EXPECT_LT(differing, 100);
}

TEST_F(StyledBlocks, ConnectedImagesKeepOnlyTheFrameRoundTheWhole) {
    Image pane = Image::filled({8, 8}, red);
    paste(pane, Image::filled({6, 6}, blue), {1, 1});
    images["pane"] = texture_of(pane);
    const voxel::MaterialId id = material({.name = "glass", .texture = "pane", .connected = 0.125f});
    const auto is_glass = [](const Vec2& at) {
        const IVec2 cell = glm::floor(at);
        return cell == glm::clamp(cell, -2, 1) && cell != IVec2(0, -1) && cell != IVec2(-2, 1);
    };
    for (const int rotation : {0, 7, 13, 22}) {
        voxel::CellBox{{-2, -2, -1}, {1, 1, -1}}.each([&](const IVec3& at) {
            if (is_glass(Vec2(at))) fill(at, at, Cell::cube(id).with_rotation(rotation));
        });
        shoot({0, 0, 4.5f}, Vec3(0));
        voxel::CellBox{{-16, -16, 0}, {15, 15, 0}}.each([&](const IVec3& texel) {
            const Vec2 at = (Vec2(texel) + 0.5f) / 8.0f;
            bool is_inside = true;
            voxel::CellBox{{-1, -1, 0}, {1, 1, 0}}.each(
                [&](const IVec3& step) { is_inside &= is_glass(at + Vec2(step) / 8.0f); });
            if (is_glass(at)) EXPECT_EQ(hue_at({at, 0}), is_inside ? blue : red) << at.x << " " << at.y;
        });
    }
}

}  // namespace
}  // namespace chamfer::test
