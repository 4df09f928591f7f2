#include "draw/particles.hpp"

#include <gtest/gtest.h>

namespace chamfer::test {
namespace {

Mat4 at_x(float x) {
    return compose({x, 0, 0}, {1, 0, 0, 0}, Vec3(1));
}

TEST(ParticleStream, LeavesAnEvenTrailAtItsRateAndForgetsWhatHasDied) {
    draw::ParticleStyle style{.rate = 240, .lifetime = 0.5f};
    draw::ParticleStream stream;
    for (int step = 1; step <= 120; ++step) stream.advance(style, at_x(static_cast<float>(step) / 6));
    const std::vector<draw::Particle> trail = stream.alive(style, at_x(20), 1);
    EXPECT_EQ(trail.size(), 120);
    for (const draw::Particle& particle : trail) EXPECT_NEAR(particle.origin.x, 20 - 10 * particle.age, 1e-4);

    style.emitting = false;
    for (int step = 0; step < 31; ++step) stream.advance(style, at_x(20));
    EXPECT_TRUE(stream.alive(style, at_x(20), 1).empty());
}

TEST(ParticleStream, ShowsItsBurstAndItsWarmStartBeforeAnyStep) {
    EXPECT_EQ(draw::ParticleStream().alive({.burst = 7}, at_x(0), 1).size(), 7);
    EXPECT_EQ(draw::ParticleStream().alive({.rate = 10, .prewarm = true, .lifetime = 3}, at_x(0), 1).size(), 30);
}

TEST(ParticleStream, StaysWithinItsLimit) {
    const draw::ParticleStyle style{.rate = 100000, .prewarm = true, .lifetime = 120};
    draw::ParticleStream stream;
    for (int step = 0; step < 200; ++step) {
        stream.emit(std::numeric_limits<int>::max());
        stream.advance(style, at_x(0));
    }
    EXPECT_LE(stream.alive(style, at_x(0), 1).size(), draw::max_live_particles);
}

}  // namespace
}  // namespace chamfer::test
