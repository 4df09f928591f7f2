#include <csignal>
#include <fstream>
#include <regex>

#include "support/process.hpp"
#include "support/relay.hpp"

namespace chamfer::test {
namespace {

class Online : public testing::Test {
protected:
    Online() {
        folder.write("game/game.json", R"({"title": "Yard", "server": "server.lua"})");
        folder.write("game/server.lua", R"(
            local chat = require "chamfer.chat"
            world.material { name = "stone" }
            function game.load() if not world.open("yard") then world.fill(-40, -2, -40, 40, -1, 40, "stone") end end
            function game.join(player)
                player.data.visits = (player.data.visits or 0) + 1
                player.entity = player.entity or scene.spawn { character = {} }
                net.send("visits", player.data.visits, player)
            end
            net.on("dig", function(at) world.set(at.x, at.y, at.z, nil) print("dug") end)
            net.on("console", function(line) print("told " .. line.text) end))");
        play(R"(net.on("visits", function(count) print("visit " .. count) end))");
    }

    void play(std::string_view main) const { folder.write("game/main.lua", main); }

    /// A program of someone who has a home of their own.
    [[nodiscard]] std::unique_ptr<Process> start(const std::string& who, std::vector<std::string> command) const {
        return std::make_unique<Process>(
            command,
            std::vector<std::string>{"DISPLAY=", "WAYLAND_DISPLAY=", "XDG_DATA_HOME=" + (folder / who).string(),
                                     "XDG_CACHE_HOME=" + (folder / who / "cache").string()});
    }

    void wait_for(std::unique_ptr<Process> started) {
        server = std::move(started);
        std::smatch found;
        std::string log;
        ASSERT_TRUE(soon([&] {
            return std::regex_search(log = server->err(), found, std::regex(R"(listening on 127\.0\.0\.1:(\d+)\n)"));
        })) << log;
        address = loopback(std::stoi(found[1]));
    }

    void serve(const std::vector<std::string>& more = {}) {
        std::vector<std::string> command{program,        "serve",      folder / "game", "--listen",
                                         address.text(), "--save-dir", folder / "saves"};
        command.insert(command.end(), more.begin(), more.end());
        wait_for(start("owner", command));
    }

    [[nodiscard]] std::unique_ptr<Process> join(const std::string& name, int frames = 3600,
                                                std::optional<Address> at = {}) const {
        return start(name, {program, "join", at.value_or(address).text(), "--name", name, "--accept", "--headless",
                            "--frames", std::to_string(frames)});
    }

    static bool prints(const Process& process, std::string_view text) {
        return soon([&] { return process.out().contains(text); });
    }

