#include "support/process.hpp"

namespace chamfer::test {

TEST(Manual, TheReferenceIsWhatTheBindingsSay) {
    EXPECT_TRUE(chamfer({"api", "--markdown"}).out == must(read_text(source_path("docs/reference.md"))))
        << "run: build/chamfer api --markdown > docs/reference.md";
}

TEST(Manual, TheReadmesGameWalksUpItsRamp) {
    const std::string readme = must(read_text(source_path("README.md")));
    const std::size_t start = readme.find("-- main.lua");
    const Scratch game;
    game.write("main.lua", readme.substr(start, readme.find("```", start) - start));
    game.write("tests/ramp.lua", R"(hero.transform.position = vec3(0.5, 0, 0)
        test.hold("up") test.wait_until(function() return hero.transform.position.y > 0.9 end))");
    EXPECT_CONTAINS(chamfer({"test", game.path()}).out, "1 passed, 0 failed");
}

// What has a space in it is a C++ lambda, not a link.
TEST(Manual, TheGeneratorOfTheWorldsPageMakesHillsUnderOpenSky) {
    const std::string page = must(read_text(source_path("docs/world.md")));
    const std::size_t start = page.find("-- main.lua: world.generate_with");
    const Scratch folder;
    folder.write("land.lua", page.substr(start, page.find("```", start) - start));
    folder.write("main.lua", R"(world.material { name = "stone" }
        world.generate_with { script = "land.lua", bottom = -32, top = 40 }
        for x = -200, 200, 50 do
            assert(world.height(x, 7) == math.floor(20 * world.noise(x, 7, { size = 80, octaves = 3 })) + 1)
        end
        print("hills"); game.quit())");
    EXPECT_EQ(chamfer({"run", folder.path(), "--headless", "--frames", "1"}).out, "hills\n");
}

TEST(Manual, TheLandscapesPageMakesAMeadowAndBurnsTheTaiga) {
    const std::string page = must(read_text(source_path("docs/terrain.md")));
    const auto code_from = [&](std::string_view first) {
        const std::size_t start = page.find(first);
        return page.substr(start, page.find("```", start) - start);
    };
    const Scratch folder;
    folder.write("ash.lua", code_from("-- main.lua: world.generate"));
    folder.write("main.lua", R"(
        for name in ("stone water grass dirt sand snow poppy log needles coal ash"):gmatch("%a+") do
            world.material { name = name, liquid = name == "water", solid = name ~= "poppy" }
        end
        local hero, generate = scene.spawn {}, world.generate
        function world.generate(land) land.script = "ash.lua"; generate(land) end
        )" + code_from("local soil") +
                                 R"(
        local at, wood, ash = hero.transform.position, world.start { biomes = { "taiga" } }, 0
        for x = wood.x - 96, wood.x + 96, 4 do
            for z = wood.z - 96, wood.z + 96, 4 do ash = ash + (select(2, world.height(x, z)) == "ash" and 1 or 0) end
        end
        print(world.biome(at.x, at.z).name, ash > 0))");
    EXPECT_EQ(chamfer({"run", folder.path(), "--headless", "--frames", "1"}).out, "meadow\ttrue\n");
}

TEST(Manual, TheGameForSeveralPlayersPassesThePagesOwnTest) {
    const std::string page = must(read_text(source_path("docs/together.md")));
    const Scratch game;
    game.write("game.json", R"({"server": "server.lua"})");
    for (const std::string name : {"server.lua", "main.lua", "tests/two.lua"}) {
        const std::size_t start = page.find("\n-- " + name);
        game.write(name, page.substr(start, page.find("```", start) - start));
    }
    EXPECT_CONTAINS(chamfer({"test", game.path()}).out, "1 passed, 0 failed");
}

TEST(Manual, EveryLinkLeadsToAFile) {
    std::vector<Path> pages = list_files(source_path("docs"));
    pages.push_back(source_path("README.md"));
    for (const Path& page : pages) {
        const std::string text = page.extension() == ".md" ? must(read_text(page)) : "";
        for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos;) {
            at += 2;
            const std::string target = text.substr(at, text.find_first_of(")#", at) - at);
            EXPECT_TRUE(target.starts_with("http") || target.contains(' ') ||
                        std::filesystem::exists(page.parent_path() / target))
                << page << ": " << target;
        }
    }
}

}  // namespace chamfer::test
