#include "render/scenes.hpp"
#include "voxel/cell.hpp"

// What frames in play leave out, against stills, which leave out nothing that could show.
namespace chamfer::test {
namespace {

using voxel::Cell;

int differing_pixels(const Image& a, const Image& b, int by_more_than = 0) {
    int count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        count += difference(a.pixels[i], b.pixels[i]) > by_more_than ? 1 : 0;
    return count;
}

class Play : public testing::Test {
protected:
    static constexpr IVec2 size{200, 150};

    Image play(const draw::Frame& frame) const {
        must(studio.renderer->draw(frame, size));
        return must(studio.renderer->read_back());
    }
    Image settle(const draw::Frame& frame) const {
        Image image = play(frame);
        while (!studio.renderer->statistics().settled) image = play(frame);
        return image;
    }
    [[nodiscard]] std::size_t triangles() const { return studio.renderer->statistics().triangles; }

    /// Cubes and prisms scattered through a box.
    void scatter(IVec3 low, IVec3 high, int count) {
        for (int i = 0; i < count; ++i) {
            const IVec3 at = low + IVec3(random() % 1000, random() % 1000, random() % 1000) % (high - low + 1);
            must(world->set(at, Cell(stone, i % 2 == 0 ? stone : voxel::air, random() % 24)));
        }
    }
    [[nodiscard]] draw::Frame view(const Vec3& eye, const Vec3& target) const {
        draw::Frame frame = plain_frame(eye, target);
        frame.terrain.world = world;
        frame.environment.view_distance_m = 256;
        frame.environment.shadows = false;
        return frame;
    }

    Studio studio;
    std::mt19937 random{11};
    std::shared_ptr<voxel::World> world = std::make_shared<voxel::World>(studio.jobs);
    voxel::MaterialId stone = must(world->define_material({.name = "stone"}));
};

TEST_F(Play, DrawsNothingBehindAWallAndAllOfItInTheFrameThatTheWallGoes) {
    scatter({-8, -8, -30}, {8, 8, -10}, 2000);
    must(world->fill({{-15, -15, -3}, {15, 15, -3}}, Cell::cube(stone)));
    const draw::Frame frame = view({0, 0, 2}, {0, 0, -1});
    const Image walled = studio.shoot(frame, size);
    const std::size_t with_hidden = triangles();
    play(frame);
    EXPECT_EQ(play(frame), walled);
    EXPECT_GT(with_hidden, 4000U);
    EXPECT_LT(triangles(), 100U);

    const draw::Frame beyond = view({0, 0, -4}, {0, 0, -9});
    const Image at_once = play(beyond);
    EXPECT_LE(differing_pixels(at_once, studio.shoot(beyond, size)), 3);
}

TEST_F(Play, ShowsWhatNoCullingShowsFromAnywhereInAnyOrder) {
    scatter(IVec3(-20), IVec3(20), 9000);
    std::uniform_real_distribution<float> any(-30, 30);
    const auto point = [&] { return Vec3(any(random), any(random), any(random)); };
    for (int round = 0; round < 12; ++round) {
        draw::Frame frame = view(point(), point() / 4.0f);
        frame.camera->orthographic = round % 4 == 3;
        frame.camera->height_m = 60;
        frame.graphics.view = draw::DebugView::normals;
        frame.graphics.culling = false;
        const Image all = studio.shoot(frame, size);
        const std::size_t all_triangles = triangles();
        frame.graphics.culling = true;
        EXPECT_EQ(differing_pixels(studio.shoot(frame, size), all), 0) << round;
        // On an edge, two faces can be equally near, and then the later one shows.
        for (int again = 0; again < 2; ++again) EXPECT_LE(differing_pixels(play(frame), all), 3) << round;
        EXPECT_LT(triangles(), all_triangles / 2) << round;
    }
}

TEST_F(Play, FadesFromOneLevelOfDetailToAnotherWithNoHoles) {
    must(world->fill({{-64, 0, -64}, {63, 7, 63}}, Cell::cube(stone)));
    scatter({-64, 8, -64}, {63, 9, 63}, 12000);
    draw::Frame frame = view({0, 110, 1}, {0, 0, 0});
    frame.camera->fov = degrees(35);
    frame.graphics.view = draw::DebugView::normals;
    frame.graphics.detail_distance_m = 32;
    const Image coarse = studio.shoot(frame, size);
    const Pixel sky = studio.shoot(view({0, 110, 1}, {0, 200, 0}), size).pixels.front();
    ASSERT_EQ(studio.shoot(frame, size), coarse);

    frame.graphics.detail_distance_m = 200;
    Image before = coarse;
    int largest_step = 0;
    do {
        const Image now = play(frame);
        largest_step = std::max(largest_step, differing_pixels(std::exchange(before, now), now));
        ASSERT_EQ(count_pixels(now, [&](Pixel pixel) { return pixel == sky || pixel == Pixel{0, 0, 0, 255}; }), 0);
    } while (!studio.renderer->statistics().settled);
    const Image fine = studio.shoot(frame, size);
    EXPECT_LE(differing_pixels(before, fine), 10);
    EXPECT_GT(differing_pixels(coarse, fine), 3000);
    EXPECT_LT(largest_step, differing_pixels(coarse, fine) / 16);
}

TEST_F(Play, DrawsFarModelsWithFewerTrianglesAndTheSameOutline) {
    draw::Frame frame = furnace_frame({0, 0, 9}, {0, 0, 0}, {0, 0, 0});
    frame.meshes = {shape(make_sphere(120), {.unlit = true}, Vec3(0), Vec3(4))};
    frame.graphics.preset = draw::Preset::software;
    const Image full = studio.shoot(frame, size);
    const std::size_t all = triangles();
    const Image coarse = settle(frame);
    EXPECT_LT(triangles(), all / 8);
    const auto lit = [](Pixel pixel) { return pixel.r > 0; };
    const float rim_px = 2 * std::sqrt(pi * static_cast<float>(count_pixels(full, lit)));
    EXPECT_GT(rim_px, 100);
    EXPECT_LT(differing_pixels(coarse, full), rim_px);

    EXPECT_EQ(studio.shoot(frame, size), full);
    frame.graphics.model_error_px = 0;
    EXPECT_EQ(settle(frame), full);
}

TEST_F(Play, CastsTheShadowsOfAStillFromSolidsAndSheetsNearAndFar) {
    for (const float metres : {9.0f, 90.0f}) {
        draw::Frame frame = plain_frame(Vec3(0, 0.8f, 0.6f) * metres, {0, 0, 0});
        frame.camera->fov = degrees(540 / metres);
        frame.graphics.preset = draw::Preset::medium;
        frame.meshes = {floor_of(12), shape(make_cube(), {}, {-2, 2, 0}, {-1, 1, 1}),
                        shape(make_sphere(), {}, {2, 2, 0}),
                        shape(make_quad(), {}, {0, 2, 0}, Vec3(1), glm::angleAxis(pi / 2, Vec3(1, 0, 0)))};
        const Image still = studio.shoot(frame, size);
        const int changed = differing_pixels(settle(frame), still, 40);
        frame.environment.shadows = false;
        EXPECT_LT(changed, differing_pixels(studio.shoot(frame, size), still, 40) / 10) << metres;
    }
}

}  // namespace
}  // namespace chamfer::test
