#include "cli/online.hpp"

#include <fstream>
#include <set>

namespace chamfer::test {
namespace {

TEST_F(Online, WhatFriendsDigOverABadNetworkIsThereAfterARestartAndInTheReplay) {
    play(R"(
        net.on("visits", function(count) if count == 1 then net.send("dig", vec3(3, -1, 0)) end end)
        function game.update()
            if world.get(4, -1, 0) and not world.get(3, -1, 0) then print("a hole") game.quit() end
        end)");
    serve({"--record", folder / "game/run.json"});
    {
        const Relay relay(address, {.delay_seconds = 0.06, .jitter_seconds = 0.03, .loss = 0.05, .doubling = 0.05});
        const Outcome ann = join("ann", 7200, relay.address())->wait();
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
    EXPECT_EQ(join("ann")->wait().out, "a hole\n");
    EXPECT_EQ(server->out(), "");
}

TEST_F(Online, AWorldThatIsCopiedAloneKeepsWhoseEachNameIs) {
    serve();
    ASSERT_EQ(join("ann", 30)->wait().out, "visit 1\n");
    server->signal(SIGTERM);
    server->wait();
    std::filesystem::remove(folder / "saves/.server/names.json");
    serve();
    EXPECT_CONTAINS(
        start("eve", {program, "join", address.text(), "--name", "Ann", "--accept", "--headless", "--frames", "30"})
            ->wait()
            .err,
        "belongs to another player's key");
    EXPECT_EQ(join("ann", 30)->wait().out, "visit 2\n");
}

TEST_F(Online, TheSecondFormatsWorldStillKnowsWhoseEachNameIs) {
    must(copy_file_to(source_path("tests/formats/yard-2.world"), folder / "saves/yard.world"));
    serve();
    EXPECT_CONTAINS(join("ann", 30)->wait().err, "belongs to another player's key");
    EXPECT_EQ(join("bob", 30)->wait().out, "visit 1\n");
}

TEST_F(Online, AFaultInAPlayersScriptIsToldToTheServersOwner) {
    play("function game.update() error('on purpose') end");
    serve();
    const Outcome ann = join("ann")->wait();
    EXPECT_EQ(ann.status, 1);
    EXPECT_CONTAINS(ann.err, "error: main.lua:1: on purpose");
    EXPECT_TRUE(soon([&] { return server->err().contains("their game has failed: main.lua:1: on purpose"); }));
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
    type("op cat", "anyone could take that name");
    type("op Ann Lee", "operators: Ann Lee");
    type("forget ann lee", "but is no operator");
    EXPECT_FALSE(std::regex_search(must(read_text(folder / "owner/chamfer/saves/game/.server/access.json")),
                                   std::regex("Ann Lee")));
    type("allow cat", "allowed: cat");
    type("disallow cat", "anyone could join");
    type("unban nobody", "'nobody' is not on that list");
    type("ban 127.0.0.1:45308", "banned: bob, 127.0.0.1\n");
    EXPECT_CONTAINS(join("cat")->wait().err, "you are banned");
    type("kik", "did you mean 'kick'?");
    type("game rain", "told rain");
    type("save", "saved");
    type("stop", "stopping");
    EXPECT_EQ(server->wait().status, 0);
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
    wait_for(start("owner", {program, "run", folder / "game", "--headless", "--frames", "7200"}));
    std::filesystem::copy(folder / "game", folder / "copy");
    folder.write("copy/server.txt", address.text());
    const Outcome ann = start("ann", {program, "run", folder / "copy", "--headless", "--frames", "7200"})->wait();
    EXPECT_EQ(ann.out, "only operators can give commands\nhome\n") << ann.err;
}

TEST_F(Online, AGameOnTheLocalNetworkIsFoundAndJoined) {
    const std::string network = "ip link set lo up && ip address add 10.9.8.7/24 dev lo";
    if (Process({"sh", "-c", R"(unshare -rn sh -c "$0")", network}).wait().status != 0)
        GTEST_SKIP() << "it needs a network namespace of its own";
    play(R"(function game.update()
        local status, found = net.status(), net.games()[1]
        if status.state == "guest" then
            print("playing at " .. status.address)
            game.quit()
        elseif status.state == "alone" and found then
            print(found.title, found.has_password, found.is_compatible)
            net.join { address = found.address, name = "ann", password = "p" }
        end
    end)");
    const std::string both =
        R"( && { "$0" serve "$1" --listen 0.0.0.0:29170 --password p --save-dir "$2" --frames 7200 &
        timeout 120 "$0" run "$1" --headless; kill $!; wait; })";
    const Outcome outcome =
        start("ann", {"unshare", "-rn", "sh", "-c", network + both, program, folder / "game", folder / "saves"})
            ->wait();
    EXPECT_EQ(outcome.out, "Yard\ttrue\ttrue\nplaying at 10.9.8.7:29170\n") << outcome.err;
}

TEST_F(Online, TogetherStartsAServerAndTwoPlayers) {
    play(
        "function game.update() if #net.players() == 2 and not said then said = true print(net.player.name) "
        "game.after(1, game.quit) end end");
    const Outcome outcome = start("owner", {program, "together", folder / "game", "--headless", "--delay", "100",
                                            "--loss", "5", "--frames", "7200"})
                                ->wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(outcome.out.contains("player1") && outcome.out.contains("player2")) << outcome.out;
}

TEST_F(Online, APackedServerLinksNoGraphicsAndAPackedGameHostsAndJoins) {
    ASSERT_EQ(chamfer({"pack", folder / "game", "--server", "-o", folder / "server"}).status, 0);
    ASSERT_EQ(chamfer({"pack", folder / "game", "-o", folder / "pack"}).status, 0);
    const std::string linked = Process({"ldd", folder / "server/serve"}).wait().out;
    EXPECT_CONTAINS(linked, (folder / "server/lib/libssl").string());
    // The manual's table names each library that the server links, but for those of the C and C++ languages.
    const std::string manual = must(read_text(source_path("docs/hosting.md")));
    const std::set<std::string> languages{"libc", "libm", "libdl", "librt", "libpthread", "libgcc_s", "libstdc++"};
    const std::regex library(R"(\t(lib[^. ]+)\.so)");
    for (std::sregex_iterator found(linked.begin(), linked.end(), library), end; found != end; ++found) {
        const std::string name = (*found)[1];
        EXPECT_TRUE(languages.contains(name) || name.ends_with("san") || manual.contains("`" + name.substr(3) + "`"))
            << name;
    }
    const std::regex of_devices("lib(SDL|vulkan|openal|X11|xcb|wayland|GL|asound|pulse|imgui|fontconfig)");
    EXPECT_FALSE(std::regex_search(linked, of_devices)) << linked;
    for (const Path& file : list_files(folder / "server/lib"))
        EXPECT_FALSE(std::regex_search(file.filename().string(), of_devices)) << file;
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
