#include "core/jobs.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>

#ifdef CHAMFER_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace chamfer {
namespace {

// The thread sanitizer cannot see how TBB orders its threads, so this file is built without it and tells it instead:
// what a thread did before `hand_over` comes before what another does after `take_over` of the same place.
// Jobs never take over from each other, so that races between them still show.
#ifdef CHAMFER_THREAD_SANITIZER
constexpr auto hand_over = __tsan_release, take_over = __tsan_acquire;
#else
void hand_over(void* /*place*/) {}
void take_over(void* /*place*/) {}
#endif

struct BackgroundTask {
    std::function<void()> work;
    void* group;
};

/// A task that is dropped ends here too.
struct EndTask {
    void operator()(BackgroundTask* task) const {
        take_over(task);
        void* group = task->group;
        delete task;
        hand_over(group);
    }
};

}  // namespace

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
    char start = 0, end = 0;
    hand_over(&start);
    arenas_->foreground.execute([&] {
        tbb::parallel_for(0UZ, count, [&](std::size_t i) {
            take_over(&start);
            work(i);
            hand_over(&end);
        });
    });
    take_over(&end);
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
    std::unique_ptr<BackgroundTask, EndTask> owned(new BackgroundTask{std::move(task), group_.get()});
    hand_over(owned.get());
    group_->arena.enqueue(group_->tasks.defer([owned = std::move(owned)] {
        take_over(owned.get());
        owned->work();
    }));
}

void BackgroundTasks::wait() {
    group_->arena.execute([this] { group_->tasks.wait(); });
    take_over(group_.get());
}

}  // namespace chamfer
