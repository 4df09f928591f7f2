#include "voxel/light_cache.hpp"

#include "support.hpp"

namespace chamfer::test {
namespace {

struct CachedLight : WorldTest {
    LightCache cache{16};

    /// By a flood over a box of cubes, beyond which all is open.
    [[nodiscard]] Region flooded(const CellBox& box, bool of_sky) const {
        const Region cells = must(world->copy(box));
        const auto materials = world->materials();
        Region levels(box.size());
        std::deque<std::pair<IVec3, int>> queue;
        cells.box().each([&](const IVec3& at) {
            if (!of_sky && cells[at].a() == lamp) queue.emplace_back(at, materials->traits(lamp).light[0]);
            if (!of_sky || at.y != box.size().y - 1) return;
            for (IVec3 below = at; below.y >= 0 && !materials->traits(cells[below].a()).opaque; --below.y)
                queue.emplace_back(below, 15);
        });
        for (; !queue.empty(); queue.pop_front()) {
            const auto [at, level] = queue.front();
            if (level <= levels[at].state()) continue;
            levels[at] = Cell::cube(stone, level);
            for (int side = 0; side < side_count; ++side)
                if (const IVec3 next = at + face_frame(side).toward;
                    cells.box().contains(next) && !materials->traits(cells[next].a()).opaque)
                    queue.emplace_back(next, level - 1);
        }
        return levels;
    }
};

TEST_F(CachedLight, EqualsAFloodAfterEveryEdit) {
    const CellBox room{{-7, -5, -7}, {6, 4, 6}}, all = room.grown(2);
    must(world->fill(room, Cell::cube(stone)));
    must(world->fill(room.grown(-1), {}));
    std::set<int> seen;
    for (int round = 0; round < 12; ++round) {
        for (int i = 0; i < 4; ++i)
            must(world->set(pick_in(room), Cell::cube(std::array{stone, air, glass, water}[pick(0, 3)])));
        must(world->set(pick_in(room.grown(-1)), round % 5 == 2 ? Cell::cube(lamp) : Cell()));
        must(world->set({pick(-6, 5), room.max.y, pick(-6, 5)}, {}));
        const Region sky = flooded(all, true), lamps = flooded(all, false);
        room.each([&](const IVec3& at) {
            const PackedLight light = cache.at(*world, at);
            ASSERT_EQ(light >> 12, sky[at - all.min].state());
            ASSERT_EQ(light & 15, lamps[at - all.min].state());
            seen.insert(light >> 12);
        });
    }
    EXPECT_GT(seen.size(), 12U);
}

TEST_F(CachedLight, LightsAgainOnlyWhereAnEditReaches) {
    EXPECT_EQ(cache.at(*world, {5, 5, 5}), open_sky);
    must(world->set({100, 5, 5}, Cell::cube(lamp)));
    must(world->apply(edit::Scatter{std::array{CellAt{{6, 5, 5}, Cell::cube(water)}}}));
    EXPECT_EQ(cache.at(*world, {6, 5, 5}), open_sky);
    EXPECT_EQ(cache.lightings(), 1U);
    must(world->set({5, 900, 5}, Cell::cube(stone)));
    EXPECT_EQ(cache.at(*world, {5, 5, 5}) >> 12, 14);
    must(world->apply(edit::Scatter{std::array{CellAt{{-1, 5, 5}, Cell::cube(lamp)}}}));
    EXPECT_EQ(cache.at(*world, {5, 5, 5}) & 15, 9);
    EXPECT_EQ(cache.at(*world, {500'000'000, -500'000'000, 0}), open_sky);
}

}  // namespace
}  // namespace chamfer::test
