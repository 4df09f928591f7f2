#pragma once

#include <map>
#include <mutex>
#include <random>
#include <thread>

#include "core/sockets.hpp"

namespace chamfer::test {

inline Address loopback(std::uint16_t port = 0, const std::string& host = "127.0.0.1") {
    Address address = *Address::parse(host);
    address.port = port;
    return address;
}

/// Calls it every millisecond or so until it is true, or half a minute has passed.
bool soon(const std::function<bool()>& is_so);

struct Mishaps {
    double delay_seconds = 0;
    double jitter_seconds = 0;  ///< Which reorders.
    double loss = 0;
    double doubling = 0;
    int forgeries = 0;  ///< Damaged copies that go ahead of each packet.
};

/// A bad network on loopback, between a server and one client at a time. The server sees all clients at one address.
class Relay {
public:
    explicit Relay(const Address& server, const Mishaps& mishaps = {});

    [[nodiscard]] const Address& address() const { return front_->address(); }
    void set(const Mishaps& mishaps);
    /// Each packet that has come, end to end.
    [[nodiscard]] std::string seen() const;
    [[nodiscard]] std::size_t bytes_to_client() const { return bytes_to_client_; }
    /// To the server, from the client's address.
    void inject(std::span<const std::uint8_t> bytes) const;

private:
    void pass(const UdpSocket& from, const UdpSocket& to, double now);

    std::unique_ptr<UdpSocket> front_;
    std::unique_ptr<UdpSocket> back_;
    Address server_;
    Address client_;
    mutable std::mutex mutex_;
    Mishaps mishaps_;
    std::string seen_;
    std::atomic<std::size_t> bytes_to_client_ = 0;
    std::mt19937 random_{1};
    std::multimap<double, std::pair<const UdpSocket*, UdpPacket>> held_;
    std::jthread thread_;
};

}  // namespace chamfer::test
