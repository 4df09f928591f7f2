#pragma once

#include <string>
#include <vector>

#include "support/folders.hpp"

namespace chamfer::test {

struct Outcome {
    int status = 0;  ///< 128 + N after the signal N.
    std::string out;
    std::string err;
};

/// A child process, which is killed if it outlives this.
class Process {
public:
    /// Each of `settings` is "NAME=value", added to this process's environment.
    explicit Process(const std::vector<std::string>& command, const std::vector<std::string>& settings = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// What it has printed so far.
    [[nodiscard]] std::string out() const;
    [[nodiscard]] std::string err() const;
    void signal(int number) const;
    Outcome wait();

private:
    Scratch logs_;
    int id_ = 0;
};

/// Starts build/chamfer with Vulkan validation on, no display, and `home` for its saves.
Process start_chamfer(std::vector<std::string> arguments, const Path& home, std::vector<std::string> settings = {});
/// Runs it to its end with a throwaway home. A validation message fails the test.
Outcome chamfer(const std::vector<std::string>& arguments, const std::vector<std::string>& settings = {});

}  // namespace chamfer::test
