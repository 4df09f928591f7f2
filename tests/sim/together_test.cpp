// What the Lua tests in tests/games/together cannot reach: restarts, replays, files and C++ components.
#include "reflect/type_of.hpp"
#include "scene/particles.hpp"
#include "scene/sounds.hpp"
#include "sim/party.hpp"
#include "sim/reloader.hpp"

namespace chamfer::test {
namespace {

struct Gauge {
    float level = 0;
    std::vector<std::string> marks;
    int readings = 0;

    static constexpr auto fields() {
        return std::tuple{Field{"level", &Gauge::level, ""}, Field{"marks", &Gauge::marks, ""},
                          Field{"readings", &Gauge::readings, "", {.read_only = true}}};
    }
};

std::uint64_t total_of(const std::array<std::uint64_t, sim::Traffic::names.size()>& kinds) {
    return std::accumulate(kinds.begin(), kinds.end(), std::uint64_t{0});
}

}  // namespace

TEST(Together, PlayersAndCellsAreSavedAsOfOneStep) {
    Party party(digging_server);
    party.start();
    sim::Client& ann = party.join("アン");
    party.step(30);
    on(ann, "net.send('dig', vec3(7, 0, 7))");
    party.on_server("net.players()[1].entity.transform.position = vec3(3, 0, 4)");
    party.step(40);
    must(party.session->server()->save());
    on(ann, "net.send('dig', vec3(8, 0, 8))");
    party.step(40);
    ASSERT_EQ(party.on_server("net.players()[1].data.dug"), "2");

    party.start();  // With no finish, as after a kill.
    sim::Client& again = party.join("アン");
    party.step(40);
    EXPECT_EQ(party.on_server("net.players()[1].data.dug, net.players()[1].data.visits"), "1\t2");
    EXPECT_EQ(on(again, "world.get(7, -1, 7), world.get(8, -1, 8).a"), "nil\tstone");
    EXPECT_EQ(on(again, "net.player.entity.transform.position == vec3(3, 0, 4)"), "true");
}

TEST(Together, DataThatCannotBeSavedCostsOnlyItself) {
    Party party(digging_server);
    party.start();
    party.join("ann");
    party.step(2);
    party.on_server(
        "local data = net.players()[1].data data.bag = { gold = 10, greet = print, back = data, [{}] = 1 }");
    must(party.session->server()->save());
    EXPECT_CONTAINS(party.logged, "ann's player.data.bag.greet is not saved");
    EXPECT_CONTAINS(party.logged, "ann's player.data.bag.back is not saved");
    party.start();
    party.join("ANN");
    party.step(2);
    EXPECT_EQ(party.on_server("net.players()[1].data.visits, net.players()[1].data.bag.gold"), "2\t10");
}

TEST(Together, TheFirstFormatOfAPlayersDataAndCharacterStillOpens) {
    Party party(R"(world.material { name = "stone" } world.open("yard")
        function game.join(player) ann, hero = player, player.entity end)");
    must(copy_file_to(source_path("tests/formats/yard-2.world"), party.folder / "saves/yard.world"));
    party.start();
    party.join("Ann");
    party.step(2);
    EXPECT_EQ(party.on_server("ann.data.visits, ann.data.home.z"), "1\t3.0");
    EXPECT_EQ(party.on_server("hero.name, hero.transform.position.x, hero.transform.position.z, "
                              "hero.character ~= nil, hero:children()[1].name"),
              "hero\t4.0\t5.0\ttrue\tlamp");
}

TEST(Together, ACharacterThatCannotComeBackIsKeptUntilItCan) {
    Party party(R"(world.open("world")
        function game.join(player)
            player.entity = player.entity or scene.spawn { script = assets.exists("hero.lua") and { source = "hero.lua" } or nil }
        end)");
    const auto visit = [&](const std::string& line) {
        party.start();
        party.join("ann");
        party.step(2);
        const std::string answer = party.on_server("local hero = net.players()[1].entity.script " + line);
        must(party.session->finish({}));
        return answer;
    };
    const Path script = party.folder.write("hero.lua", "return { fields = { gold = 0 } }");
    visit("hero.gold = 99");
    std::filesystem::rename(script, party.folder / "away");
    for (int again = 0; again < 2; ++again) EXPECT_EQ(visit("return hero"), "nil");
    std::filesystem::rename(party.folder / "away", script);
    EXPECT_EQ(visit("return hero.gold"), "99");
}

TEST(Together, TheManualsGameKeepsItsPlayersInPlaceAndItsEditsThroughAReload) {
    const std::string manual = must(read_text(source_path("docs/together.md")));
    const auto listing = [&](const std::string& file) {
        const std::size_t start = manual.find("-- " + file + "\n");
        return manual.substr(start, manual.find("```", start) - start);
    };
    Party party(listing("server.lua"), listing("main.lua"));
    party.start();
    sim::Reloader reloader(*party.session);
    sim::Client& ann = party.join("ann");
    for (const char* name : {"bob", "cat", "dan"}) {
        party.join(name);
        party.step(name[0] == 'b' ? 40 : 0);
    }
    on(ann, "net.send('dig', vec3(3, -1, 3))");
    party.step(300);
    for (const auto& client : party.clients)
        EXPECT_LT(std::stod(on(*client, "net.player.entity.transform.position:length()")), 1);

    party.on_server("net.players()[1].data.gold = 7");
    party.folder.write("server.lua", listing("server.lua") + "-- A note.");
    ASSERT_TRUE(reloader.reload_changed());
    party.step(2);
    EXPECT_EQ(party.on_server("world.get(3, -1, 3), net.players()[1].data.gold"), "nil\t7");
}

TEST(Together, HalfAStepIsNotSaved) {
    Party party("world.open('world') function game.update() error('on purpose') end");
    party.start();
    ASSERT_FALSE(party.session->step());
    EXPECT_CONTAINS(refusal(party.session->server()->save()), "half a step");
}

TEST(Together, EachWorldHasItsOwnDataOfAPlayer) {
    Party party(digging_server);
    party.start();
    party.join("ann");
    const auto visits_to = [&](std::string_view world) {
        party.step(2);
        party.on_server(fmt::format("world.save() world.open('{}') world.save()", world));
        party.step(2);
        return party.on_server("net.players()[1].data.visits, #scene.all('character')");
    };
    EXPECT_EQ(visits_to("other"), "1\t1");
    EXPECT_EQ(visits_to("world"), "2\t1");
    EXPECT_EQ(visits_to("other"), "2\t1");
}

class TogetherReplay : public testing::TestWithParam<bool> {};

TEST_P(TogetherReplay, RepeatsTheServerWithAllItsPlayers) {
    Party party(digging_server, digging_player);
    party.options.serves_only = GetParam();
    party.options.record = party.folder / "run.replay";
    party.start();
    party.join("ann");
    party.step(70);
    sim::Client& bob = party.join("bob");
    on(bob, "net.send('large', ('x'):rep(1000000))");
    party.step(70);
    party.session->server()->kick("ann", "enough");
    party.step(30);
    must(party.session->finish({}));
    const std::string first = std::exchange(party.printed, {});
    EXPECT_CONTAINS(first, "bob\tvec3");
    EXPECT_CONTAINS(first, "left\tann");

    party.options.replay = std::exchange(party.options.record, {});
    party.options.serves_only = false;
    party.start();
    EXPECT_EQ(party.session->client() == nullptr, GetParam());
    while (!party.session->is_over()) must(party.session->step());
    must(party.session->finish({}));
    EXPECT_EQ(party.printed, first);

    party.folder.write("server.lua", std::string(digging_server) + " net.on('dig', nil)");
    party.start();
    Result<> outcome;
    while (outcome && !party.session->is_over()) outcome = party.session->step();
    EXPECT_CONTAINS(refusal(outcome), "departs from the replay");
}

INSTANTIATE_TEST_SUITE_P(ServingAloneOrPlayingToo, TogetherReplay, testing::Bool());

TEST(Together, AloneTheFirstUpdateFindsTheWorldAndTheLastMessageArrives) {
    Party party(digging_server, R"(
        print(world.get(0, -1, 0).a, net.player.name)
        function game.update() print(net.player.entity ~= nil) game.quit() end
        function game.close() net.send("dig", vec3(1, 0, 2)) end)");
    party.options.serves_only = false;
    party.start();
    party.step();
    EXPECT_TRUE(party.session->is_over());
    must(party.session->finish({}));
    EXPECT_TRUE(party.printed.starts_with("stone\tplayer\ntrue\nplayer\tvec3(1")) << party.printed;
}

TEST(Together, AComponentOfOnesOwnNeedsNoNetworkCode) {
    Party party("meter = scene.spawn { name = 'meter', gauge = { level = 0.1 } }");
    party.options.extend = [](sim::Simulation& game) {
        static const std::string name = "gauge";
        scene::add_foreign_component(game.scene, name, type_of<Gauge>(), [] { return std::make_shared<Gauge>(); });
    };
    party.start();
    sim::Client& ann = party.join("ann");
    party.step(30);
    EXPECT_EQ(on(ann, "scene.find('meter').gauge.level"), "0.1");
    // As a system would, without a word.
    scene::Scene& scene = party.session->truth().scene;
    *static_cast<Gauge*>(scene.find(scene.named("meter"), *must(scene.pool("gauge")))) = {2, {"a", "b"}, 7};
    party.step(50);
    EXPECT_EQ(on(ann, "local g = scene.find('meter').gauge return g.level, g.marks[2], g.readings"), "2.0\tb\t7");
}

TEST(Together, SoundsAndParticlesReachThoseNear) {
    Party party(R"(function game.join(player)
        player.entity = scene.spawn { transform = { position = vec3(player.name == "far" and 500 or 0, 0, 0) } } end)");
    must(copy_file_to(bundled_path("samples/adventure/sound/vigil.wav"), party.folder / "bell.wav"));
    party.start();
    sim::Client &near = party.join("near"), &far = party.join("far");
    party.step(20);
    party.on_server(R"(sound.play("bell.wav", { position = vec3(9, 0, 0), volume = 0.5 }) sound.music("bell.wav")
        scene.spawn { particles = { emitting = false, lifetime = 9 } }.particles:emit(13))");
    sim::Client& late = party.join("late");
    party.step(30);
    const auto voices = [](sim::Client& client) {
        return client.game().scene.system<scene::SoundSystem>().mixer.voices();
    };
    ASSERT_EQ(voices(near).size(), 2);
    EXPECT_EQ(voices(near)[0]->position, Point(9, 0, 0));
    EXPECT_EQ(voices(near)[0]->volume, 0.5f);
    for (sim::Client* other : {&far, &late}) {
        ASSERT_EQ(voices(*other).size(), 1);
        EXPECT_EQ(voices(*other)[0]->group, "music");
    }
    const auto sparks = scene::particles_in_world(near.game().scene, 1, {});
    ASSERT_EQ(sparks.size(), 1);
    EXPECT_EQ(sparks[0].particles.size(), 13);
    EXPECT_TRUE(scene::particles_in_world(far.game().scene, 1, {}).empty());
}

TEST(Together, SavingAScriptReloadsItOnBothSides) {
    const auto speaking = [](std::string_view word) { return fmt::format("return {{ word = '{}' }}", word); };
    Party party("local shared = require 'shared' net.on('ask', function() net.send('say', shared.word) end)",
                "local shared = require 'shared' net.on('say', function(word) print(word, shared.word) end)");
    party.folder.write("shared.lua", speaking("old"));
    party.options.serves_only = false;
    party.start();
    sim::Reloader reloader(*party.session);
    party.folder.write("shared.lua", speaking("newer"));
    EXPECT_TRUE(reloader.reload_changed());
    on(*party.session->client(), "net.send('ask')");
    party.step(2);
    EXPECT_EQ(party.printed, "newer\tnewer\n");

    party.folder.write("server.lua", "this is no Lua");
    EXPECT_FALSE(reloader.reload_changed());
    EXPECT_TRUE(reloader.faults().contains("server.lua"));
}

TEST(Together, StandingStillInUntouchedLandCostsNextToNothing) {
    Party party(R"(world.material { name = "stone" }
        world.generate { layers = { { material = "stone" } } }
        function game.join(player)
            player.entity = scene.spawn { character = {}, transform = { position = vec3(0.5, world.height(0, 0), 0.5) } }
        end)");
    party.start();
    sim::Client& ann = party.join("ann");
    party.step(120);
    const sim::Traffic joined = ann.traffic();
    EXPECT_LT(joined.received[std::to_underlying(sim::Traffic::Kind::cells)], 1500);
    party.step(60);
    EXPECT_LT(total_of(ann.traffic().received) - total_of(joined.received), 150);
    EXPECT_EQ(on(ann, "net.player.entity.character.grounded"), "true");
}

TEST(Together, APlayersEntityThatIsAlsoPersistentComesBackOnlyWithThem) {
    Party party(R"(world.open("world")
        function game.join(player)
            player.entity = player.entity or scene.spawn { name = "hero", persistent = {} }
            if player.name == "bob" then player.entity.parent = scene.spawn { name = "boat", persistent = {} } end
        end)");
    party.start();
    party.join("ann");
    party.join("bob");
    party.step(3);
    must(party.session->server()->save());
    party.start();
    party.step(3);
    EXPECT_EQ(party.on_server("#scene.all(), scene.all()[1].name"), "1\tboat");
    party.join("ann");
    party.step(3);
    EXPECT_EQ(party.on_server("#scene.all(), net.players()[1].entity.name"), "2\thero");
}

TEST(Together, ASceneThatAPlayerLoadsLeavesTheServersEntitiesAlone) {
    Party party(digging_server);
    party.folder.write("hud.json",
                       R"({"entities": [{"id": 1, "name": "one"}, {"id": 2, "name": "two", "parent": 1}]})");
    party.start();
    sim::Client& ann = party.join("ann");
    party.step(30);
    on(ann, "scene.load('hud.json')");
    party.join("bob");
    party.step(30);
    EXPECT_EQ(on(ann, "#scene.all('character'), scene.find('two').parent.name"), "2\tone");
}

constexpr const char* land_far_off = R"(local names = {}
    for x = 9000, 9060, 4 do
        local top = world.height(x, 70) // 1
        for _, y in ipairs { -20, 0, top - 1, top + 1 } do names[#names + 1] = y .. ((world.get(x, y, 70) or {}).a or ".") end
    end
    return table.concat(names))";

TEST(Together, TheLandOfGameJsonIsMadeByThePlayerFromTheServersSeed) {
    Party party("world.material { name = 'stone' }");
    const auto settings = [](int hills) {
        return fmt::format(R"({{"server": "server.lua", "land": {{"stone": "stone", "land": 1,
            "biomes": [{{"name": "all", "hills": {}, "layers": [{{"material": "stone"}}]}}]}}}})",
                           hills);
    };
    party.folder.write("game.json", settings(30));
    party.options.seed = 77;
    party.start();
    sim::Client& ann = party.join("ann");
    sim::Reloader of_server(*party.session), of_ann(ann.game());
    party.step(30);
    const std::string first = party.on_server(land_far_off);
    EXPECT_CONTAINS(first, "stone");
    EXPECT_EQ(on(ann, land_far_off), first);

    party.folder.write("game.json", settings(2));
    ASSERT_TRUE(of_server.reload_changed());
    party.step(30);
    ASSERT_TRUE(of_ann.reload_changed());
    EXPECT_NE(party.on_server(land_far_off), first);
    EXPECT_EQ(on(ann, land_far_off), party.on_server(land_far_off));
}

