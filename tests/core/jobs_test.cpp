#include "core/jobs.hpp"

#include <gtest/gtest.h>

#include <future>
#include <thread>

namespace chamfer::test {

TEST(Jobs, EveryIndexIsVisitedOnce) {
    for (const int threads : {1, 8}) {
        Jobs jobs(threads);
        std::vector<int> visits(1000);
        jobs.parallel_for(visits.size(), [&](std::size_t i) { ++visits[i]; });
        EXPECT_EQ(visits, std::vector<int>(1000, 1));
    }
}

TEST(Jobs, BackgroundTasksRunUnaskedEvenWithOneThread) {
    Jobs jobs(1);
    std::promise<std::thread::id> runner;
    BackgroundTasks tasks(jobs);
    tasks.run([&] { runner.set_value(std::this_thread::get_id()); });
    EXPECT_TRUE(runner.get_future().get() != std::this_thread::get_id());
}

}  // namespace chamfer::test
