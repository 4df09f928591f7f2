#pragma once

#include "net/gate.hpp"
#include "net/transport.hpp"
#include "sim/session.hpp"

namespace chamfer::online {

struct HostingOptions {
    std::string address;  ///< As `parse_listen_address` takes it.
    std::optional<std::string> password;
    std::string host_name;  ///< Of the session's own player, if it has one.
    Path record;
};

/// "ADDRESS:PORT", or either alone. With no address it is all of this machine's.
Result<HostAndPort> parse_listen_address(std::string_view text);

/// Opens a session's server to the network.
class Hosting {
public:
    static Result<std::unique_ptr<Hosting>> open(sim::Session& session, const HostingOptions& options);
    /// Logs where it listens. Call it when the game has loaded.
    void say_where() const;

    /// Between steps.
    void poll();
    /// Runs a line of the console, and gives the answer.
    std::string obey(std::string_view line);
    /// The console has been told to stop.
    [[nodiscard]] bool is_stopped() const { return is_stopped_; }

    [[nodiscard]] const Address& address() const { return transport_->address(); }
    [[nodiscard]] const std::string& key() const { return key_; }

private:
    Hosting(sim::Session& session, net::Gate gate) : session_(session), gate_(std::move(gate)) {}
    void announce();

    sim::Session& session_;
    std::unique_ptr<net::Transport> transport_;
    net::Gate gate_;
    std::string key_;
    std::string host_name_;
    std::optional<std::uint64_t> world_epoch_;
    double announced_at_ = 0;
    bool is_stopped_ = false;
};

}  // namespace chamfer::online