TEST(Together, AModShapesTheLandForAllAndKeepsItsServerFileThere) {
    Party party(R"(world.material { name = "stone" }
        function game.load()
            world.generate { seed = 3, stone = "stone", land = 1, biomes = { { name = "all", layers = { { material = "stone" } } } } }
        end)");
    party.folder.write("game.json", R"({"server": "server.lua", "mods": true})");
    party.folder.write("mods/bees/mod.json", "{}");
    party.folder.write("mods/bees/materials.json", R"({"materials": [{"name": "bees:wax"}, {"name": "bees:comb"}]})");
    party.folder.write("mods/bees/land.lua", "return function(land) land.stone = 'bees:wax' end");
    party.folder.write("mods/bees/pass.lua",
                       "return function(box) world.fill(box.x0, 0, box.z0, box.x1, 0, box.z1, 'bees:comb') end");
    party.folder.write("mods/bees/init.lua", "ran = 'init'");
    party.folder.write("mods/bees/server.lua", "ran = ran .. ' server'");
    party.start();
    sim::Client& ann = party.join("ann");
    party.step(30);
    EXPECT_EQ(party.on_server("ran"), "init server");
    EXPECT_EQ(on(ann, "ran"), "init");
    EXPECT_CONTAINS(on(ann, "select(2, pcall(require, 'mods.bees.server'))"), "stays on the server");
    const std::string land = on(ann, land_far_off);
    EXPECT_TRUE(land.contains("bees:wax") && land.contains("bees:comb")) << land;
    EXPECT_EQ(land, party.on_server(land_far_off));
}

