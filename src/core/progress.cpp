#include "core/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace chamfer {

Progress::Progress(std::string activity)
    : printer_([this, activity = std::move(activity)](const std::stop_token& stop) {
          const bool is_terminal = isatty(STDERR_FILENO) != 0;
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any sleeper;
          const auto stopped = [&] { return stop.stop_requested(); };
          int seconds = 0;
          while (!sleeper.wait_for(lock, stop, std::chrono::seconds(1), stopped)) {
              ++seconds;
              // A log file gets a line now and then; a terminal has one line rewritten.
              if (!is_terminal && seconds % 5 != 1) continue;
              const int percent = percent_;
              const std::string amount = percent < 0 ? fmt::format("{} s", seconds) : fmt::format("{} %", percent);
              std::fputs(fmt::format("{}... {}{}", activity, amount, is_terminal ? "\x1b[K\r" : "\n").c_str(), stderr);
          }
          if (is_terminal && seconds > 0) std::fputs("\x1b[K", stderr);
      }) {}

void Progress::report(std::size_t done, std::size_t total) {
    if (total > 0) percent_ = static_cast<int>(100 * done / total);
}

}  // namespace chamfer
