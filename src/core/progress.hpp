#pragma once

#include <atomic>
#include <string>
#include <thread>

namespace chamfer {

/// Tells the user, on standard error, about work that outlasts a second. Quick work prints nothing.
class Progress {
public:
    explicit Progress(std::string activity);

    /// Optional: without it, the time so far is shown. Safe from any thread.
    void report(std::size_t done, std::size_t total);

private:
    std::atomic<int> percent_ = -1;
    std::jthread printer_;
};

}  // namespace chamfer
