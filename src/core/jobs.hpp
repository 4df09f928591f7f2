#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace chamfer {

/// The worker threads.
class Jobs {
public:
    /// With 0, one thread for each core.
    explicit Jobs(int threads = 0);
    ~Jobs();

    [[nodiscard]] int threads() const;

    /// Calls `work(i)` for each i below `count`, on all threads, this one too, and returns when all are done.
    /// This thread never picks up a background task meanwhile.
    void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

private:
    friend class BackgroundTasks;
    struct Arenas;
    std::unique_ptr<Arenas> arenas_;
};

/// Work that runs off the caller's thread, roughly in the order given. Make it the last member of its owner:
/// its destructor drops the tasks that have not started and waits for the rest.
class BackgroundTasks {
public:
    explicit BackgroundTasks(Jobs& jobs);
    ~BackgroundTasks();

    void run(std::function<void()> task);
    /// Helps with the tasks until all are done.
    void wait();

private:
    struct Group;
    std::unique_ptr<Group> group_;
};

}  // namespace chamfer
