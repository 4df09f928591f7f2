#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/files.hpp"

namespace chamfer::net {

using ByteSpan = std::span<const std::uint8_t>;

inline constexpr std::size_t max_message_bytes = 4UZ << 20;
/// A datagram travels in one packet.
inline constexpr std::size_t max_datagram_bytes = 1100;
/// A link whose backlog would pass this closes: the other end does not read.
inline constexpr std::size_t max_backlog_bytes = 16UZ << 20;
/// Of the datagrams that nobody has taken, only this many of the newest are kept.
inline constexpr std::size_t max_waiting_datagrams = 256;

struct LinkStats {
    double round_trip_seconds = 0;
    double loss = 0;  ///< The share of the packets lately sent that were lost.
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
};

/// One end of a connection. No call waits. It belongs to one thread, and closes when it goes.
class Link {
public:
    virtual ~Link() = default;

    /// Messages arrive whole, once each, and in order. One past `max_message_bytes` closes the link.
    virtual void send(ByteSpan message) = 0;
    virtual std::optional<Bytes> receive() = 0;
    /// The bytes of messages that the other end has yet to get. Hold back what can wait while this is large.
    [[nodiscard]] virtual std::size_t backlog() const = 0;

    /// A datagram arrives once or not at all, and never after a newer one. Nothing that was lost holds it back, so it
    /// may overtake messages. It has at most `max_datagram_bytes`.
    virtual void send_datagram(ByteSpan datagram) = 0;
    virtual std::optional<Bytes> receive_datagram() = 0;

    /// The other end gets the messages that were sent before, if they can be delivered soon, and then the reason.
    virtual void close(std::string_view reason) = 0;
    /// Why it is closed, by either end. What had arrived can still be received, and what is sent is dropped.
    [[nodiscard]] virtual std::optional<std::string> closed() const = 0;

    [[nodiscard]] virtual LinkStats stats() const = 0;
};

/// What a bad network does, each way.
struct Conditions {
    double delay_seconds = 0;  ///< Half the round trip.
    double loss = 0;           ///< The share of packets.
    std::uint64_t seed = 1;
};

}  // namespace chamfer::net
