#include "core/math.hpp"

#include <gtest/gtest.h>

#include <random>

namespace chamfer::test {

TEST(Rotation, YawTurnsLeftAndPitchLooksUp) {
    const Vec3 forward = Rotation::from_degrees({30, 90, 0}).quat() * Vec3(0, 0, -1);
    EXPECT_LT(glm::distance(forward, Vec3(-std::sqrt(0.75f), 0.5f, 0)), 1e-6f);
}

TEST(Rotation, DerivedAnglesDescribeTheSameTurn) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> angle(-180, 180);
    for (int i = 0; i < 1000; ++i) {
        const Quat turn =
            Rotation::from_degrees({i % 10 == 0 ? 90 : angle(random), angle(random), angle(random)}).quat();
        EXPECT_NEAR(std::abs(glm::dot(turn, Rotation::from_degrees(Rotation(turn).degrees()).quat())), 1, 1e-5);
    }
}

TEST(FloorDiv, RoundsDownForNegativeNumbers) {
    for (int value = -70; value <= 70; ++value) {
        EXPECT_EQ(floor_div(value, 32), std::floor(value / 32.0));
        EXPECT_EQ(floor_mod(value, 32), value & 31);
    }
}

}  // namespace chamfer::test
