#pragma once

#include <fmt/format.h>

#include <functional>
#include <memory>
#include <string_view>

/// Messages for the user, on standard error. Safe from any thread.
namespace chamfer::log {

enum class Level { info, warning, error };

void write(Level level, std::string_view message);

template <class... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::error, fmt::format(format, std::forward<Args>(args)...));
}

/// Hears every message for as long as it lives, on the thread that wrote it.
class Listener {
public:
    explicit Listener(std::function<void(Level, std::string_view)> hear);
    ~Listener();
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

private:
    class Sink;
    std::shared_ptr<Sink> sink_;
};

}  // namespace chamfer::log
