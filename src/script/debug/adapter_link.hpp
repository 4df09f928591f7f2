#pragma once

#include "core/local_listener.hpp"
#include "reflect/value.hpp"

namespace chamfer::script {

/// The messages of the Debug Adapter Protocol, to and from a code editor.
class AdapterLink {
public:
    static constexpr std::size_t max_message_bytes = 1 << 20;

    explicit AdapterLink(std::unique_ptr<LocalListener> listener) : listener_(std::move(listener)) {}

    [[nodiscard]] int port() const { return listener_->port(); }
    [[nodiscard]] bool is_open() const { return listener_->has_caller(); }
    /// Null if none comes in time. A caller that speaks anything else, as a web page would, is dropped.
    Value next_request(int milliseconds);
    void answer(const Value& request, const Result<Value>& body);
    void tell(std::string_view event, Value body = Value::Table());
    void hang_up();

private:
    void send(Value message);
    /// Null if `received_` does not yet hold a whole one.
    Result<Value> take_message();

    std::unique_ptr<LocalListener> listener_;
    std::string received_;
    std::int64_t sent_ = 0;
};

}  // namespace chamfer::script
