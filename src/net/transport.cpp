#include "net/transport.hpp"

#include <chrono>

#include "core/hash.hpp"
#include "net/dtls.hpp"

// A datagram is a tag, and DTLS after it. The tag is a byte that says which way it goes, and four that the client has
// drawn for this connection. So a player can come back from the same port while the old connection lingers, and junk
// in their address's name finds no connection.
namespace chamfer::net {
namespace {

constexpr std::uint8_t to_server = 0xc4;
constexpr std::uint8_t to_client = 0xc5;
using ConnectionId = std::array<std::uint8_t, 4>;
constexpr std::size_t tag_bytes = 1 + sizeof(ConnectionId);

struct Route {
    Address peer;
    ConnectionId id{};

    auto operator<=>(const Route&) const = default;
};

struct Connection {
    std::unique_ptr<Dtls> dtls;
    double began = 0;
    std::shared_ptr<Wire> wire;  ///< Null during the handshake.
    bool has_heard = false;
};

/// Delays and loses packets.
class Hindrance {
public:
    explicit Hindrance(const Conditions& conditions) : conditions_(conditions) {}

    [[nodiscard]] bool is_none() const { return conditions_.delay_seconds == 0 && conditions_.loss == 0; }
    void add(const UdpPacket& packet, double now) {
        if (static_cast<double>(mix(conditions_.seed, ++count_) >> 11) * 0x1p-53 >= conditions_.loss &&
            held_.size() < 8192)
            held_.emplace_back(now + conditions_.delay_seconds, packet);
    }
    void release(double now, const std::function<void(const UdpPacket&)>& take) {
        for (; !held_.empty() && held_.front().first <= now; held_.pop_front()) take(held_.front().second);
    }

private:
    Conditions conditions_;
    std::uint64_t count_ = 0;
    std::deque<std::pair<double, UdpPacket>> held_;
};

}  // namespace

double steady_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// What the thread does on either side.
class Transport::Loop {
public:
    Loop(Transport& transport, const Key& key, Side side, const Conditions& conditions)
        : transport_(transport),
          context_(key, side),
          side_(side),
          inwards_(conditions),
          outwards_({conditions.delay_seconds, conditions.loss, mix(conditions.seed)}) {}
    virtual ~Loop() = default;

    void run(const std::stop_token& stop) {
        std::optional<double> stop_by;
        while (!stop_by || (!connections_.empty() && now_ < *stop_by)) {
            now_ = steady_seconds();
            if (stop.stop_requested() && !stop_by) stop_by = now_ + 2.5;
            if (stop_by) close_all();
            is_stopping_ = stop_by.has_value();
            if (is_stopping_ ? connections_.empty() : !prepare()) break;
            is_sending_ = false;
            const bool is_drained = receive();
            std::erase_if(connections_, [this](auto& entry) { return !tend(entry.second); });
            flush();
            if (!is_drained || (stop_by && connections_.empty())) continue;
            // Packets that come close together are then dealt with together, for far fewer system calls.
            std::this_thread::sleep_for(std::chrono::milliseconds(connections_.size() > 16 ? 3 : 1));
            transport_.socket_->wait(longest_rest(), transport_.bell_.get());
        }
        for (auto& [route, connection] : connections_)
            if (connection.wire) connection.wire->channel()->cut("the connection was closed");
        outwards_.release(1e18, [this](const UdpPacket& packet) { transport_.socket_->send({&packet, 1}); });
    }

protected:
    /// Before each round. False ends the thread.
    virtual bool prepare() = 0;
    virtual void meet_stranger(const Route& /*route*/, const UdpPacket& /*packet*/) {}

    void aim(Dtls& dtls, const Route& route, const Address& own) {
        dtls.emit = [this, route, own](ByteSpan datagram) {
            if (tag_bytes + datagram.size() > UdpPacket::capacity) return;
            UdpPacket& packet = outbox_.emplace_back(route.peer, own, tag_bytes + datagram.size());
            packet.bytes[0] = side_ == Side::server ? to_client : to_server;
            std::ranges::copy(datagram, std::ranges::copy(route.id, &packet.bytes[1]).out);
        };
    }

    Transport& transport_;
    DtlsContext context_;
    std::map<Route, Connection> connections_;
    double now_ = steady_seconds();
    bool has_opened_ = false;

private:
    [[nodiscard]] double longest_rest() const {
        if (connections_.empty() && side_ == Side::server) return 0.5;
        return is_sending_ || !inwards_.is_none() ? 0.004 : 0.02;
    }

    void close_all() {
        std::erase_if(connections_, [](const auto& entry) { return !entry.second.wire; });
        for (auto& [route, connection] : connections_)
            connection.wire->channel()->close(side_ == Side::server ? "the server has stopped" : "left");
    }

