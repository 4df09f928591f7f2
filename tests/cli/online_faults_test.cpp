#include <sys/resource.h>

#include "cli/online.hpp"
#include "net/visit.hpp"
#include "sim/replay.hpp"
#include "sim/together/protocol.hpp"

namespace chamfer::test {
namespace {

/// A player who does with their link whatever a test likes.
struct Rogue {
    std::unique_ptr<net::Visit> visit;
    std::unique_ptr<net::Link> link;

    Rogue(const Address& server, const Path& home)
        : visit(must(net::Visit::begin({.server = {server.host(), server.port},
                                        .release = std::string(sim::this_release()),
                                        .name = "rogue",
                                        .accepts = true,
                                        .data_folder = home,
                                        .cache_folder = home}))) {
        EXPECT_TRUE(soon([&] {
            must(visit->poll(net::steady_seconds()));
            return visit->stage() == net::Visit::Stage::ready;
        }));
        link = visit->enter();
    }
};

/// Says so whenever the server answers, which shows that they play on.
constexpr std::string_view bystander = R"(
    net.on("pong", function(count) print("pong with " .. count) end)
    game.every(0.1, function() net.send("ping") end))";
constexpr std::string_view answering = R"(
    world.material { name = "stone" }
    world.fill(-4, -1, -4, 4, -1, 2000, "stone")
    net.on("ping", function(_, player) net.send("pong", #net.players() .. (gone or ""), player) end)
    function game.join(player) player.entity = scene.spawn { character = {} } end
    function game.leave(player) gone = " after " .. player.name end
)";

TEST_F(Online, APlayerWhoIsKilledComesBackAtOnceAndAServerThatIsKilledIsReported) {
    serve();
    const auto first = join("ann");
    ASSERT_TRUE(prints(*first, "visit 1"));
    first->signal(SIGKILL);
    const auto second = join("ann");
    ASSERT_TRUE(prints(*second, "visit 2"));
    server->signal(SIGKILL);
    const Outcome cut = second->wait();
    EXPECT_EQ(cut.status, 1);
    EXPECT_CONTAINS(cut.err, "the connection was lost");
}

TEST_F(Online, AServerKilledMidTransferCostsOnlyTheFileUnderWay) {
    folder.write("game/a.bin", std::string(200'000, 'a'));
    folder.write("game/b.bin", std::string(8'000'000, 'b'));
    serve();
    const Relay relay(address, {.delay_seconds = 0.04});
    auto ann = join("ann", 30, relay.address());
    ASSERT_TRUE(soon([&] { return !list_files(folder / "ann/cache").empty(); }));
    server->signal(SIGKILL);
    server->wait();
    ann.reset();
    ASSERT_EQ(list_files(folder / "ann/cache").size(), 1);
    serve();
    const Relay again(address);
    EXPECT_EQ(join("ann", 30, again.address())->wait().out, "visit 1\n");
    EXPECT_LT(again.bytes_to_client(), 8'000'000 * 1.5);
}

TEST_F(Online, ChatStaysTextAndAFloodOfMessagesDropsOnlyItsSender) {
    play(R"(
        local chat = require "chamfer.chat"
        function game.update()
            if game.frame == 1 then chat.say("hi \u{9b}2J\27[2J from " .. net.player.name) end
            if net.player.name == "eve" and game.frame > 10 then for _ = 1, 500 do net.send("nothing") end end
            for _, line in ipairs(chat.lines) do print(line.text) end
            chat.lines = {}
        end)");
    serve();
    const auto ann = join("ann");
    ASSERT_TRUE(prints(*ann, "from ann"));
    const Outcome eve = join("eve")->wait();
    EXPECT_EQ(eve.status, 1);
    EXPECT_CONTAINS(eve.err, "messages a second");
    EXPECT_TRUE(prints(*ann, "eve has left"));
    EXPECT_CONTAINS(ann->out(), "hi \\xc2\\x9b2J [2J from eve");
    EXPECT_CONTAINS(server->out(), "<eve> hi \\xc2\\x9b2J [2J from eve");
}

TEST_F(Online, APlayerKilledMidTransferCostsTheOthersNothingAndFetchesOnlyTheRest) {
    folder.write("game/server.lua", answering);
    play(bystander);
    folder.write("game/a.bin", std::string(4'000'000, 'a'));
    folder.write("game/b.bin", std::string(4'000'000, 'b'));
    serve();
    const auto ann = join("ann");
    ASSERT_TRUE(prints(*ann, "pong with 1"));
    Relay relay(address, {.delay_seconds = 0.04});
    auto bob = join("bob", 7200, relay.address());
    ASSERT_TRUE(
        soon([&] { return std::ranges::contains(list_files(folder / "bob/cache"), Path("a.bin"), &Path::filename); }));
    bob.reset();
    const Relay again(address);
    bob = join("bob", 7200, again.address());
    EXPECT_TRUE(prints(*ann, "pong with 2"));
    EXPECT_LT(again.bytes_to_client(), 7'000'000);
}

TEST_F(Online, APlayerWhoNeverReadsIsDroppedBeforeTheirQueueGrowsLarge) {
    folder.write("game/server.lua", std::string(answering) + R"(
        local sent = 0
        function game.update()
            for _, player in ipairs(net.players()) do
                if player.name == "rogue" then sent = sent + 1 net.send("news", ("x"):rep(500000), player) end
            end
        end
        net.on_leave("count", function() print(sent / 2) end))");
    play(bystander);
    serve();
    const auto ann = join("ann");
    ASSERT_TRUE(prints(*ann, "pong with 1"));
    const Rogue rogue(address, folder / "rogue");
    ASSERT_TRUE(prints(*ann, "pong with 1 after rogue"));
    EXPECT_LT(std::stod(server->out()), 24) << "megabytes were sent";
    EXPECT_TRUE(soon([&] { return rogue.link->closed().has_value(); }));
    EXPECT_CONTAINS(server->err(), "left unread");
}

TEST_F(Online, APlayerWhoClaimsToMoveFasterAndMoreOftenGetsNoFurtherThanASprint) {
    using namespace sim::together;
    folder.write("game/server.lua", std::string(answering) + R"(
        net.on_join("clock", function(player) player.since = game.time end)
        function game.update()
            local player = net.players()[1]
            if not player or player.entity.transform.position.z < 14 then return end
            print(player.entity.transform.position.z / (game.time - player.since))
            game.quit()
        end)");
    serve();
    const Rogue rogue(address, folder / "rogue");
    std::uint64_t number = 0;
    ASSERT_TRUE(soon([&] {
        Commands commands;
        for (int i = 0; i < 10; ++i) commands.latest.push_back({.number = ++number, .wish = {{0, 0, 1e30f}}});
        Packer datagram;
        pack_commands(datagram, commands);
        rogue.link->send_datagram(datagram.bytes);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return !server->out().empty();
    }));
    EXPECT_LT(std::stod(server->out()), 7.1);
}

TEST_F(Online, AFloodOfEditsOutOfReachDropsOnlyItsSender) {
    folder.write("game/server.lua", std::string(answering) + R"(
        net.on("dig", function(at) world.set(at.x, at.y, at.z, nil) end))");
    play(std::string(bystander) + R"(
        function game.update()
            for x = -4, net.player.name == "eve" and 4 or -5 do net.send("dig", vec3(x, -1, 500 + game.frame)) end
        end)");
    serve();
    const auto ann = join("ann");
    const Outcome eve = join("eve")->wait();
    EXPECT_EQ(eve.status, 1);
    EXPECT_CONTAINS(eve.err, "too many edits out of reach");
    EXPECT_TRUE(prints(*ann, "pong with 1 after eve"));
}

TEST_F(Online, AServerWhoseDiskIsFullPlaysOnAndSavesAllOnceThereIsRoom) {
    folder.write("game/server.lua", std::string(answering) + R"(
        function game.load()
            world.open("yard")
            print("it has " .. #(world.data(0, -1, 0).noise or ""))
        end
        net.on("ping", function(_, player)
            net.send("pong", (player.data.refused or 0) .. " refused", player)
            if player.data.refused then return end
            local noise = {}
            for i = 1, 200000 do noise[i] = string.char(math.random(48, 122)) end
            world.set(0, -1, 0, "stone")
            world.data(0, -1, 0).noise = table.concat(noise)
            player.data.refused = pcall(world.save) and 0 or 1
        end))");
    play(bystander);
    wait_for(start("owner",
                   {"bash", "-c",
                    R"(echo $$ > "$2.id"; ulimit -S -f 100; exec "$0" serve "$1" --listen 127.0.0.1:0 --save-dir "$2")",
                    program, folder / "game", folder / "saves"}));
    EXPECT_TRUE(prints(*join("ann"), "pong with 1 refused"));
    rlimit room{};
    getrlimit(RLIMIT_FSIZE, &room);
    ASSERT_EQ(prlimit(std::stoi(must(read_text(folder / "saves.id"))), RLIMIT_FSIZE, &room, nullptr), 0);
    server->signal(SIGTERM);
    EXPECT_EQ(server->wait().status, 0);
    serve();
    EXPECT_TRUE(prints(*server, "it has 200000"));
    const auto ann = join("ann");
    EXPECT_TRUE(prints(*ann, "pong"));
    EXPECT_TRUE(ann->out().starts_with("pong with 1 refused"));
}

}  // namespace
}  // namespace chamfer::test
