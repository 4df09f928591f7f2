#include "core/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/dist_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "core/log_once.hpp"
#include "core/terminal.hpp"

namespace chamfer::log {
namespace {

thread_local std::set<std::string>* said = nullptr;

struct Outputs {
    std::shared_ptr<spdlog::sinks::dist_sink_mt> sinks = std::make_shared<spdlog::sinks::dist_sink_mt>();
    spdlog::logger logger{"chamfer", sinks};

    Outputs() {
        sinks->add_sink(std::make_shared<spdlog::sinks::stderr_sink_mt>());
        logger.set_pattern("%l: %v");
    }
};

Outputs& outputs() {
    static Outputs instance;
    return instance;
}

}  // namespace

class Listener::Sink : public spdlog::sinks::base_sink<std::mutex> {
public:
    explicit Sink(std::function<void(Level, std::string_view)> hear) : hear_(std::move(hear)) {}

private:
    void sink_it_(const spdlog::details::log_msg& message) override {
        hear_(static_cast<Level>(message.level - spdlog::level::info),
              {message.payload.data(), message.payload.size()});
    }
    void flush_() override {}

    std::function<void(Level, std::string_view)> hear_;
};

Once::Once() : outer_(std::exchange(said, &said_)) {}

Once::~Once() {
    said = outer_;
}

void write(Level level, std::string_view message) {
    if (said != nullptr && !said->emplace(message).second) return;
    const std::string safe = printable(message);  // It may quote another player.
    outputs().logger.log(static_cast<spdlog::level::level_enum>(spdlog::level::info + static_cast<int>(level)),
                         spdlog::string_view_t(safe.data(), safe.size()));
}

Listener::Listener(std::function<void(Level, std::string_view)> hear) : sink_(std::make_shared<Sink>(std::move(hear))) {
    outputs().sinks->add_sink(sink_);
}

Listener::~Listener() {
    outputs().sinks->remove_sink(sink_);
}

}  // namespace chamfer::log
