#include "net/channel.hpp"

#include "net/local_link.hpp"
#include "support/expect.hpp"

namespace chamfer::test {
namespace {

using namespace net;

struct Road {
    double delay = 0.075;
    double jitter = 0;
    double loss = 0;
    double doubling = 0;
    double bytes_a_second = 1e9;
    double most_queue_seconds = 1;
};

/// Two channels, and the network between them, in simulated time.
struct Channels {
    Road road;
    std::array<Channel, 2> ends{Channel(), Channel()};
    double now = 100;
    std::mt19937 random{7};
    std::multimap<double, std::pair<int, Bytes>> flying;
    std::array<double, 2> busy_until{};
    std::size_t bytes_sent = 0;

    void emit(int from) {
        const auto chance = [this] { return std::uniform_real_distribution<>()(random); };
        for (ByteSpan packet; !(packet = ends[from].make_packet(now)).empty();) {
            EXPECT_LE(packet.size(), Channel::max_packet_bytes);
            bytes_sent += packet.size();
            if (busy_until[from] - now > road.most_queue_seconds || chance() < road.loss) continue;
            busy_until[from] = std::max(busy_until[from], now) + double(packet.size()) / road.bytes_a_second;
            for (int copies = chance() < road.doubling ? 2 : 1; copies > 0; --copies)
                flying.insert({busy_until[from] + road.delay + chance() * road.jitter,
                               {1 - from, {packet.begin(), packet.end()}}});
        }
    }

    void run(double seconds) {
        for (const double end = now + seconds; now < end; now += 0.004) {
            for (; !flying.empty() && flying.begin()->first <= now; flying.erase(flying.begin())) {
                const auto& [to, packet] = flying.begin()->second;
                ends[to].take_packet(packet, now);
                if (ends[to].must_answer()) emit(to);
            }
            emit(0);
            emit(1);
        }
    }

