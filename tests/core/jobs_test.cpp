#include "core/jobs.hpp"

#include <gtest/gtest.h>

#include <future>
#include <thread>

#include "core/system.hpp"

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

#if __has_feature(thread_sanitizer)
// What the sanitizer is told about the workers must not hide a race between two jobs.
TEST(JobsDeathTest, TheThreadSanitizerSeesARaceBetweenJobs) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    // The report must come here, and not to the files that ./dev reads.
    for (const char* name : {"TSAN_OPTIONS", "UBSAN_OPTIONS"})
        set_environment_variable(name, environment_variable(name).value_or("") + ":log_path=stderr:halt_on_error=1");
    int shared = 0;
    std::atomic<int> arrived = 0, written = 0;
    const auto race = [&](std::size_t /*index*/) {
        // In turns, which relaxed atomics hide from the sanitizer: it can miss two writes of the very same instant.
        const int turn = arrived.fetch_add(1, std::memory_order_relaxed);
        while (written.load(std::memory_order_relaxed) < turn) std::this_thread::yield();
        ++shared;
        written.fetch_add(1, std::memory_order_relaxed);
        while (written.load(std::memory_order_relaxed) < 2) std::this_thread::yield();
    };
    const auto in_background = [&] {
        Jobs jobs(2);
        BackgroundTasks tasks(jobs);
        for (int i = 0; i < 2; ++i) tasks.run([&] { race(0); });
        tasks.wait();
    };
    EXPECT_DEATH(Jobs(2).parallel_for(2, race), "data race");
    EXPECT_DEATH(in_background(), "data race");
}
#endif

}  // namespace chamfer::test