    Scratch folder;
    Path program = program_path().parent_path().parent_path() / "chamfer";
    Address address = loopback();
    std::unique_ptr<Process> server;
};

TEST_F(Online, WhatFriendsDigOverABadNetworkIsThereAfterARestartAndInTheReplay) {
    play(R"(
        net.on("visits", function(count) if count == 1 then net.send("dig", vec3(3, -1, 0)) end end)
        function game.update()
            if world.get(4, -1, 0).a == "stone" and not world.get(3, -1, 0).a then print("a hole") game.quit() end
        end)");
    serve({"--record", folder / "game/run.json"});
    {
        const Relay relay(address, {.delay_seconds = 0.06, .jitter_seconds = 0.03, .loss = 0.05, .doubling = 0.05});
        const Outcome ann = join("ann", 1200, relay.address())->wait();
        EXPECT_EQ(ann.out, "a hole\n") << ann.err;
        EXPECT_EQ(ann.status, 0);
        EXPECT_FALSE(relay.seen().contains("a hole"));
    }
    for (const Path& file : list_files(folder / "ann/cache"))
        EXPECT_TRUE(file.filename() == "main.lua" || file.filename() == "game.json") << file;
    server->signal(SIGTERM);
    EXPECT_EQ(server->wait().status, 0);
    const Outcome replayed = chamfer({"run", folder / "game", "--headless", "--replay", folder / "game/run.json"});
    EXPECT_EQ(replayed.out, "dug\n") << replayed.err;
    EXPECT_EQ(replayed.status, 0);

    serve();
    EXPECT_EQ(join("ann", 600)->wait().out, "a hole\n");
    EXPECT_EQ(server->out(), "");
}

TEST_F(Online, JoiningAsksBeforeItFetchesAndARefusalHasItsReason) {
    serve({"--password", "sesame"});
    const auto answering = [&](const std::string& answer, const std::string& password) {
        return start("ann",
                     {"sh", "-c", R"(echo "$1" | "$0" join "$2" --name ann --password "$3" --headless --frames 30)",
                      program, answer, address.text(), password})
            ->wait();
    };
    const Outcome wrong = answering("y", "guess");
    EXPECT_EQ(wrong.status, 1);
    EXPECT_CONTAINS(wrong.err, "the password is wrong");
    const Outcome declined = answering("", "sesame");
    EXPECT_EQ(declined.status, 1);
    EXPECT_CONTAINS(declined.err, "--accept");
    EXPECT_FALSE(is_folder(folder / "ann/cache"));
    EXPECT_EQ(answering("Y", "sesame").out, "visit 1\n");
    EXPECT_EQ(answering("", "sesame").out, "visit 2\n");
    EXPECT_EQ(chamfer({"join", "127.0.0.1:99999", "--name", "ann"}).status, 2);

    folder.write("alone/main.lua", "print 'alone'");
    EXPECT_CONTAINS(chamfer({"serve", folder / "alone", "--listen", "127.0.0.1:0"}).err, "this game is for one player");
}

TEST_F(Online, TheConsoleListsKicksBansSavesAndStops) {
    const Path typed = folder.write("typed", "");
    wait_for(start(
        "owner", {"bash", "-c", R"(exec "$0" serve "$1" --listen 127.0.0.1:0 < <(exec tail -s 0.05 --pid=$$ -f "$2"))",
                  program, folder / "game", typed}));
    const auto type = [&](const std::string& line, std::string_view answer) {
        std::ofstream(typed, std::ios::app) << line << "\r\n";
        EXPECT_TRUE(prints(*server, answer)) << server->out();
    };
    const auto ann = join("Ann Lee"), bob = join("bob");
    ASSERT_TRUE(prints(*ann, "visit") && prints(*bob, "visit"));
    type("who", "Ann Lee  127.0.0.1:");
    type("kick ann lee too loud", "kicked Ann Lee");
    const Outcome kicked = ann->wait();
    EXPECT_EQ(kicked.status, 1);
    EXPECT_CONTAINS(kicked.err, "kicked by an operator: too loud");
    type("ban bob", "banned: bob");
    EXPECT_CONTAINS(bob->wait().err, "you are banned");
    EXPECT_CONTAINS(join("bob")->wait().err, "you are banned");
    type("kik", "did you mean 'kick'?");
    type("game rain", "told rain");
    type("save", "saved");
    type("stop", "stopping");
    EXPECT_EQ(server->wait().status, 0);
}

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

TEST_F(Online, AFetchedGameReadsNothingOutsideItsFolderAndOpensNoPort) {
    folder.write("ann/secret.lua", "print 'leaked'");
    play(fmt::format(R"(
        for _, path in ipairs {{ "../../../../../secret.lua", "{}" }} do
            print(assets.exists(path), (pcall(assets.text, path)), (pcall(scene.spawn, {{ script = {{ source = path }} }})))
        end
        print(net.host {{ address = "127.0.0.1:0" }}, net.status().state)
        save.write("mine", 1))",
                     (folder / "ann/secret.lua").string()));
    serve();
    const Outcome ann = join("ann", 5)->wait();
    EXPECT_EQ(ann.out, "false\tfalse\tfalse\nfalse\tfalse\tfalse\nfalse\tguest\n") << ann.err;
    EXPECT_EQ(list_files(folder / "ann/chamfer/joined").size(), 1);
}

TEST_F(Online, SavingAScriptReloadsItOnTheServerAndForThePlayers) {
    serve();
    const auto ann = join("ann");
    ASSERT_TRUE(prints(*ann, "visit 1"));
    play("net.on('news', print) print 'new client'");
    ASSERT_TRUE(prints(*ann, "new client"));
    folder.write("game/server.lua", "function game.update() net.send('news', 'new server') end");
    EXPECT_TRUE(prints(*ann, "new server"));
}

TEST_F(Online, AGameHostsAndJoinsFromItsOwnMenuAndComesHomeAgain) {
    play(R"(local state = net.status().state
        if state == "guest" then
            net.command("who")
            function game.update()
                for _, answer in ipairs(net.answers()) do print(answer) net.leave() end
            end
        elseif not assets.exists("server.txt") then
            assert(net.host { address = "127.0.0.1:0", password = "p" })
        elseif save.read("has been") then
            print("home") game.quit()
        else
            save.write("has been", true)
            assert(net.join { address = assets.text("server.txt"), name = "ann", password = "p" })
        end)");
    wait_for(start("owner", {program, "run", folder / "game", "--headless", "--frames", "1800"}));
    std::filesystem::copy(folder / "game", folder / "copy");
    folder.write("copy/server.txt", address.text());
    const Outcome ann = start("ann", {program, "run", folder / "copy", "--headless", "--frames", "1200"})->wait();
    EXPECT_EQ(ann.out, "only operators can give commands\nhome\n") << ann.err;
}

TEST_F(Online, TogetherStartsAServerAndTwoPlayers) {
    play(
        "function game.update() if #net.players() == 2 and not said then said = true print(net.player.name) "
        "game.after(1, game.quit) end end");
    const Outcome outcome = start("owner", {program, "together", folder / "game", "--headless", "--delay", "100",
                                            "--loss", "5", "--frames", "1200"})
                                ->wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(outcome.out.contains("player1") && outcome.out.contains("player2")) << outcome.out;
}

TEST_F(Online, APackedServerLinksNoGraphicsAndAPackedGameHostsAndJoins) {
    ASSERT_EQ(chamfer({"pack", folder / "game", "--server", "-o", folder / "server"}).status, 0);
    ASSERT_EQ(chamfer({"pack", folder / "game", "-o", folder / "pack"}).status, 0);
    const std::string linked = Process({"ldd", folder / "server/serve"}).wait().out;
    EXPECT_CONTAINS(linked, (folder / "server/lib/libssl").string());
    EXPECT_FALSE(std::regex_search(linked, std::regex("lib(SDL|vulkan|openal|X11|xcb|wayland|GL|asound|pulse|imgui)")))
        << linked;
    EXPECT_CONTAINS(must(read_text(folder / "server/chamfer-game.service")), "ExecStart=/opt/chamfer-game/serve");

    using Command = std::vector<std::string>;
    for (Command command : {Command{folder / "server/serve"}, Command{folder / "pack/play", "serve"},
                            Command{folder / "pack/play", "--headless"}}) {
        command.insert(command.end(), {"--listen", "127.0.0.1:0"});
        wait_for(start("owner", command));
        const Outcome ann = start("ann", {folder / "pack/play", "join", address.text(), "--name", "ann", "--headless",
                                          "--frames", "30"})
                                ->wait();
        EXPECT_CONTAINS(ann.out + ann.err, "visit ");
    }
}

}  // namespace
}  // namespace chamfer::test
