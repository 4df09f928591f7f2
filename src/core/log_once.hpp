#pragma once

#include <set>
#include <string>

namespace chamfer::log {

/// While it lives, this thread logs each message only once: for work that is tried first, and then done.
class Once {
public:
    Once();
    ~Once();
    Once(const Once&) = delete;
    Once& operator=(const Once&) = delete;

private:
    std::set<std::string> said_;
    std::set<std::string>* outer_;
};

}  // namespace chamfer::log