TEST(Together, AFloodOfEditsWaitsForALinkThatIsBehind) {
    Party party(R"(for i = 1, 4 do world.material { name = "m" .. i } end
        function game.update()
            for _ = 1, game.frame < 400 and 200 or 0 do
                world.set(math.random(0, 15), math.random(0, 15), math.random(0, 15), "m" .. math.random(4))
            end
        end)");
    party.start();
    sim::Client& ann = party.join("ann", {});
    party.step();
    for (int step = 0; step < 400; ++step) must(party.session->step());
    EXPECT_LT(party.session->server()->players()[0].link->backlog(), 280'000);
    party.step(6);
    const std::string cells = R"(local names = {}
        for i = 0, 4095 do names[i + 1] = (world.get(i & 15, i >> 4 & 15, i >> 8) or {}).a or "." end
        return table.concat(names))";
    EXPECT_EQ(on(ann, cells), party.on_server(cells));
}

TEST(Together, AGameWithNoServerIsToldHowToGetOne) {
    Party party("", "print(net.is_server, net.is_client) print(select(2, pcall(net.send, 'hello')))");
    party.folder.write("game.json", "{}");
    party.start();
    EXPECT_EQ(party.session->server(), nullptr);
    EXPECT_CONTAINS(party.printed, "false\tfalse\nthis game has no server");
}

}  // namespace chamfer::test
