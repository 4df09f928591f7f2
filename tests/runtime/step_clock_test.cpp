#include "runtime/step_clock.hpp"

#include <gtest/gtest.h>

#include <random>

namespace chamfer::test {
namespace {

struct Refresh {
    int steps = 0;     ///< Taken for it.
    double flat = 0;   ///< The step that a 2D picture shows, on average over the mix.
    double solid = 0;  ///< The step that a 3D scene shows.
};

/// A minute on a display that calls its rate `reported`. Each frame begins up to `waver` refreshes late.
std::vector<Refresh> play(double hertz, int reported, double waver = 0.3) {
    std::mt19937 random(7);
    runtime::StepClock clock;
    std::vector<Refresh> shown;
    double late = 0;
    int total = 0;
    for (int i = 0; i < 60 * hertz; ++i) {
        const double before = std::exchange(late, std::uniform_real_distribution(0.0, waver)(random));
        clock.advance((1 + late - before) / hertz, reported);
        Refresh& refresh = shown.emplace_back();
        for (; clock.is_step_due(); clock.take_step()) ++refresh.steps;
        total += refresh.steps;
        refresh.flat = total - static_cast<double>(clock.share_before_step().value_or(0)) * refresh.steps;
        refresh.solid = total - 1.0 + clock.blend();
    }
    return shown;
}

TEST(StepClock, TakesOneStepEveryRefreshOnADisplayOfAbout60Hertz) {
    for (const auto& [hertz, reported] : {std::pair(60.0, 60), {59.94, 60}, {59.94, 59}, {60.05, 60}, {59.5, 60}})
        EXPECT_TRUE(std::ranges::all_of(play(hertz, reported), [](const Refresh& one) { return one.steps == 1; }))
            << hertz;
}

TEST(StepClock, ShowsEachStepForEquallyManyRefreshesAtAMultipleOf60Hertz) {
    for (const int each : {2, 3, 4}) {
        const std::vector<Refresh> shown = play(59.94 * each, 60 * each);
        for (std::size_t i = each; i < shown.size(); ++i) {
            ASSERT_EQ(shown[i].steps, shown[i - each].steps) << each << " at " << i;
            ASSERT_NEAR(shown[i].solid - shown[i - 1].solid, 1.0 / each, 1e-4) << each << " at " << i;
        }
    }
}

TEST(StepClock, GivesEachStepTheSameTimeOnScreenAtOtherRates) {
    for (const int hertz : {75, 90, 144, 165}) {
        const std::vector<Refresh> shown = play(hertz - 0.04, hertz);
        std::map<int, double> refreshes;
        for (const Refresh& one : shown) {
            const int earlier = static_cast<int>(std::floor(one.flat));
            refreshes[earlier] += 1 - (one.flat - earlier);
            refreshes[earlier + 1] += one.flat - earlier;
        }
        for (int step = 2; step < 3590; ++step)
            ASSERT_NEAR(refreshes[step], hertz / 60.0, 1e-3) << hertz << " at " << step;
        for (std::size_t i = 1; i < shown.size(); ++i)
            ASSERT_NEAR(shown[i].solid - shown[i - 1].solid, 60.0 / hertz, 1e-4) << hertz << " at " << i;
    }
}

TEST(StepClock, KeepsRealTimeWhenFramesDoNotKeepPaceWithTheDisplay) {
    for (const auto& [hertz, reported] :
         {std::pair(47.0, 60), {30.0, 60}, {56.0, 60}, {300.0, 60}, {100.0, 144}, {83.0, 0}, {50.0, 50}}) {
        int steps = 0;
        for (const Refresh& one : play(hertz, reported)) steps += one.steps;
        EXPECT_NEAR(steps, 3600, 0.021 * 3600) << hertz;
    }
}

TEST(StepClock, DoesNotRaceAfterAStall) {
    runtime::StepClock clock;
    clock.advance(5, 60);
    int steps = 0;
    for (; clock.is_step_due(); clock.take_step()) ++steps;
    EXPECT_EQ(steps, 8);
}

}  // namespace
}  // namespace chamfer::test
