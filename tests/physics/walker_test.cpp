#include <random>

#include "physics/yard.hpp"

namespace chamfer::test {
namespace {

TEST(Walker, NeverFallsThroughOrStaysInsideRandomPrismsThatChangeRoundIt) {
    constexpr int reach = 10;
    Yard yard;
    std::mt19937 random(4);
    const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
    const auto any_cell = [&](int air_in_ten) {
        if (between(0, 9) < air_in_ten) return Cell();
        return between(0, 3) == 0 ? Cell::cube(yard.stone) : Cell(yard.stone, voxel::air, between(0, 23));
    };
    yard.fill({-60, -30, -60}, {60, 30, 60});
    const voxel::CellBox room{{-reach, 0, -reach}, {reach, 12, reach}};
    room.each([&](const IVec3& at) { yard.fill(at, at, any_cell(4 + 2 * at.y)); });
    yard.put({0, 6, 0});

    int grounded = 0, buried = 0;
    double travelled = 0;
    for (int i = 0; i < 100'000; ++i) {
        if (between(0, 20) == 0) yard.character.wanted = Vec3(between(-1, 1), 0, between(-1, 1)) * float(between(1, 8));
        if (between(0, 500) == 0) yard.settings.wall_slide = between(0, 1) ? WallSlide::steer : WallSlide::slide;
        if (between(0, 500) == 0) yard.settings.max_slope = degrees(between(0, 1) ? 50 : 40);
        yard.character.jump_pressed = between(0, 120) == 0;
        bool edited = false;
        if (const IVec3 at = IVec3(glm::floor(yard.feet())) + IVec3(between(-2, 2), between(-1, 2), between(-2, 2));
            between(0, 15) == 0 && room.contains(at) && at.y < 8) {
            yard.fill(at, at, any_cell(6));
            edited = true;
            buried += yard.clearance() < -0.01;
        }
        const Point moved = yard.step(), feet = yard.feet();
        ASSERT_TRUE(room.contains(glm::floor(feet + up * 0.001)))
            << i << ": " << feet.x << " " << feet.y << " " << feet.z;
        if (edited || i % 8 == 0) ASSERT_GT(yard.clearance(), -1e-3) << i;
        if (!edited) ASSERT_LT(glm::length(moved), 0.75) << i;
        grounded += yard.character.grounded;
        travelled += glm::length(moved);
    }
    EXPECT_GT(grounded, 30'000);
    EXPECT_GT(buried, 50);
    EXPECT_GT(travelled, 2000);
}

}  // namespace
}  // namespace chamfer::test
