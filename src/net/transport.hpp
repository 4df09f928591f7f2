#pragma once

#include <thread>

#include "net/keys.hpp"
#include "net/wire.hpp"

namespace chamfer::net {

inline constexpr std::uint16_t default_port = 29170;
inline constexpr std::size_t max_handshakes = 256;
inline constexpr double handshakes_a_second = 200;
/// What a server takes from a peer that it has not yet let in.
inline constexpr std::size_t max_stranger_message_bytes = 1UZ << 17;

/// Seconds on a clock that never jumps.
double steady_seconds();

/// One UDP socket, and the thread that makes handshakes and moves packets through it. So a connection outlasts a slow
/// step, and a flood costs the game's thread nothing.
class Transport {
public:
    static Result<std::unique_ptr<Transport>> listen(const Address& address, const Key& key);
    /// Connects to one server. `conditions` make the way there and back worse than it is.
    static std::unique_ptr<Transport> dial(HostAndPort server, const Key& key, const Conditions& conditions = {});
    /// Closes its wires, and waits a moment for them to say so.
    ~Transport();

    /// Of one that listens.
    [[nodiscard]] const Address& address() const { return address_; }
    /// The next peer that has finished its handshake, or null.
    std::shared_ptr<Wire> take_arrival();
    /// Why dialling has come to nothing.
    [[nodiscard]] std::optional<Error> fault() const;
    /// Sends these bytes as they are, from the socket of one that listens.
    void announce(const Address& to, ByteSpan bytes) const;

private:
    class Loop;
    class Listening;
    class Dialling;
    Transport() = default;

    std::unique_ptr<UdpSocket> socket_;
    Address address_;
    std::shared_ptr<Doorbell> bell_ = std::make_shared<Doorbell>();
    mutable std::mutex mutex_;
    std::deque<std::shared_ptr<Wire>> arrivals_;
    std::optional<Error> fault_;
    std::jthread thread_;
};

}  // namespace chamfer::net