    /// False if more is waiting.
    bool receive() {
        bool is_drained = false;
        for (int batch = 0; batch < 16 && !is_drained; ++batch) {
            const std::size_t count = transport_.socket_->receive(inbox_);
            for (const UdpPacket& packet : std::span(inbox_).first(count))
                if (inwards_.is_none())
                    take(packet);
                else
                    inwards_.add(packet, now_);
            is_drained = count < inbox_.size();
        }
        inwards_.release(now_, [this](const UdpPacket& packet) { take(packet); });
        return is_drained;
    }

    void take(const UdpPacket& packet) {
        if (packet.size <= tag_bytes || packet.bytes[0] != (side_ == Side::server ? to_server : to_client)) return;
        Route route{packet.peer};
        std::copy_n(&packet.bytes[1], route.id.size(), route.id.begin());
        const auto found = connections_.find(route);
        if (found == connections_.end()) {
            if (!is_stopping_) meet_stranger(route, packet);
            return;
        }
        Connection& connection = found->second;
        connection.has_heard = true;
        connection.dtls->take(packet.contents().subspan(tag_bytes), [&](ByteSpan plain) {
            open(route, connection);
            connection.wire->bytes_received += packet.size;
            const bool must_answer = [&] {
                const Wire::Locked channel = connection.wire->channel();
                channel->take_packet(plain, now_);
                return channel->must_answer();
            }();
            if (must_answer) send_due(connection);
        });
        if (connection.dtls->state() == Dtls::State::open) open(route, connection);
    }

    void open(const Route& route, Connection& connection) {
        if (connection.wire) return;
        has_opened_ = true;
        const bool is_server = side_ == Side::server;
        connection.wire = std::make_shared<Wire>(connection.dtls->peer_fingerprint(), route.peer,
                                                 is_server ? 512 : 4096, transport_.bell_);
        if (is_server) connection.wire->channel()->limit_messages(max_stranger_message_bytes);
        std::shared_ptr<Wire> crowded_out;
        {
            const std::scoped_lock lock(transport_.mutex_);
            transport_.arrivals_.push_back(connection.wire);
            if (transport_.arrivals_.size() > max_handshakes) {
                crowded_out = std::move(transport_.arrivals_.front());
                transport_.arrivals_.pop_front();
            }
        }
        if (crowded_out) crowded_out->close("the server is too busy");
    }

    /// False when the connection is over.
    bool send_due(Connection& connection) {
        const Wire::Locked channel = connection.wire->channel();
        for (ByteSpan packet = channel->make_packet(now_); !packet.empty(); packet = channel->make_packet(now_)) {
            const std::size_t before = outbox_.size();
            connection.dtls->send(packet);
            if (outbox_.size() > before) connection.wire->bytes_sent += outbox_.back().size;
        }
        if (connection.dtls->state() == Dtls::State::failed) channel->cut("the encrypted connection broke");
        is_sending_ |= channel->backlog() > 0;
        return !channel->is_finished();
    }

    bool tend(Connection& connection) {
        if (outbox_.size() >= 256) flush();
        if (connection.wire) return send_due(connection);
        connection.dtls->greet();
        return connection.dtls->state() != Dtls::State::failed && now_ - connection.began < silence_limit_seconds;
    }

    void flush() {
        if (!outwards_.is_none()) {
            for (const UdpPacket& packet : std::exchange(outbox_, {})) outwards_.add(packet, now_);
            outwards_.release(now_, [this](const UdpPacket& packet) { outbox_.push_back(packet); });
        }
        transport_.socket_->send(outbox_);
        outbox_.clear();
    }

    Side side_;
    Hindrance inwards_;
    Hindrance outwards_;
    std::vector<UdpPacket> inbox_ = std::vector<UdpPacket>(64);
    std::vector<UdpPacket> outbox_;
    bool is_stopping_ = false;
    bool is_sending_ = false;
};

class Transport::Listening final : public Loop {
public:
    Listening(Transport& transport, const Key& key) : Loop(transport, key, Side::server, {}) {}

private:
    bool prepare() override {
        allowance_ = std::min(allowance_ + (now_ - allowed_at_) * handshakes_a_second, handshakes_a_second);
        allowed_at_ = now_;
        return true;
    }

    void meet_stranger(const Route& route, const UdpPacket& packet) override {
        constexpr std::uint8_t handshake_record = 22;
        if (packet.bytes[tag_bytes] != handshake_record) return;
        if (!porter_) porter_ = std::make_unique<Dtls>(context_);
        aim(*porter_, route, packet.own);
        Packer origin;
        origin.run(route.peer.ip).number(route.peer.port).run(route.id);
        if (!porter_->screen(packet.contents().subspan(tag_bytes), origin.bytes)) return;
        std::unique_ptr<Dtls> dtls = std::move(porter_);
        if (make_room(route.peer.site())) connections_[route] = {std::move(dtls), now_};
    }

