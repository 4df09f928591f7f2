#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace chamfer {

/// Where the time has gone, by name. It is for showing: nothing in a simulation may depend on it.
class Timings {
public:
    struct Total {
        std::string name;
        double seconds = 0;
    };

    /// Calls `work`, and gives what it gives.
    template <class Work>
    auto measure(std::string_view name, const Work& work) {
        const Stopwatch stopwatch{*this, name};
        return work();
    }
    void add(std::string_view name, double seconds);

    /// In the order in which the names first came.
    std::vector<Total> totals;

private:
    struct Stopwatch {
        Timings& timings;
        std::string_view name;
        std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

        ~Stopwatch() {
            timings.add(name, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
    };
};

}  // namespace chamfer
