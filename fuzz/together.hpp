#pragma once

#include "fuzz.hpp"
#include "sim/project.hpp"
#include "sim/together/packing.hpp"

// The input of the fuzzers of a server and a client: packets, each a length and its bytes. The first byte of a packet
// says whether it is a message or a datagram, and whether a step follows.
namespace chamfer::fuzz {

inline sim::Project game_of(std::string_view server_lua, std::string_view main_lua) {
    for (const auto& [name, text] :
         {std::pair<const char*, std::string_view>("game.json", R"({"server": "server.lua"})"),
          {"server.lua", server_lua},
          {"main.lua", main_lua}})
        write_file(folder() / name, text).value();
    return sim::Project::open(folder()).value();
}

inline void send_packets(Input input, net::Link& link, const std::function<void()>& step) {
    constexpr int most_packets = 64;
    sim::together::Unpacker in(input);
    for (int count = 0; count < most_packets; ++count) {
        const net::ByteSpan packet = in.block();
        if (packet.empty()) break;
        if ((packet[0] & 1) == 0)
            link.send(packet.subspan(1));
        else if (packet.size() <= net::max_datagram_bytes)
            link.send_datagram(packet.subspan(1));
        if ((packet[0] & 2) != 0) step();
    }
    step();
}

}  // namespace chamfer::fuzz