    /// Whoever is turned away here asks again by itself.
    bool make_room(const Address& site) {
        std::size_t under_way = 0;
        std::map<Address, std::size_t> by_site;
        for (const auto& [route, connection] : connections_)
            if (!connection.wire) {
                ++under_way;
                ++by_site[route.peer.site()];
            }
        // The last of the allowance is kept for those who are not asking for much.
        if (allowance_ < (by_site[site] >= 4 ? handshakes_a_second / 4 : 1)) return false;
        allowance_ -= 1;
        if (under_way < max_handshakes) return true;

        const Address greediest =
            std::ranges::max_element(by_site, {}, [](const auto& entry) { return entry.second; })->first;
        connections_.erase(std::ranges::min_element(connections_, {}, [&](const auto& entry) {
            return !entry.second.wire && entry.first.peer.site() == greediest ? entry.second.began : 1e18;
        }));
        return true;
    }

    std::unique_ptr<Dtls> porter_;
    double allowance_ = handshakes_a_second;
    double allowed_at_ = now_;
};

class Transport::Dialling final : public Loop {
public:
    Dialling(Transport& transport, const Key& key, HostAndPort server, const Conditions& conditions)
        : Loop(transport, key, Side::client, conditions), server_(std::move(server)) {}

private:
    bool prepare() override {
        if (has_opened_) return !connections_.empty();
        const Result<> outcome = keep_trying();
        if (!outcome) {
            const std::scoped_lock lock(transport_.mutex_);
            transport_.fault_ = outcome.error();
        }
        return outcome.has_value();
    }

    /// Nothing vouches for a handshake's packets until its end, so one that fails or sticks is begun again.
    Result<> keep_trying() {
        if (addresses_.empty()) {
            addresses_ = TRY(server_.resolve());
            began_ = now_ = steady_seconds();
        }
        if (now_ - began_ > silence_limit_seconds)
            return fail(
                fmt::format("no Chamfer server answers at {}", server_.text()),
                "check the address and port, that the server runs and listens there, and that UDP can reach it");
        const bool has_heard = !connections_.empty() && connections_.begin()->second.has_heard;
        if (now_ - tried_at_ < (connections_.empty() ? 0.1 : has_heard ? 4 : 1.5)) return {};

        Address address = addresses_[tries_++ % addresses_.size()];
        // Some write the address that a server listens on.
        if (address.is_any()) address.ip = Address::parse(address.is_v4() ? "127.0.0.1" : "::1")->ip;
        Address own = address.is_loopback() ? Address{address.ip} : *Address::parse(address.is_v4() ? "0.0.0.0" : "::");
        if (!transport_.socket_ || transport_.socket_->address().ip != own.ip) {
            auto opened = UdpSocket::open(own);
            if (!opened) return transport_.socket_ ? Result<>() : fail(opened.error());
            transport_.socket_ = *std::move(opened);
        }
        Route route{address};
        fill_randomly(route.id);
        auto dtls = std::make_unique<Dtls>(context_);
        aim(*dtls, route, {});
        connections_.clear();
        connections_[route] = {std::move(dtls), now_};
        tried_at_ = now_;
        return {};
    }

    HostAndPort server_;
    std::vector<Address> addresses_;
    std::size_t tries_ = 0;
    double began_ = 0;
    double tried_at_ = -1e9;
};

Result<std::unique_ptr<Transport>> Transport::listen(const Address& address, const Key& key) {
    std::unique_ptr<Transport> transport(new Transport);
    transport->socket_ = TRY(UdpSocket::open(address));
    transport->address_ = transport->socket_->address();
    transport->thread_ =
        std::jthread([&self = *transport, key](const std::stop_token& stop) { Listening(self, key).run(stop); });
    return transport;
}

std::unique_ptr<Transport> Transport::dial(HostAndPort server, const Key& key, const Conditions& conditions) {
    std::unique_ptr<Transport> transport(new Transport);
    transport->thread_ =
        std::jthread([&self = *transport, key, server = std::move(server), conditions](const std::stop_token& stop) {
            Dialling(self, key, server, conditions).run(stop);
        });
    return transport;
}

Transport::~Transport() {
    thread_.request_stop();
    bell_->ring();
}

std::shared_ptr<Wire> Transport::take_arrival() {
    const std::scoped_lock lock(mutex_);
    if (arrivals_.empty()) return nullptr;
    std::shared_ptr<Wire> wire = std::move(arrivals_.front());
    arrivals_.pop_front();
    return wire;
}

std::optional<Error> Transport::fault() const {
    const std::scoped_lock lock(mutex_);
    return fault_;
}

void Transport::announce(const Address& to, ByteSpan bytes) const {
    UdpPacket packet{.peer = to, .size = std::min(bytes.size(), UdpPacket::capacity)};
    std::copy_n(bytes.begin(), packet.size, packet.bytes.begin());
    socket_->send({&packet, 1});
}

}  // namespace chamfer::net
