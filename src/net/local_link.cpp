#include "net/local_link.hpp"

#include <cassert>
#include <deque>

#include "core/hash.hpp"

namespace chamfer::net {
namespace {

/// What is on its way to one end.
struct Lane {
    struct Parcel {
        double due = 0;
        Bytes bytes;
    };
    std::deque<Parcel> messages;
    std::deque<Parcel> datagrams;
    std::size_t message_bytes = 0;
    std::optional<std::string> reason;
    double reason_due = 0;
};

class LocalLink final : public Link {
public:
    LocalLink(std::shared_ptr<const double> now, std::shared_ptr<Lane> in, std::shared_ptr<Lane> out,
              const Conditions& conditions)
        : now_(std::move(now)), in_(std::move(in)), out_(std::move(out)), conditions_(conditions) {}
    ~LocalLink() override { LocalLink::close("the other side left"); }

    void send(ByteSpan message) override {
        if (closed()) return;
        if (message.size() > max_message_bytes) return close("a message was over the limit of 4 MiB");
        if (out_->message_bytes + message.size() > max_backlog_bytes) return close("the other side does not keep up");
        double due = *now_ + conditions_.delay_seconds;
        for (int tries = 0; tries < 16 && is_lost(); ++tries) due += 2 * conditions_.delay_seconds + 1.0 / 60;
        out_->messages.push_back({after_messages(due), Bytes(message.begin(), message.end())});
        out_->message_bytes += message.size();
        stats_.bytes_sent += message.size();
    }

    std::optional<Bytes> receive() override {
        std::optional<Bytes> message = take(in_->messages);
        if (message) in_->message_bytes -= message->size();
        return message;
    }

    [[nodiscard]] std::size_t backlog() const override { return out_->message_bytes; }

    void send_datagram(ByteSpan datagram) override {
        assert(datagram.size() <= max_datagram_bytes);
        if (closed()) return;
        stats_.bytes_sent += datagram.size();
        if (is_lost()) return;
        auto& queue = out_->datagrams;
        queue.push_back({*now_ + conditions_.delay_seconds, Bytes(datagram.begin(), datagram.end())});
        if (queue.size() > max_waiting_datagrams && is_due(queue[max_waiting_datagrams].due)) queue.pop_front();
    }

    std::optional<Bytes> receive_datagram() override { return take(in_->datagrams); }

    void close(std::string_view reason) override {
        if (closed()) return;
        out_->reason = reason;
        out_->reason_due = after_messages(*now_ + conditions_.delay_seconds);
    }

    [[nodiscard]] std::optional<std::string> closed() const override {
        if (out_->reason) return out_->reason;
        return is_due(in_->reason_due) ? in_->reason : std::nullopt;
    }

    [[nodiscard]] LinkStats stats() const override {
        return {2 * conditions_.delay_seconds, conditions_.loss, stats_.bytes_sent, stats_.bytes_received};
    }

private:
    /// Sums of steps are not exact.
    [[nodiscard]] bool is_due(double time) const { return time <= *now_ + 1e-6; }

    [[nodiscard]] double after_messages(double time) const {
        return out_->messages.empty() ? time : std::max(time, out_->messages.back().due);
    }

    bool is_lost() { return static_cast<double>(mix(conditions_.seed, ++packets_) >> 11) * 0x1p-53 < conditions_.loss; }

    std::optional<Bytes> take(std::deque<Lane::Parcel>& queue) {
        if (queue.empty() || !is_due(queue.front().due)) return std::nullopt;
        Bytes bytes = std::move(queue.front().bytes);
        queue.pop_front();
        stats_.bytes_received += bytes.size();
        return bytes;
    }

    std::shared_ptr<const double> now_;
    std::shared_ptr<Lane> in_;
    std::shared_ptr<Lane> out_;
    Conditions conditions_;
    std::uint64_t packets_ = 0;
    LinkStats stats_;
};

}  // namespace

LocalNetwork::Pair LocalNetwork::connect(const Conditions& conditions) {
    const auto to_near = std::make_shared<Lane>();
    const auto to_far = std::make_shared<Lane>();
    Conditions back = conditions;
    back.seed = mix(conditions.seed);
    return {std::make_unique<LocalLink>(now_, to_near, to_far, conditions),
            std::make_unique<LocalLink>(now_, to_far, to_near, back)};
}

}  // namespace chamfer::net
