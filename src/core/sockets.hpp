#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>

#include "core/files.hpp"

// UDP, and nothing else that touches a network.
namespace chamfer {

/// An IPv6 address and a port. An IPv4 address is held as ::ffff:a.b.c.d.
struct Address {
    std::array<std::uint8_t, 16> ip{};
    std::uint16_t port = 0;
    std::uint32_t interface = 0;  ///< Of a link-local address.

    /// From digits alone, without a port.
    static std::optional<Address> parse(const std::string& host);

    [[nodiscard]] bool is_v4() const;
    [[nodiscard]] bool is_loopback() const;
    /// 0.0.0.0 or ::, which stand for all of this machine's addresses.
    [[nodiscard]] bool is_any() const;
    /// What one household or machine has: the IPv4 address, or the first half of the IPv6 address.
    [[nodiscard]] Address site() const;
    [[nodiscard]] std::string host() const;
    /// "127.0.0.1:80" or "[::1]:80".
    [[nodiscard]] std::string text() const;

    auto operator<=>(const Address&) const = default;
};

/// An address as users write it, where the host may be a name.
struct HostAndPort {
    std::string host;
    std::uint16_t port = 0;

    /// "HOST:PORT", "[IPV6]:PORT", or either without the port.
    static Result<HostAndPort> parse(std::string_view text, std::uint16_t default_port);
    [[nodiscard]] std::string text() const;
    /// At least one, IPv4 first. For a name it may wait for the name service.
    [[nodiscard]] Result<std::vector<Address>> resolve() const;
};

/// Where a packet goes to reach all of each private IPv4 network that `own` is on.
std::vector<Address> local_broadcast_addresses(const Address& own);

struct UdpPacket {
    /// Any IPv6 path carries this many whole.
    static constexpr std::size_t capacity = 1232;

    Address peer;
    Address own;  ///< Which of this machine's addresses it came to, or leaves from. By default the system chooses.
    std::size_t size = 0;
    std::array<std::uint8_t, capacity> bytes;

    [[nodiscard]] std::span<const std::uint8_t> contents() const { return {bytes.data(), size}; }
};

/// Wakes a thread that waits on a socket. Safe from any thread.
class Doorbell {
public:
    Doorbell();
    ~Doorbell();
    Doorbell(const Doorbell&) = delete;
    Doorbell& operator=(const Doorbell&) = delete;

    void ring();

private:
    int descriptor_;
    std::atomic<bool> has_rung_ = false;

    friend class UdpSocket;
};

class UdpSocket {
public:
    /// Port 0 picks one. "::" takes IPv4 too. Several programs can have a shared port, and all get its broadcasts.
    static Result<std::unique_ptr<UdpSocket>> open(const Address& address, bool is_shared = false);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    [[nodiscard]] const Address& address() const { return address_; }

    /// Fills the first of these with what has arrived, and gives their number. One that was too long is left empty.
    std::size_t receive(std::span<UdpPacket> packets) const;
    /// What cannot be sent is lost, as it might be on the way.
    void send(std::span<const UdpPacket> packets) const;
    /// Until a packet is there, the bell has rung, or the time is up.
    void wait(double seconds, Doorbell* bell = nullptr) const;

private:
    explicit UdpSocket(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
    Address address_;
};

}  // namespace chamfer
