#pragma once

#include <mutex>

#include "core/sockets.hpp"
#include "net/channel.hpp"

namespace chamfer::net {

/// A channel to a peer whose key is known. The thread that moves its packets shares it with the one that uses it.
class Wire {
public:
    Wire(std::string key, const Address& address, std::size_t window, std::shared_ptr<Doorbell> bell = {})
        : peer_key(std::move(key)), peer(address), bell_(std::move(bell)), channel_(window) {}

    const std::string peer_key;  ///< Its fingerprint.
    const Address peer;
    /// Of whole packets, as the socket sees them.
    std::atomic<std::uint64_t> bytes_sent = 0;
    std::atomic<std::uint64_t> bytes_received = 0;

    /// The channel, locked until the end of the expression: `wire.channel()->backlog()`.
    struct Locked {
        std::unique_lock<std::mutex> lock;
        Channel& channel;
        Channel* operator->() const { return &channel; }
    };
    Locked channel() { return {std::unique_lock(mutex_), channel_}; }

    // The channel's own, which also wake the thread.
    void send(Topic topic, ByteSpan message);
    void send_datagram(ByteSpan datagram);
    void close(std::string_view reason);

    std::optional<Bytes> receive(Topic topic) { return channel()->receive(topic); }
    std::optional<std::string> closed() { return channel()->closed(); }
    LinkStats stats();

private:
    std::shared_ptr<Doorbell> bell_;
    std::mutex mutex_;
    Channel channel_;
};

/// The game's share of a wire.
std::unique_ptr<Link> link_over(std::shared_ptr<Wire> wire);

}  // namespace chamfer::net
