#include "core/jobs.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>

namespace chamfer {

struct Jobs::Arenas {
    explicit Arenas(int count)
        : threads(count),
          allowed(tbb::global_control::max_allowed_parallelism, std::max({count, 2, tbb::info::default_concurrency()})),
          foreground(count, 1, tbb::task_arena::priority::high),
          background(std::max(count, 2), 1, tbb::task_arena::priority::low) {}

    int threads;
    tbb::global_control allowed;  // Left alone, TBB starts no more threads than there are cores.
    tbb::task_arena foreground;
    tbb::task_arena background;
};

Jobs::Jobs(int threads) : arenas_(std::make_unique<Arenas>(threads > 0 ? threads : tbb::info::default_concurrency())) {}

Jobs::~Jobs() = default;

int Jobs::threads() const {
    return arenas_->threads;
}

void Jobs::parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count <= 1 || threads() == 1) {
        for (std::size_t i = 0; i < count; ++i) work(i);
        return;
    }
    arenas_->foreground.execute([&] { tbb::parallel_for(0UZ, count, work); });
}

struct BackgroundTasks::Group {
    tbb::task_arena& arena;
    tbb::task_group tasks;
};

BackgroundTasks::BackgroundTasks(Jobs& jobs) : group_(new Group{.arena = jobs.arenas_->background}) {}

BackgroundTasks::~BackgroundTasks() {
    group_->tasks.cancel();
    wait();
}

void BackgroundTasks::run(std::function<void()> task) {
    group_->arena.enqueue(group_->tasks.defer(std::move(task)));
}

void BackgroundTasks::wait() {
    group_->arena.execute([this] { group_->tasks.wait(); });
}

}  // namespace chamfer
