#include "script/debug/adapter_link.hpp"

#include <charconv>

#include "core/log.hpp"
#include "reflect/json.hpp"

namespace chamfer::script {

Result<Value> AdapterLink::take_message() {
    constexpr std::string_view heading = "Content-Length: ", gap = "\r\n\r\n";
    const std::size_t end = received_.find(gap);
    if (!received_.starts_with(heading.substr(0, received_.size())) || std::min(end, received_.size()) > 256)
        return fail("it does not speak the Debug Adapter Protocol");
    if (end == std::string::npos) return Value();
    std::size_t length = SIZE_MAX;
    std::from_chars(&received_[heading.size()], &received_[end], length);
    if (length > max_message_bytes) return fail(fmt::format("a message is over {} bytes", max_message_bytes));
    const std::size_t start = end + gap.size();
    if (received_.size() < start + length) return Value();
    Result<Value> message = parse_json(std::string_view(received_).substr(start, length));
    received_.erase(0, start + length);
    return message;
}

Value AdapterLink::next_request(int milliseconds) {
    for (;;) {
        if (!is_open()) received_.clear();
        const Result<Value> message = take_message();
        if (!message) {
            log::warning("the debugger's caller was dropped: {}", message.error().message());
            hang_up();
            return {};
        }
        if (!message->is_null()) return *message;
        const std::string more = listener_->receive(milliseconds);
        if (more.empty()) return {};
        received_ += more;
    }
}

void AdapterLink::send(Value message) {
    message.entry("seq") = ++sent_;
    const std::string text = to_json(message, JsonLayout::compact);
    listener_->send(fmt::format("Content-Length: {}\r\n\r\n{}", text.size(), text));
}

void AdapterLink::answer(const Value& request, const Result<Value>& body) {
    send(Value::Table{{"type", "response"},
                      {"request_seq", request["seq"]},
                      {"command", request["command"]},
                      {"success", body.has_value()},
                      {body ? "body" : "message", body ? *body : Value(body.error().message())}});
}

void AdapterLink::tell(std::string_view event, Value body) {
    send(Value::Table{{"type", "event"}, {"event", std::string(event)}, {"body", std::move(body)}});
}

void AdapterLink::hang_up() {
    listener_->hang_up();
}

}  // namespace chamfer::script
