#pragma once

#include <map>

#include "core/sockets.hpp"
#include "net/link.hpp"

// A server that is open to its local network says so once a second, in the clear. Nothing answers that.
namespace chamfer::net {

inline constexpr std::uint16_t discovery_port = 29169;
inline constexpr std::size_t max_found_games = 64;

struct Announcement {
    std::string release;
    std::string title;
    std::string host_name;  ///< Empty if nobody plays at the server.
    int players = 0;
    bool has_password = false;

    bool operator==(const Announcement&) const = default;
};

Bytes encode_announcement(const Announcement& announcement);
std::optional<Announcement> decode_announcement(ByteSpan bytes);

class Finder {
public:
    struct Found {
        Announcement game;
        double heard_at = 0;
    };

    /// Broadcasts come only to 0.0.0.0.
    static Result<Finder> open(const Address& own);
    [[nodiscard]] const Address& address() const { return socket_->address(); }

    /// Those heard from lately, by where to join them.
    const std::map<Address, Found>& poll(double now);

private:
    explicit Finder(std::unique_ptr<UdpSocket> socket) : socket_(std::move(socket)) {}

    std::unique_ptr<UdpSocket> socket_;
    std::map<Address, Found> found_;
};

}  // namespace chamfer::net
