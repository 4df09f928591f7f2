#pragma once

#include <memory>

#include "core/files.hpp"

namespace chamfer {

/// Another program, with our output and no input. When this goes, it is asked to end, and waited for.
class ChildProcess {
public:
    static Result<std::unique_ptr<ChildProcess>> start(const Path& program, std::vector<std::string> arguments);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    [[nodiscard]] int id() const { return id_; }
    [[nodiscard]] bool has_ended();
    /// Once it has ended.
    [[nodiscard]] bool has_failed() const { return has_failed_; }

private:
    explicit ChildProcess(int id) : id_(id) {}

    int id_;
    bool has_failed_ = false;
};

}  // namespace chamfer
