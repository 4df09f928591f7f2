#include "voxel/living_area.hpp"

#include <gtest/gtest.h>

#include <random>

namespace chamfer::voxel {
namespace {

using ChunkSet = std::set<IVec3, PositionOrder>;

/// By each chunk's distance from each anchor.
ChunkSet living_by_distance(const std::vector<Surroundings>& anchors, const IVec3& period) {
    ChunkSet living;
    CellBox{IVec3(-6), IVec3(6)}.each([&](const IVec3& chunk) {
        for (const auto& [centre, radius] : anchors) {
            const Point gap = glm::abs(Point(chunk * chunk_size + 16) - centre) - 16.0;
            if (std::max({gap.x, gap.y, gap.z}) < radius)
                living.insert({period.x > 0 ? floor_mod(chunk.x, period.x / chunk_size) : chunk.x, chunk.y, chunk.z});
        }
    });
    return living;
}

TEST(LivingArea, DependsOnlyOnWhereTheAnchorsAreAndTellsOfEachChangeOnce) {
    std::mt19937 random(5);
    std::uniform_real_distribution<float> place(-100, 100), reach(0, 70);
    LivingArea area;
    const auto watcher = area.watch();
    ChunkSet told;
    std::vector<Surroundings> anchors;
    for (int round = 0; round < 120; ++round) {
        anchors.resize(1 + random() % 4, {Point(0.5), 10});
        anchors[random() % anchors.size()] = {{place(random), place(random), place(random)}, reach(random)};
        const IVec3 period(round / 20 % 2 * 64, 0, 0);
        area.move_to(anchors, period);
        const ChunkSet expected = living_by_distance(anchors, period);
        ASSERT_EQ(area.chunks(), std::vector(expected.begin(), expected.end()));
        ASSERT_TRUE(area.lives_at(anchors[0].centre));
        if (round % 3 == 0) continue;
        const auto [woken, slept] = area.take(*watcher);
        for (const IVec3& chunk : woken) ASSERT_TRUE(told.insert(chunk).second);
        for (const IVec3& chunk : slept) ASSERT_EQ(told.erase(chunk), 1U);
        ASSERT_EQ(told, expected);
    }
    EXPECT_EQ(area.take(*area.watch()).woken, area.chunks());
}

TEST(LivingArea, EndsWhereTheWorldDoes) {
    LivingArea area;
    area.move_to(std::array{Surroundings{{16, 4090, 16}, 10}, Surroundings{{1e30, 0, 0}, 64}}, IVec3(0));
    EXPECT_EQ(area.chunks(), std::vector{IVec3(0, 127, 0)});
}

}  // namespace
}  // namespace chamfer::voxel
