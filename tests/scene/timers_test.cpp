#include "scene/timers.hpp"

#include "support/expect.hpp"

namespace chamfer::test {

using scene::Timers;

TEST(Timers, ACancelledTimerLetsGoOfItsActionAtOnce) {
    Timers timers;
    const auto held = std::make_shared<int>();
    const Timers::Id timer = timers.start(1e9, false, [held] { return Result<>(); });
    EXPECT_EQ(held.use_count(), 2);
    timers.cancel(timer);
    EXPECT_EQ(held.use_count(), 1);
}

TEST(Timers, AnErrorLeavesTheOthersOfItsStepToRunOnce) {
    Timers timers;
    std::string calls;
    for (const char name : {'a', 'b', 'c'})
        timers.start(1, false, [&, name]() -> Result<> {
            calls += name;
            return name == 'b' ? fail("a slip") : Result<>();
        });
    timers.advance();
    EXPECT_FALSE(timers.run_due());
    EXPECT_EQ(calls, "ab");
    must(timers.run_due());
    timers.advance();
    must(timers.run_due());
    EXPECT_EQ(calls, "abc");
}

TEST(Timers, OneThatRepeatsDoesNotDrift) {
    for (const double period : {1.0, 1.5, 7.3, 60.0}) {
        Timers timers;
        int calls = 0;
        timers.start(period, true, [&] {
            ++calls;
            return Result<>();
        });
        while (timers.now() < 10'000) {
            timers.advance();
            must(timers.run_due());
        }
        EXPECT_EQ(calls, static_cast<int>(10'000 / period)) << period;
    }
}

}  // namespace chamfer::test