    /// The seconds that it takes.
    double transfer(std::size_t bytes) {
        const double began = now;
        for (std::size_t sent = 0; sent < bytes; sent += 50'000) ends[0].send(Topic::game, Bytes(50'000));
        for (std::size_t got = 0; got < bytes && now < began + 100; run(0.01))
            while (const auto message = ends[1].receive(Topic::game)) got += message->size();
        return now - began;
    }
};

Bytes numbered(std::uint64_t number) {
    return Packer().number(number).bytes;
}

TEST(Channel, MessagesComeOnceEachAndInOrderThroughLossDoublingAndReordering) {
    for (const double loss : {0.0, 0.05, 0.4}) {
        Channels net{{.jitter = 0.06, .loss = loss, .doubling = 0.2}};
        std::array<std::vector<Bytes>, 2> sent, got;
        for (int step = 0; step < 3000 && (step < 200 || got != sent); ++step, net.run(1.0 / 60))
            for (int end = 0; end < 2; ++end) {
                if (step < 200) {
                    Bytes& message = sent[end].emplace_back(net.random() % (step % 20 == 0 ? 9000 : 3));
                    std::ranges::generate(message, std::ref(net.random));
                    net.ends[end].send(Topic::game, message);
                }
                while (const auto message = net.ends[1 - end].receive(Topic::game)) got[end].push_back(*message);
            }
        EXPECT_TRUE(got == sent) << loss;
        net.run(5);
        EXPECT_EQ(net.ends[0].backlog(), 0);
        EXPECT_FALSE(net.ends[0].closed());
    }
}

TEST(Channel, ADatagramIsNeverLateAndNeverOlderThanTheLast) {
    Channels net{{.jitter = 0.03, .loss = 0.2, .doubling = 0.3}};
    net.ends[0].send(Topic::game, Bytes(1'000'000));
    std::uint64_t last = 0;
    int count = 0;
    for (std::uint64_t step = 1; step <= 500; ++step) {
        net.ends[0].send_datagram(numbered(step));
        net.run(0.02);
        for (; const auto datagram = net.ends[1].receive_datagram(); ++count) {
            const std::uint64_t number = Unpacker(*datagram).number();
            EXPECT_GT(number, std::exchange(last, number));
            EXPECT_LE(step - number, 6);
        }
    }
    EXPECT_GT(count, 350);
}

TEST(Channel, MeasuresTheRoundTripAndTheLoss) {
    Channels net{{.loss = 0.1}};
    double loss = 0;
    for (int step = 0; step < 3000; ++step, net.run(0.016)) {
        net.ends[0].send_datagram(numbered(step));
        if (step >= 1000) loss += net.ends[0].stats().loss / 2000;
    }
    EXPECT_NEAR(net.ends[0].stats().round_trip_seconds, 0.15, 0.012);
    EXPECT_NEAR(loss, 0.1, 0.03);
}

TEST(Channel, LossDoesNotStarveATransfer) {
    // TCP's formula gives 44 kB/s here, which is a minute and a half.
    EXPECT_LT((Channels{{.loss = 0.05}}).transfer(4'000'000), 3);
    EXPECT_LT((Channels{{.jitter = 0.03, .loss = 0.1}}).transfer(4'000'000), 5);
}

TEST(Channel, ATransferFillsASlowLineWithoutFloodingIt) {
    for (const double queue : {0.02, 2.0}) {
        Channels net{{.delay = 0.03, .bytes_a_second = 500'000, .most_queue_seconds = queue}};
        EXPECT_LT(net.transfer(5'000'000), 10 * 1.25) << queue;
        EXPECT_LT(net.bytes_sent, 5'000'000 * 1.35) << queue;
        EXPECT_LT(net.ends[0].stats().round_trip_seconds, 0.2) << queue;
    }
}

TEST(Channel, TheReasonForClosingComesAfterTheLastMessage) {
    Channels net{{.loss = 0.1}};
    net.ends[0].send(Topic::game, Bytes(20'000));
    net.ends[0].close("time for bed\x1b[2J");
    net.run(3);
    EXPECT_EQ(net.ends[1].closed(), "time for bed\\x1b[2J");
    EXPECT_EQ(net.ends[1].receive(Topic::game), Bytes(20'000));
    EXPECT_TRUE(net.ends[0].is_finished() && net.ends[1].is_finished());
}

TEST(Channel, OutlastsAShortCutAndReportsALongOne) {
    Channels net;
    net.run(60);
    net.road.loss = 1;
    net.ends[0].send(Topic::game, numbered(5));
    net.run(8);
    net.road.loss = 0;
    net.run(1.2);
    EXPECT_EQ(net.ends[1].receive(Topic::game), numbered(5));
    net.road.loss = 1;
    net.run(10.5);
    EXPECT_CONTAINS(net.ends[0].closed().value_or(""), "nothing came for 10 seconds");
}

TEST(Channel, ASideThatNeverReadsHoldsOnlyItsWindowAndIsDropped) {
    Channels net{.ends = {Channel(), Channel(100)}};
    net.ends[0].send(Topic::game, Bytes(1'000'000));
    net.run(20);
    EXPECT_GT(net.ends[0].backlog(), 1'000'000 - 100 * Channel::max_packet_bytes);
    net.run(12);
    EXPECT_CONTAINS(net.ends[1].closed().value_or(""), "left unread for 30 seconds");

    Channel eager;
    for (int i = 0; i < 20; ++i) eager.send(Topic::game, Bytes(1 << 20));
    EXPECT_CONTAINS(eager.closed().value_or(""), "16 MiB");
    EXPECT_LE(eager.backlog(), max_backlog_bytes);
}

TEST(Channel, AFloodOrAHugeMessageOrNonsenseClosesItWithAReason) {
    Channels huge;
    huge.ends[1].limit_messages(1000);
    huge.ends[0].send(Topic::game, Bytes(1001));
    huge.run(0.2);
    EXPECT_FALSE(huge.ends[1].receive(Topic::game));
    huge.run(0.2);
    EXPECT_CONTAINS(huge.ends[0].closed().value_or(""), "over the limit of 1000 bytes");

    Channel flooded, flooder;
    for (int i = 0; i <= max_packets_a_second; ++i) {
        flooder.send_datagram(numbered(i));
        flooded.take_packet(flooder.make_packet(5), 5);
    }
    EXPECT_CONTAINS(flooded.closed().value_or(""), "packets came in a second");

    Channel misled;
    misled.take_packet(Packer().number(1).number(77).number(0).number(0).number(0).number(9).bytes, 5);
    EXPECT_EQ(misled.closed(), "a packet made no sense");
}

TEST(LocalLink, DeliversAfterItsDelayAndLosesOnlyDatagrams) {
    LocalNetwork network;
    auto [near_end, far_end] = network.connect({.delay_seconds = 0.05, .loss = 0.25});
    std::uint64_t messages = 0;
    int datagrams = 0;
    for (int step = 0; step < 1100; ++step, network.step()) {
        if (step < 1000) {
            near_end->send(numbered(step));
            near_end->send_datagram(numbered(step));
        }
        if (step == 1000) near_end->close("done");
        while (const auto message = far_end->receive()) EXPECT_EQ(*message, numbered(messages++));
        for (; const auto datagram = far_end->receive_datagram(); ++datagrams) EXPECT_EQ(*datagram, numbered(step - 3));
        EXPECT_TRUE(!far_end->closed() || messages == 1000);
    }
    EXPECT_EQ(far_end->closed(), "done");
    EXPECT_NEAR(datagrams, 750, 50);
}

}  // namespace
}  // namespace chamfer::test
