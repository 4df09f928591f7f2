#pragma once

#include "sim/together/protocol.hpp"
#include "sim/together/server.hpp"

namespace chamfer::sim::together {

/// One thing that has reached the server. With its seed and saves, these are all that a server's run depends on.
struct Arrival {
    enum class Kind : std::uint8_t { join, letters, commands, leave, post };
    enum Joining : std::uint8_t { as_operator = 1, locally = 2 };

    Kind kind = Kind::join;
    std::uint64_t player = 0;
    /// To join: `Joining`, then the name. To leave: 1 if the server's owner wanted that.
    Bytes bytes;
};

/// The server's links, which it turns into arrivals. Nothing here is part of the simulation.
class Reception {
public:
    void admit(std::unique_ptr<net::Link> link, const Admission& who);
    /// Null if it has closed, or never had one.
    [[nodiscard]] net::Link* link_of(std::uint64_t player) const;
    /// They leave in the next step.
    void kick(std::uint64_t player, std::string_view reason);
    /// They have left.
    void dismiss(std::uint64_t player, std::string_view reason);
    void dismiss_all(std::string_view reason);
    void post(Bytes message);

    /// Adds what has come, and gives that which a replay could not make again.
    Bytes collect(std::vector<Arrival>& arrivals);
    Result<> collect_recorded(ByteSpan recorded, std::vector<Arrival>& arrivals);

private:
    struct Line {
        std::unique_ptr<net::Link> link;
        bool is_local = false;
        std::optional<Bytes> joining;
        bool is_kicked = false, has_left = false;
    };

    /// Gives how many bytes it took.
    static std::size_t collect_from(std::uint64_t player, Line& line, std::vector<Arrival>& arrivals);
    void collect_local(std::vector<Arrival>& arrivals);

    std::map<std::uint64_t, Line> lines_;
    std::deque<Bytes> posts_;
    std::uint64_t last_player_ = 0, last_heard_ = 0;
};

}  // namespace chamfer::sim::together
