#include "fuzz.hpp"
#include "net/gate.hpp"
#include "net/visit.hpp"

namespace chamfer::fuzz {
namespace {

using namespace net;

/// Hands each message of the input to a wire, as its peer would, and polls whoever reads that.
void play_peer(Unpacker messages, Wire& wire, const std::function<bool(double now)>& poll) {
    Channel peer;
    for (int tick = 20; poll(tick * 0.05) && !messages.is_at_end(); ++tick) {
        const double now = tick * 0.05;
        peer.send(Topic::aside, messages.run(4096));
        const Wire::Locked own = wire.channel();
        for (ByteSpan packet; !(packet = peer.make_packet(now)).empty();) own->take_packet(packet, now);
        for (ByteSpan packet; !(packet = own->make_packet(now)).empty();) peer.take_packet(packet, now);
    }
}

void feed_server(Input input) {
    static const Shelf shelf = [] {
        write_file(folder() / "game/main.lua", "print 'hello'").value();
        Shelf made(folder() / "game", {});
        made.scan().value();
        return made;
    }();
    static const Access access = Access::open(folder() / "saves").value();
    Gate gate({.release = "1"}, access, shelf);
    const auto wire = std::make_shared<Wire>("key", Address(), 64);
    gate.meet(wire, 1);
    std::vector<Gate::Entrant> entrants;
    play_peer(Unpacker(input), *wire, [&](double now) {
        for (Gate::Entrant& entrant : gate.poll(now)) {
            assert(check_player_name(entrant.name));
            entrants.push_back(std::move(entrant));
        }
        return !wire->closed();
    });
}

void feed_player(Input input) {
    const Path home = folder() / "player";
    const auto wire = std::make_shared<Wire>("key", Address(), 64);
    Visit visit({.server = {"server", 1}, .accepts = true, .data_folder = folder() / "data", .cache_folder = home},
                wire);
    std::unique_ptr<Link> link;
    play_peer(Unpacker(input), *wire, [&](double now) {
        if (!visit.poll(now)) return false;
        if (visit.stage() == Visit::Stage::ready) link = visit.enter();
        return true;
    });
    for (const Path& file : list_files(home)) assert(file.string().starts_with(visit.game_folder().string() + "/"));
    std::filesystem::remove_all(home);
}

}  // namespace

// The input is messages about joining, each after its length. A server gets them, and then a player.
void feed(Input input) {
    feed_server(input);
    feed_player(input);
}

}  // namespace chamfer::fuzz
