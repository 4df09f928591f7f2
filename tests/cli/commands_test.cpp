#include <csignal>

#include "import/image.hpp"
#include "reflect/json.hpp"
#include "support/desktop.hpp"

namespace chamfer::test {

TEST(Commands, AWrongCallEndsWithStatusTwo) {
    for (const std::vector<std::string>& call :
         std::vector<std::vector<std::string>>{{},
                                               {"fly"},
                                               {"run"},
                                               {"render", "x"},
                                               {"render", "x", "-o", "y", "--size", "0x5"},
                                               {"run", "x", "--frames", "-1"},
                                               {"new", "x", "--template", "blocs"}}) {
        const Outcome outcome = chamfer(call);
        EXPECT_EQ(outcome.status, 2) << outcome.err;
        EXPECT_FALSE(outcome.err.empty());
    }
    EXPECT_EQ(chamfer({"--help"}).status, 0);
}

TEST(Commands, AMissingEmptyOrCutShortFileEndsWithStatusOneAndItsName) {
    const Scratch folder;
    const Bytes png = must(importer::encode_png(Image::filled({64, 64})));
    const std::vector<Path> files{folder / "gone.png",
                                  folder / "gone.vox",
                                  folder.write("empty.png", ""),
                                  folder.write("empty.vox", ""),
                                  folder.write("cut.PNG", std::string(png.begin(), png.begin() + 50)),
                                  folder.write("cut.vox", std::string("VOX \x96\0\0\0MAIN", 12)),
                                  folder.write("notes.txt", "hello")};
    for (const Path& file : files) {
        for (const std::vector<std::string>& call :
             std::vector<std::vector<std::string>>{{"inspect", file, "--json"},
                                                   {"check", file},
                                                   {"run", file, "--headless", "--frames", "1"},
                                                   {"render", file, "-o", folder / "out.png"}}) {
            const Outcome outcome = chamfer(call);
            EXPECT_EQ(outcome.status, 1) << call[0] << " " << file;
            EXPECT_CONTAINS(outcome.err, file.filename().string());
        }
    }
    EXPECT_FALSE(is_file(folder / "out.png"));
}

TEST(Commands, ALuaErrorEndsWithStatusOneAndPrintGoesToStandardOutput) {
    const Scratch folder;
    EXPECT_CONTAINS(chamfer({"run", folder.path(), "--headless"}).err, "main.lua: there is no such file");
    folder.write("main.lua", "function game.update()\n print(game.frame)\n assert(game.frame < 2, 'ouch')\nend");
    const Outcome outcome = chamfer({"run", folder.path(), "--headless"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "1\n2\n");
    EXPECT_CONTAINS(outcome.err, "main.lua:3: ouch");
}

TEST(Commands, NoDisplayOrNoVulkanDeviceIsOneSentence) {
    const Scratch folder;
    folder.write("main.lua", "x = 1");
    const Outcome windowed = chamfer({"run", folder.path()}, {"XDG_RUNTIME_DIR=" + folder.path().string()});
    EXPECT_EQ(windowed.status, 1);
    EXPECT_CONTAINS(windowed.err, "there is no display");
    const std::vector<std::string> no_drivers{"VK_DRIVER_FILES=" + (folder / "none.json").string()};
    const Outcome rendered = chamfer({"render", folder.path(), "-o", folder / "a.png"}, no_drivers);
    EXPECT_EQ(rendered.status, 1);
    EXPECT_CONTAINS(rendered.err, "Vulkan");
    EXPECT_EQ(chamfer({"run", folder.path(), "--headless", "--frames", "3"}, no_drivers).status, 0);
}

TEST(Commands, AnInterruptEndsARunCleanly) {
    const Scratch folder;
    folder.write("main.lua", "print('started') function game.close() print('closed') end");
    Process process = start_chamfer({"run", folder.path(), "--headless"}, folder.path());
    ASSERT_TRUE(eventually([&] { return !process.out().empty(); })) << process.err();
    process.signal(SIGINT);
    const Outcome outcome = process.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "started\nclosed\n");
}

TEST(Commands, CheckListsEveryFaultAtOnce) {
    const Scratch folder;
    folder.write("main.lua", "function game.update() input.down('jmup') end");
    folder.write("game.json", R"({"titel": "x"})");
    folder.write("lib/unused.lua", "\nlocal = 1");
    folder.write("art/a.png", "");
    folder.write("level.json",
                 R"({"entities": [{"name": "a", "camera": {"fov": 0}}, {"name": "b", "mesh": {"shape": "cone"}}]})");
    const Outcome outcome = chamfer({"check", folder.path()});
    EXPECT_EQ(outcome.status, 1);
    for (const char* fault :
         {"main.lua:1", "did you mean 'title'?", "unused.lua:2", "a.png", "entity 'a'", "entity 'b'", "6 faults"})
        EXPECT_CONTAINS(outcome.err, fault);
}

TEST(Commands, CheckFindsAMisspeltMaterialInAnyScenesPalette) {
    const Scratch folder;
    folder.write("main.lua",
                 "world.material { name = 'stone' } game.after(5, function() world.material { name = 'ice' } end)");
    folder.write("level.json",
                 R"({"entities": [], "blocks": {"palette": [{"a": "stone", "b": "ice"}, {"a": "stnoe"}]}})");
    const Outcome outcome = chamfer({"check", folder.path()});
    EXPECT_EQ(outcome.status, 1);
    for (const char* part : {"level.json: blocks.palette", "'stnoe'; did you mean 'stone'?", "1 fault"})
        EXPECT_CONTAINS(outcome.err, part);
}

TEST(Commands, NewMakesAGameThatPassesCheckAndNeverOverwrites) {
    for (const char* kind : {"blocks", "survival", "platformer", "retro", "empty"}) {
        const Scratch folder;
        const Path game = folder / "私の game";
        ASSERT_EQ(chamfer({"new", game, "--template", kind}).status, 0);
        const Outcome checked = chamfer({"check", game});
        EXPECT_EQ(checked.status, 0) << checked.err;
        EXPECT_CONTAINS(must(read_text(game / ".chamfer/api.lua")), "function scene.spawn(entity) end");
        EXPECT_EQ(chamfer({"new", game}).status, 1);
    }
}

TEST(Commands, RenderGivesTheSamePictureEachTimeAndRangesOfFrames) {
    const Scratch folder;
    folder.write("main.lua",
                 "local blue = math.random(255) / 255\n"
                 "function game.draw() save.write('n', 1) draw.clear({ game.frame / 255, 0, blue }) end");
    ASSERT_EQ(chamfer({"render", folder.path(), "-o", folder / "one.png", "--frame", "8", "--size", "33x7"}).status, 0);
    ASSERT_EQ(chamfer({"render", folder.path(), "-o", folder / "all.png", "--frame", "2", "--to", "9", "--every", "3",
                       "--size", "33x7"})
                  .status,
              0);
    const Image picture = must(importer::read_image(folder / "one.png"));
    EXPECT_EQ(picture.size(), IVec2(33, 7));
    EXPECT_EQ(picture.at(32, 6).r, 8);
    EXPECT_EQ(must(read_bytes(folder / "all-00002.png")), must(read_bytes(folder / "one.png")));
    EXPECT_FALSE(is_file(folder / "all-00003.png"));
}

TEST(Commands, TwoProcessesWithOneSeedReachTheSameState) {
    const Scratch folder;
    folder.write("main.lua", R"(
        world.material { name = "rock" }
        world.fill(-8, -1, -8, 8, -1, 8, "rock")
        local set, names = {}, {}
        for i = 1, 60 do
            set[i % 3 == 0 and {} or i % 3 == 1 and function() end or scene.spawn {}] = i
            names["k" .. math.random(1e6)] = i
        end
        local hero = scene.spawn { character = {} }
        function game.update()
            local sum = 0
            for _, i in pairs(set) do sum = (sum * 31 + i) % 1000003 end
            for _, i in pairs(names) do sum = (sum * 31 + i) % 1000003 end
            world.set(math.random(-8, 8), 0, math.random(-8, 8), { a = "rock", rotation = math.random(0, 23) })
            hero.character:move(vec3(3, 0, 0):rotated(game.frame * 3))
            local at = hero.transform.position
            print(sum, ("%a %a %a"):format(at:unpack()), os.time(), os.clock(), {})
        end)");
    const auto run = [&](const char* seed, const char* threads) {
        const Outcome outcome =
            chamfer({"run", folder.path(), "--headless", "--frames", "200", "--seed", seed, "--threads", threads});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    };
    const std::string first = run("7", "1");
    EXPECT_EQ(std::ranges::count(first, '\n'), 200);
    EXPECT_TRUE(run("7", "8") == first);
    EXPECT_FALSE(run("8", "1") == first);
}

}  // namespace chamfer::test
