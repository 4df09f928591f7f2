// Falling blocks, and what liquids do to characters and bodies.
#include "assets/mesh.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

std::string on_a_beach(std::string_view code) {
    return std::string(R"(
        world.material { name = "stone" }; world.material { name = "sand", falls = true }
        world.material { name = "weed", model = "cross", solid = false }
        world.material { name = "pond", liquid = true }; world.material { name = "brine", liquid = true, density = 2000 }
        world.material { name = "water", liquid = true, flow = { delay = 0.02 } }
        function lay_floor() world.fill(-12, -1, -12, 12, -1, 12, "stone") end
        function sand() return #world.find(-20, -20, -20, 20, 60, 20, "sand") end
    )") + std::string(code);
}

TEST(FallingBlocks, KeepTheirShapeStateDataAndTimer) {
    LuaGame game;
    must(game.load(on_a_beach(R"(
        lay_floor()
        world.set(0, 0, 0, "weed"); world.set(2, 0, 0, "pond"); world.set(0, 7, 0, "stone")
        world.set(0, 8, 0, { a = "sand", shape = "hip", rotation = 5, state = 3 })
        world.data(0, 8, 0).shells = { 1 }; table.insert(world.data(0, 8, 0).shells, 2); world.timer(0, 8, 0, 5)
        world.set(2, 4, 0, { a = "sand", shape = "slab" }); world.set(4, 4, 0, { a = "sand", b = "stone" }))")));
    must(game.step(5));
    EXPECT_EQ(game.text("world.get(0, 8, 0).a, world.set(0, 7, 0, nil)"), "sand");
    must(game.step(75));
    EXPECT_EQ(game.text("world.get_code(0, 0, 0) == world.code { a = 'sand', shape = 'hip', rotation = 5, state = 3 }"),
              "true");
    EXPECT_EQ(game.text("#world.data(0, 0, 0).shells, world.data(0, 8, 0).shells"), "2\tnil");
    EXPECT_NEAR(game.number("world.timer_left(0, 0, 0)"), 5 - 80 / 60.0, 1e-9);
    EXPECT_EQ(game.text("world.get(2, 0, 0).a, world.get(2, 0, 0).b, world.get(4, 4, 0).a, #scene.all()"),
              "sand\tpond\tsand\t0");
}

TEST(FallingBlocks, AreDrawnOnTheirWayAndGatherSpeed) {
    LuaGame game;
    must(game.load(on_a_beach(R"(lay_floor(); world.set(0, 20, 0, "sand"))")));
    must(game.step(31));
    const draw::Frame frame = game.frame();
    ASSERT_EQ(frame.meshes.size(), 1U);
    EXPECT_TRUE(frame.meshes[0].mesh->bounds.size() == Vec3(1));
    EXPECT_NEAR(frame.meshes[0].matrix[3].y, 20.5 - 20 * 0.5 * 0.5 / 2, 0.1);
    EXPECT_GT(game.frame(0.5f).meshes[0].matrix[3].y, frame.meshes[0].matrix[3].y + 0.05);
    // The block is not the entity's, so nothing is lost with that.
    std::ignore = game.text("scene.all('block')[1]:destroy()");
    must(game.step(60));
    EXPECT_EQ(game.text("world.get(0, 0, 0).a, sand()"), "sand\t1");
}

TEST(FallingBlocks, AreNeitherLostNorDoubledByASaveAtAnyStep) {
    const std::string code = on_a_beach(R"(
        if not world.open("w") then
            lay_floor()
            for i = 1, 60 do world.set(i % 2, i // 2 + i // 10 * 2, 0, "sand"); world.data(i % 2, i // 2 + i // 10 * 2, 0).n = i end
        end
        function sum()
            local total = 0
            for _, at in ipairs(world.find(0, 0, 0, 1, 29, 0, "sand")) do total = total + world.data(at:unpack()).n end
            return total
        end)");
    LuaGame game;
    for (int run = 0; run < 12; ++run) {
        must(game.load(code));
        must(game.step(run));
        std::ignore = game.text("world.save()");
        must(game.step(3));
    }
    must(game.load(code));
    EXPECT_LT(game.number("sand()"), 60);
    must(game.step(60));
    EXPECT_EQ(game.text("sand(), sum()"), "60\t1830");
}

TEST(Liquids, BodiesFloatByTheirDensityAndSinkWhereNoneIsGiven) {
    LuaGame game;
    must(game.load(on_a_beach(R"(
        world.fill(-1, -7, -1, 20, -1, 3, "stone"); world.fill(0, -6, 0, 11, -1, 2, "water")
        world.fill(13, -6, 0, 15, -1, 2, "brine"); world.fill(17, -6, 0, 19, -1, 2, "pond")
        function drop(x, mass, shape)
            return scene.spawn { transform = { position = vec3(x, 1, 1.5) }, body = { mass = mass, upright = true, shape = shape } }
        end
        bodies = { drop(1, 250), drop(3.5, 750), drop(6, 1500), drop(8, 0.001), drop(10, 1000 * math.pi / 12, "sphere"),
                   drop(14.5, 1000), drop(18.5, 10) }
        function y(i) return bodies[i].transform.position.y end)")));
    must(game.step(600));
    for (int i = 0; const double height : {0.25, -0.25, -5.5, 0.5, 0.0, 0.0, -5.5})
        EXPECT_NEAR(game.number(fmt::format("y({})", ++i)), height, 0.02) << i;
    EXPECT_EQ(game.text("bodies[1].body.asleep, world.fill(0, -2, 0, 11, -1, 2, nil)"), "true");
    must(game.step(300));
    EXPECT_NEAR(game.number("y(1)"), -1.75, 0.04);
}

TEST(Liquids, TheCurrentCarriesCharactersAndBodiesAndOnlyDepthIsSwum) {
    LuaGame game;
    must(game.load(on_a_beach(R"(
        world.fill(-1, -1, -1, 12, 1, 3, "stone"); world.fill(0, 0, 0, 11, 1, 0, nil); world.fill(0, 0, 2, 11, 1, 2, nil)
        hero = scene.spawn { transform = { position = vec3(2.5, 0, 0.5) }, character = { height = 0.9 } }
        crate = scene.spawn { transform = { position = vec3(2.5, 0.2, 2.5) }, body = { size = vec3(0.4), mass = 5 } })")));
    must(game.step(90));
    EXPECT_EQ(game.text("crate.body.asleep, world.set(0, 0, 0, 'water'), world.set(0, 0, 2, 'water')"), "true\tnil");
    must(game.step(30));
    EXPECT_EQ(game.text("hero.character.swimming, world.liquid_at(vec3(2.5, 0.8, 0.5))"), "true\tnil");
    EXPECT_EQ(game.text("world.liquid_at(vec3(2.5, 0.5, 0.5)).depth"), "0.25");
    must(game.step(180));
    EXPECT_GT(game.number("hero.transform.position.x"), 6);
    EXPECT_GT(game.number("crate.transform.position.x"), 6);
    EXPECT_EQ(game.text("hero.character.swimming"), "false");
}

TEST(LivingWorld, RepeatsToTheBitOnAnyNumberOfThreadsAndWheneverItIsSaved) {
    const auto history = [](int threads, int save_every) {
        const Scratch folder;
        folder.write("main.lua", on_a_beach(R"(
            world.open("w")
            world.generate { layers = { { material = "sand", depth = 2 }, { material = "stone" } } }
            local top = world.height(0, 0)
            local eye = scene.spawn { anchor = { radius = 20 }, transform = { position = vec3(0, top, 0) } }
            world.rules("sand", { every = 40, random = function(x, y, z) world.set(x, y - 2, z, nil); world.timer(x, y, z, math.random()) end,
                timer = function(x, y, z) world.set(x, y + 3, z, math.random(4) == 1 and "water" or "sand") end,
                beside = function(x, y, z) game.state.sum = (game.state.sum or 0) * 31 + x + y + z end })
            for i = 1, 4 do scene.spawn { transform = { position = vec3(i * 2, top + 4, 0) }, body = {} } end
            function game.update() eye.transform.position = vec3(game.frame, top, 0) end)"));
        Jobs jobs(threads);
        const auto session =
            must(sim::Session::open(jobs, must(sim::Project::open(folder.path())), {.save_folder = folder / "saves"}));
        must(session->load({64, 64}));
        std::vector<std::uint64_t> sums;
        for (int step = 1; step <= 70; ++step) {
            must(session->step());
            if (step % save_every == 0) must(session->game().host.evaluate("world.save()"));
            sums.push_back(must(session->game().checksum()));
        }
        EXPECT_NE(must(session->game().host.evaluate("game.state.sum")), "nil");
        return sums;
    };
    EXPECT_EQ(history(1, 1000), history(4, 7));
}

}  // namespace
}  // namespace chamfer::test
