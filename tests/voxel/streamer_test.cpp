#include <thread>

#include "support.hpp"
#include "voxel/coarsen.hpp"
#include "voxel/view_plan.hpp"

namespace chamfer::test {
namespace {

struct Streaming : WorldTest {
    MeshStreamer streamer{jobs};
    Shown shown;
    StreamSettings settings{.view_distance = 40};
    Vec3 eye{0};

    std::size_t update(bool complete = false) { return shown.apply(streamer.update(world, eye, settings, complete)); }

    void settle(const std::function<void()>& each_frame = [] {}) {
        do {
            update();
            each_frame();
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        } while (streamer.pending() > 0);
    }

    bool equals_afresh() {
        Shown fresh;
        fresh.apply(MeshStreamer(jobs).update(world, eye, settings, true));
        return fresh.meshes == shown.meshes;
    }
};

TEST_F(Streaming, AnEditWhereEightChunksMeetShowsInTheNextFrameAsIfBuiltAfresh) {
    scatter({IVec3(-3), IVec3(2)}, glass);
    must(world->set(IVec3(-1), {}));
    update(true);
    for (int kind = 0; kind <= rotation_count; ++kind)
        for (const Cell cell : {kind < rotation_count ? Cell(stone, air, kind) : Cell::cube(stone), Cell()}) {
            must(world->set(IVec3(-1), cell));
            EXPECT_GT(update(), 0U);
            ASSERT_TRUE(equals_afresh()) << kind;
        }
}

TEST_F(Streaming, AnEditRemeshesOnlyWhatItTouches) {
    must(world->fill({{-32, 0, -32}, {31, 0, 31}}, Cell::cube(stone)));
    settings.light = false;
    EXPECT_EQ(update(true), 4U);
    EXPECT_EQ(update(), 0U);
    must(world->set({10, 1, 10}, Cell::cube(brick)));
    EXPECT_EQ(update(), 1U);
    must(world->set({0, 1, 10}, Cell::cube(brick)));
    EXPECT_EQ(update(), 2U);
    EXPECT_EQ(shown.apply(streamer.update(nullptr, eye, settings)), 4U);
    EXPECT_TRUE(shown.meshes.empty());
}

TEST_F(Streaming, LightAfterRandomEditsEqualsLightComputedAfreshAlsoAcrossAWrap) {
    must(world->apply(voxel::edit::SetWrap{{96, 0, 0}}));
    must(world->fill({{-30, -36, -30}, {30, -36, 30}}, Cell::cube(stone)));
    must(world->fill({{-30, 20, -30}, {30, 20, 30}}, Cell::cube(stone)));
    update(true);
    for (int edit = 0; edit < 25; ++edit) {
        const IVec3 at = pick_in({{-25, -35, -25}, {25, 20, 25}}) + IVec3(96 * pick(-1, 1), 0, 0);
        must(edit % 5 == 0 ? world->fill({{at.x, 20, at.z}, {at.x + 2, 20, at.z}}, {})
                           : world->fill({at, at + 1}, edit % 2 ? Cell::cube(lamp) : pick_cell(ember)));
        settle();
        ASSERT_TRUE(equals_afresh()) << edit;
    }
}

TEST_F(Streaming, LevelsNeverOverlapOrLeaveAHoleWhileTheEyeMoves) {
    must(world->apply(voxel::edit::SetGenerator{make_hills(*world)}));
    settings = {.view_distance = 200, .detail_distance = 24};
    eye = {0, 30, 0};
    update(true);
    const auto check = [&] {
        // The world's floor is in every column, at whatever level.
        CellBox{{-2, 0, -2}, {3, 0, 2}}.each([&](const IVec3& chunk) {
            const IVec3 cell = chunk * chunk_size + IVec3(0, -64, 0);
            ASSERT_EQ(std::ranges::count_if(shown.meshes,
                                            [&](const auto& entry) { return cells_of(entry.first).contains(cell); }),
                      1);
        });
    };
    for (int step = 0; step < 6; ++step, eye.x += 15) {
        update();
        must(world->fill({{step * 20, 40, 90}, {step * 20 + 9, 49, 99}}, Cell::cube(brick)));
        settle(check);
    }
    eye.x -= 15;
    EXPECT_TRUE(equals_afresh());
}

TEST_F(Streaming, ABacklogIsHandedOverWithinTheBudgetForEachFrame) {
    must(world->fill({{-48, 0, -48}, {47, 31, 47}}, Cell(brick, air, 3)));
    settings = {.view_distance = 64, .ambient_occlusion = false, .light = false};
    std::size_t all = 0;
    do {
        std::size_t faces = 0, largest = 0;
        for (const MeshUpdate& one : streamer.update(world, eye, settings)) {
            faces += one.mesh->faces.size();
            largest = std::max(largest, one.mesh->faces.size());
        }
        EXPECT_LT(faces - largest, faces_per_update);
        all += faces;
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    } while (streamer.pending() > 0);
    EXPECT_GT(all, 3 * faces_per_update);
}

TEST_F(Streaming, NoRayFromTheEyeMeetsTheBackOfAFaceFirst) {
    // Through a crack between levels it would, or it would meet nothing at all.
    must(world->apply(voxel::edit::SetGenerator{make_hills(*world)}));
    settings = {.view_distance = 420, .detail_distance = 24, .ambient_occlusion = false, .light = false};
    eye = {5.3f, 70.1f, -3.7f};
    update(true);
    std::set<int> levels;
    for (int ray = 0; ray < 240; ++ray) {
        // Aimed at the borders of the levels, at about the height of the ground.
        Vec3 target(64 * pick(1, 3) * (ray & 1 ? 1 : -1), pick(0, 2500) / 100.0f, pick(-15000, 15000) / 100.0f);
        if (ray & 2) std::swap(target.x, target.z);
        const Vec3 direction = glm::normalize(target - eye);
        float nearest = 1e9f, facing = 1;
        for (const auto& [key, mesh] : shown.meshes) {
            const auto scale = static_cast<float>(key.scale());
            const Vec3 from = (eye - Vec3(key.origin())) / scale;
            const Vec3 low = glm::min(-from / direction, (32.0f - from) / direction),
                       high = glm::max(-from / direction, (32.0f - from) / direction);
            if (std::max({low.x, low.y, low.z}) > std::min({high.x, high.y, high.z, nearest / scale})) continue;
            for (const Face face : mesh.faces) {
                const std::optional<float> distance =
                    face.material() == water ? std::nullopt : distance_to_face(face, from, direction);
                const float toward = glm::dot(Vec3(face_frame(face.direction()).toward), direction);
                if (!distance || *distance * scale + (toward > 0 ? 0.01f : 0) >= nearest) continue;
                std::tie(nearest, facing) = std::pair(*distance * scale, toward);
                levels.insert(key.level);
            }
        }
        const bool leaves_view = nearest == 1e9f && eye.y + direction.y * 400 > -30;
        ASSERT_TRUE(facing < 0 || leaves_view) << ray;
    }
    EXPECT_GE(levels.size(), 3U);
}

TEST_F(Streaming, FarStairsBecomeRampsOfTheirTopMaterial) {
    for (int x = 0; x < 16; ++x) {
        must(world->fill({{x, 0, 0}, {x, x, 7}}, Cell::cube(stone)));
        must(world->fill({{x, x, 0}, {x, x, 7}}, Cell::cube(brick)));
    }
    EXPECT_EQ(world->chunk(IVec3(0), 1)->at({3, 3, 1}), Cell(brick, air, 10));
    EXPECT_EQ(world->chunk(IVec3(0), 2)->at({2, 2, 1}), Cell(brick, air, 10));
    EXPECT_EQ(world->chunk(IVec3(0), 2)->at({2, 1, 1}), Cell::cube(stone));
    must(world->fill({IVec3(0), IVec3(15)}, {}));
    EXPECT_TRUE(world->chunk(IVec3(0), 2)->empty());
}

}  // namespace
}  // namespace chamfer::test
