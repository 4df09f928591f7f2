#include "net/channel.hpp"

#include "fuzz.hpp"
#include "net/discovery.hpp"

namespace chamfer::fuzz {

// The input is packets, each after its length. Both ends of a link run this code.
void feed(Input input) {
    std::ignore = net::decode_announcement(input);
    net::Channel channel(64);
    double now = 0;
    for (net::Unpacker packets(input); !packets.is_at_end(); now += 0.05) {
        channel.send(net::Topic::game, Bytes(1500));
        channel.send_datagram(Bytes(9));
        for (net::ByteSpan made; !(made = channel.make_packet(now)).empty();)
            assert(made.size() <= net::Channel::max_packet_bytes);
        channel.take_packet(packets.run(1200), now);
        while (channel.receive(net::Topic::game) || channel.receive(net::Topic::aside) || channel.receive_datagram()) {
        }
        assert(channel.backlog() <= net::max_backlog_bytes + 8);
    }
}

}  // namespace chamfer::fuzz
