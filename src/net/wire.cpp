#include "net/wire.hpp"

namespace chamfer::net {
namespace {

class WireLink final : public Link {
public:
    explicit WireLink(std::shared_ptr<Wire> wire) : wire_(std::move(wire)) {}
    ~WireLink() override { wire_->close("the other side left"); }

    void send(ByteSpan message) override { wire_->send(Topic::game, message); }
    std::optional<Bytes> receive() override {
        const Wire::Locked channel = wire_->channel();
        // Once it is closed nobody reads asides, which would stand in the way of the game's last messages.
        while (channel->closed() && channel->receive(Topic::aside)) {
        }
        return channel->receive(Topic::game);
    }
    [[nodiscard]] std::size_t backlog() const override { return wire_->channel()->backlog(); }
    void send_datagram(ByteSpan datagram) override { wire_->send_datagram(datagram); }
    std::optional<Bytes> receive_datagram() override { return wire_->channel()->receive_datagram(); }
    void close(std::string_view reason) override { wire_->close(reason); }
    [[nodiscard]] std::optional<std::string> closed() const override { return wire_->closed(); }
    [[nodiscard]] LinkStats stats() const override { return wire_->stats(); }

private:
    std::shared_ptr<Wire> wire_;
};

}  // namespace

void Wire::send(Topic topic, ByteSpan message) {
    channel()->send(topic, message);
    if (bell_) bell_->ring();
}

void Wire::send_datagram(ByteSpan datagram) {
    channel()->send_datagram(datagram);
    if (bell_) bell_->ring();
}

void Wire::close(std::string_view reason) {
    channel()->close(reason);
    if (bell_) bell_->ring();
}

LinkStats Wire::stats() {
    LinkStats stats = channel()->stats();
    stats.bytes_sent = bytes_sent;
    stats.bytes_received = bytes_received;
    return stats;
}

std::unique_ptr<Link> link_over(std::shared_ptr<Wire> wire) {
    return std::make_unique<WireLink>(std::move(wire));
}

}  // namespace chamfer::net
