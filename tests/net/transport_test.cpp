#include "net/transport.hpp"

#include "core/terminal.hpp"
#include "net/discovery.hpp"
#include "net/dtls.hpp"
#include "support/folders.hpp"
#include "support/relay.hpp"

namespace chamfer::test {
namespace {

using namespace net;

std::shared_ptr<Wire> next_wire(Transport& transport) {
    std::shared_ptr<Wire> wire;
    if (!soon([&] { return (wire = transport.take_arrival()) != nullptr; })) throw std::runtime_error("nobody came");
    return wire;
}

/// A client, and the server's end of its connection.
struct Call {
    Key key = Key::generate();
    std::unique_ptr<Transport> transport;
    std::shared_ptr<Wire> near_end, far_end;

    Call(Transport& server, const Address& through) {
        transport = Transport::dial({through.host(), through.port}, key);
        near_end = next_wire(*transport);
        do far_end = next_wire(server);
        while (far_end->peer_key != key.fingerprint());
    }

    [[nodiscard]] bool echoes(const std::string& text) const {
        std::optional<Bytes> got;
        near_end->send(Topic::game, bytes_in(text));
        if (!soon([&] { return (got = far_end->receive(Topic::game)) || far_end->closed(); }) || !got) return false;
        far_end->send(Topic::game, *got);
        soon([&] { return (got = near_end->receive(Topic::game)) || near_end->closed(); });
        return got && std::ranges::equal(*got, bytes_in(text));
    }
};

TEST(Address, IsReadAsPeopleWriteIt) {
    const auto read = [](const char* text) { return must(HostAndPort::parse(text, 7)).text(); };
    EXPECT_EQ(read(" Example.ORG:80\r\n"), "example.org:80");
    EXPECT_EQ(read("10.0.0.1"), "10.0.0.1:7");
    EXPECT_EQ(read("[::1]:65535"), "[::1]:65535");
    EXPECT_EQ(read("fe80::1"), "[fe80::1]:7");
    for (const char* wrong :
         {"", ":80", "a:65536", "a:-1", "a:", "a:8o", "[::1", "[::1]80", "../x:1", "a b:1", "udp://a:1"})
        EXPECT_CONTAINS(refusal(HostAndPort::parse(wrong, 7)), "is no address");
    EXPECT_EQ(Address::parse("2001:db8::1")->site(), Address::parse("2001:db8::2")->site());
    EXPECT_NE(Address::parse("192.0.2.1")->site(), Address::parse("192.0.2.2")->site());
    EXPECT_FALSE(Address::parse("7"));
}

TEST(Printable, LeavesTextAndWritesOutWhatSteersATerminal) {
    EXPECT_EQ(printable("自機 é 🙂\tx\n"), "自機 é 🙂\tx\n");
    EXPECT_EQ(printable("\x1b[2J\r\a\xc2\x9b\x9b\xc0\x9b"), "\\x1b[2J\\x0d\\x07\\xc2\\x9b\\x9b\\xc0\\x9b");
    EXPECT_EQ(printable_line("a\nb\xe2\x80"), "a\\x0ab\\xe2\\x80");
}

TEST(Key, IsMadeOnceKeptPrivateAndNeverReplacedWhenDamaged) {
    const Scratch folder;
    const Path file = folder / "keys/player.pem";
    std::array<std::string, 4> seen;
    {
        std::vector<std::jthread> racers;
        racers.reserve(seen.size());
        for (std::string& one : seen) racers.emplace_back([&] { one = must(Key::keep_in(file)).fingerprint(); });
    }
    EXPECT_EQ(std::ranges::count(seen, must(Key::keep_in(file)).fingerprint()), 4);
    EXPECT_EQ(std::filesystem::status(file).permissions(), std::filesystem::perms(0600));
    folder.write("keys/player.pem", "oops");
    EXPECT_CONTAINS(refusal(Key::keep_in(file)), "player.pem: this is not a P-256 private key");
    EXPECT_EQ(must(read_text(file)), "oops");
    EXPECT_EQ(to_hex(digest_of(bytes_in("abc"))).substr(0, 16), "ba7816bf8f01cfea");
}

TEST(Transport, BothSidesLearnEachOthersKeysOverIpv4AndIpv6) {
    for (const char* host : {"127.0.0.1", "::1"}) {
        const Key key = Key::generate();
        auto server = Transport::listen(loopback(0, host), key);
        if (!server && host[0] == ':') GTEST_SKIP() << "this machine has no IPv6";
        const Call call(**server, (*server)->address());
        EXPECT_EQ(call.near_end->peer_key, key.fingerprint());
        EXPECT_TRUE(call.echoes("hello"));
        EXPECT_CONTAINS(refusal(Transport::listen((*server)->address(), key)), "stop the program that has this port");
        server->reset();
        EXPECT_TRUE(soon([&] { return call.near_end->closed() == "the server has stopped"; }));
    }
}

TEST(Transport, NothingCrossesInTheClearAndAllComesThroughABadNetwork) {
    const auto server = must(Transport::listen(loopback(), Key::generate()));
    const Relay relay(server->address(),
                      {.delay_seconds = 0.005, .jitter_seconds = 0.01, .loss = 0.15, .doubling = 0.2});
    const Call call(*server, relay.address());
    std::string text;
    for (int i = 0; i < 10'000; ++i) text += fmt::format("secret {} ", i);
    EXPECT_TRUE(call.echoes(text));
    EXPECT_GT(relay.seen().size(), 2 * text.size());
    EXPECT_FALSE(relay.seen().contains("secret"));
}

TEST(Transport, JunkFromAPlayersOwnAddressCostsThemNothing) {
    const auto server = must(Transport::listen(loopback(), Key::generate()));
    Relay relay(server->address());
    const Call call(*server, relay.address());
    relay.set({.forgeries = 40});
    std::mt19937 random(1);
    const std::string recorded = relay.seen();
    for (int round = 0; round < 40; ++round) {
        for (int i = 0; i < 50; ++i) {
            Bytes junk(random() % UdpPacket::capacity);
            std::ranges::generate(junk, std::ref(random));
            // Some begin as the handshake did, with the connection's own tag.
            std::copy_n(recorded.begin(), std::min<std::size_t>(junk.size(), i), junk.begin());
            relay.inject(junk);
        }
        ASSERT_TRUE(call.echoes("still here")) << call.near_end->closed().value_or("");
    }
    relay.set({});
    EXPECT_TRUE(Call(*server, relay.address()).echoes("and another can come from the same port"));
}

TEST(Transport, AFloodOfHandshakesKeepsNobodyOut) {
    const auto server = must(Transport::listen(loopback(), Key::generate()));
    const Call before(*server, server->address());
    // These prove their address by the cookie, make the server do its half, and then fall silent.
    const DtlsContext context(Key::generate(), Side::client);
    const auto socket = must(UdpSocket::open(loopback()));
    std::uint32_t number = 0;
    std::size_t answered = 0;
    const auto begin_handshakes = [&] {
        std::map<std::uint32_t, Dtls> batch;
        for (int i = 0; i < 20; ++i) {
            Dtls& dtls = batch.try_emplace(++number, context).first->second;
            dtls.emit = [&, id = number](ByteSpan bytes) {
                UdpPacket packet{.peer = server->address(), .size = bytes.size() + 5, .bytes = {0xc4}};
                std::memcpy(&packet.bytes[1], &id, 4);
                std::ranges::copy(bytes, &packet.bytes[5]);
                socket->send({&packet, 1});
            };
            dtls.greet();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        for (UdpPacket packet; socket->receive({&packet, 1}) == 1;) {
            std::uint32_t id = 0;
            std::memcpy(&id, &packet.bytes[1], 4);
            if (packet.size > 100) ++answered;
            if (packet.size <= 100 && batch.contains(id))
                batch.at(id).take(packet.contents().subspan(5), [](ByteSpan) {});
        }
    };
    for (int round = 0; round < 1000 && (number < 2 * max_handshakes || answered < 2 * max_handshakes); ++round)
        begin_handshakes();
    ASSERT_GE(answered, 2 * max_handshakes);
    EXPECT_TRUE(before.echoes("playing on"));
    EXPECT_TRUE(Call(*server, server->address()).echoes("joining"));
}

TEST(Discovery, AGameIsListedWhereItCanBeJoinedUntilItFallsSilent) {
    Finder finder = must(Finder::open(loopback()));
    const auto server = must(Transport::listen(loopback(), Key::generate()));
    server->announce(finder.address(), bytes_in("junk"));
    server->announce(finder.address(), encode_announcement({"1.2", "Castle\x1b", "ann", 3, true}));
    ASSERT_TRUE(soon([&] { return !finder.poll(10).empty(); }));
    ASSERT_EQ(finder.poll(11).size(), 1);
    EXPECT_EQ(finder.poll(11).at(server->address()).game, Announcement("1.2", "Castle\\x1b", "ann", 3, true));
    EXPECT_TRUE(finder.poll(15).empty());
    EXPECT_TRUE(local_broadcast_addresses(server->address()).empty());
}

}  // namespace
}  // namespace chamfer::test
