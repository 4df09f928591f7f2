#include "support.hpp"
#include "voxel/raycast.hpp"

namespace chamfer::test {
namespace {

struct Lighting : WorldTest {
    Lighter lighter;

    PackedLight light_of(const IVec3& cell) {
        return lighter.light(*world, chunk_of(cell),
                             world->neighbourhood(chunk_of(cell)))[LightVolume::index(within_chunk(cell))];
    }

    /// By probing the matter on both sides of the face, with no masks.
    [[nodiscard]] bool open_between(const IVec3& cell, const IVec3& toward) const {
        const auto clear = [&](const Vec3& point) {
            return !world->materials()->traits(matter_at(*world, point)).opaque;
        };
        // An opaque lamp shines into whatever of its neighbour's side is open.
        const bool shines = world->get(cell) == Cell::cube(lamp);
        return std::ranges::any_of(eighth_middles(toward), [&](const Vec3& point) {
            return (shines || clear(Vec3(cell) + point - Vec3(toward) * 0.01f)) &&
                   clear(Vec3(cell) + point + Vec3(toward) * 0.01f);
        });
    }
};

TEST_F(Lighting, SpreadsAsAPlainFloodDoes) {
    const CellBox room{{-7, -6, 27}, {6, 5, 38}};
    must(world->fill(room.grown(2), Cell::cube(stone)));
    scatter(room, leaves);
    for (int i = 0; i < 6; ++i) must(world->set(pick_in(room), i % 2 ? Cell::cube(lamp) : Cell(ember, air, i)));
    const CellBox shaft{{0, room.max.y - 3, 30}, {0, room.max.y + 2, 30}};
    must(world->fill(shaft, {}));
    must(world->set(shaft.min - IVec3(0, 1, 0), Cell::cube(stone)));

    for (int channel = 0; channel < 4; ++channel) {
        std::map<IVec3, int, PositionOrder> levels;
        std::deque<std::pair<IVec3, int>> queue;
        room.each([&](const IVec3& at) {
            queue.emplace_back(at, channel == 3 ? 15 * shaft.contains(at)
                                                : world->materials()->traits(world->get(at).a()).light[channel]);
        });
        for (; !queue.empty(); queue.pop_front()) {
            const auto [at, level] = queue.front();
            if (level <= levels[at]) continue;
            levels[at] = level;
            for (int side = 0; side < side_count; ++side) {
                const IVec3 toward = face_frame(side).toward;
                if (room.contains(at + toward) && open_between(at, toward)) queue.emplace_back(at + toward, level - 1);
            }
        }
        int lit = 0;
        chunks_of(room).each([&](const IVec3& chunk) {
            const LightVolume& volume = lighter.light(*world, chunk, world->neighbourhood(chunk));
            cells_of(chunk).grown(1).intersection(room).each([&](const IVec3& at) {
                ASSERT_EQ(volume[LightVolume::index(at - chunk * chunk_size)] >> 4 * channel & 15, levels[at])
                    << channel << ": " << at.x << " " << at.y << " " << at.z;
                lit += levels[at] > 0;
            });
        });
        EXPECT_GT(lit, 100);
    }
}

TEST_F(Lighting, FacesAreToldOfDaylightOnlyWhereEveryOpenCellHasIt) {
    int in_daylight = 0;
    for (int trial = 0; trial < 150; ++trial) {
        must(world->apply(edit::Clear{}));
        must(world->fill({{-40, -8, -40}, {70, trial % 3 * 16 - 2, 70}}, Cell::cube(stone)));
        const std::array odd{Cell::cube(stone), Cell(), Cell::cube(lamp), Cell::cube(leaves),
                             Cell(stone, air, trial % 24)};
        // Most lie on the volume's rim, or just past it.
        const std::array near{-17, -2, -1, 0, 14, 15, 30, 31, 32, 33, 47, 48};
        const IVec3 picks = pick_in({IVec3(0), IVec3(near.size() - 1)});
        must(world->set({near[picks.x], near[picks.y], near[picks.z]}, odd[trial % odd.size()]));
        const Neighbourhood around = world->neighbourhood(IVec3(0));
        if (&lighter.light_faces(*world, IVec3(0), around) != &daylight()) continue;
        ++in_daylight;
        const LightVolume& exact = lighter.light(*world, IVec3(0), around);
        int others = 0;
        cells_of(IVec3(0)).grown(1).each([&](const IVec3& at) {
            others += exact[LightVolume::index(at)] != open_sky && around.at(at) != Cell::cube(stone);
        });
        ASSERT_EQ(others, 0) << trial;
    }
    EXPECT_GT(in_daylight, 40);
    EXPECT_LT(in_daylight, 130);
}

TEST_F(Lighting, ReachesFourteenCellsIntoTheNextChunksBorder) {
    for (int side = 0; side < side_count; ++side) {
        const IVec3 toward = face_frame(side).toward, border = IVec3(16) + toward * (side % 2 ? 17 : 16);
        must(world->set(border + toward * 14, Cell::cube(lamp)));
        EXPECT_EQ(lighter.light(*world, IVec3(0), world->neighbourhood(IVec3(0)))[LightVolume::index(border)] & 0xfff,
                  1)
            << side;
    }
}

TEST_F(Lighting, ARoofFarAboveShutsOutTheSkyAndGlassDoesNot) {
    must(world->fill({{-40, 300, -40}, {40, 300, 40}}, Cell::cube(glass)));
    EXPECT_EQ(light_of({0, 0, 0}), open_sky);
    must(world->fill({{-40, 300, -40}, {40, 300, 40}}, Cell(stone, air, 10)));
    EXPECT_EQ(light_of({0, 300, 0}), open_sky);
    EXPECT_EQ(light_of({0, 0, 0}), 0);
    EXPECT_EQ(light_of({36, 0, 0}) >> 12, 10);
}

TEST_F(Lighting, ReachesFacesAndModels) {
    must(world->fill({IVec3(-8), IVec3(8)}, Cell::cube(stone)));
    must(world->fill({IVec3(-6), IVec3(6)}, {}));
    must(world->set({0, -5, 0}, Cell::cube(lamp)));
    MeshStreamer streamer(jobs);
    Shown shown;
    shown.apply(streamer.update(world, Vec3(0), {}, true));
    for (const auto& [key, mesh] : shown.meshes)
        for (const Placed& face : place_faces(mesh, key))
            for (const FaceVertex& corner : face.corners) {
                if (corner.position.y == 9 && corner.normal.y == 1) EXPECT_TRUE(corner.light == Vec4(0, 0, 0, 1));
                if (glm::length(corner.position) > 7) continue;
                EXPECT_EQ(corner.light.a, 0);
                if (corner.position.y < 0) EXPECT_GT(corner.light.r, corner.light.g);
            }
    EXPECT_NEAR(streamer.light_at({0.5f, -1.5f, 0.5f}).r, 12 * 12 / 225.0f, 1e-5f);
    must(world->set({0, -5, 0}, {}));
    streamer.update(world, Vec3(0), {});
    EXPECT_TRUE(streamer.light_at({0.5f, -1.5f, 0.5f}) == Vec4(0));
}

}  // namespace
}  // namespace chamfer::test
