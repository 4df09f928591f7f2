#include "import/image.hpp"
#include "reflect/json.hpp"
#include "support/process.hpp"
#include "support/sanitizers.hpp"

namespace chamfer::test {
namespace {

constexpr std::string_view walker = R"(game.state.x = 0
    function game.update() game.state.x = game.state.x + input.axis("move_x") end
    function game.draw() draw.clear({ game.state.x / 60, 0, 0 }) end)";

}  // namespace

TEST(GameTests, RunEachCaseInAFreshGameAndNameTheLineThatFails) {
    const Scratch game;
    game.write("main.lua", walker);
    EXPECT_CONTAINS(chamfer({"test", game.path()}).err, "there are no tests");
    game.write("tests/walk.lua", R"(return {
        right = function() test.hold("right") test.wait(0.5) assert(game.state.x == 30) end,
        left = function() test.hold("move_x", -1) test.wait_until(function() return game.state.x == -5 end) end,
        wrong = function() test.press("right") test.wait(1) assert(game.state.x == 2, "too slow") end,
    })");
    const Outcome outcome = chamfer({"test", game.path()});
    EXPECT_EQ(outcome.status, 1);
    for (const char* line :
         {"ok    tests/walk.lua: right", "FAIL  tests/walk.lua: wrong", "walk.lua:4: too slow", "2 passed, 1 failed"})
        EXPECT_CONTAINS(outcome.out, line);
}

TEST(GameTests, ComparePicturesAndReplays) {
    const Scratch game;
    game.write("game.json", R"({"size": [16, 16]})");
    game.write("main.lua", walker);
    game.write("tests/look.lua", "test.hold('right') test.wait(0.5) test.picture('half')");
    ASSERT_EQ(
        chamfer({"run", game.path(), "--headless", "--frames", "5", "--record", game / "tests/idle.replay"}).status, 0);
    ASSERT_EQ(chamfer({"test", game.path(), "--update"}).status, 0);
    EXPECT_NEAR(must(importer::read_image(game / "tests/half.png")).at(3, 3).r, 128, 1);
    EXPECT_CONTAINS(chamfer({"test", game.path()}).out, "2 passed, 0 failed");

    game.write("main.lua", std::string(walker) + " game.state.x = 9");
    const Outcome outcome = chamfer({"test", game.path()});
    EXPECT_CONTAINS(outcome.out, "256 pixels differ; look at half.actual.png");
    EXPECT_CONTAINS(outcome.out, "departs from the replay at step 0");
}

TEST(Bench, ReportsEveryFrameAsJson) {
    const Scratch game;
    game.write("main.lua", std::string(walker) + " print('not JSON') scene.spawn { mesh = {} }");
    const Outcome outcome = chamfer({"bench", game.path(), "--frames", "7", "--size", "32x32", "--json"});
    const Value report = must(parse_json(outcome.out));
    EXPECT_EQ(report["frames"], Value(7));
    EXPECT_LE(report["frame_ms"]["p50"].number_or(1), report["frame_ms"]["max"].number_or(0));
    EXPECT_GT(report["memory_mib"]["resident"].number_or(0), 1);
    EXPECT_TRUE(report["cpu_ms"]["Lua update"].number() && report["cpu_ms"]["View"].number());
    EXPECT_TRUE(report["pass_cpu_ms"]["opaque"].number() && report["gpu_ms"]["opaque"].number());
    EXPECT_EQ(report["resident_mib_by_tenth"].list().size(), 10U);
}

TEST(Install, GivesAProgramThatWorksElsewhereAndAPackageToAddComponentsWith) {
    const Scratch folder;
    const auto run = [&](const std::vector<std::string>& command) {
        const Outcome outcome = Process(command, {"XDG_DATA_HOME=" + folder.path().string()}).wait();
        EXPECT_EQ(outcome.status, 0) << command[0] << outcome.out << outcome.err;
        return outcome.out;
    };
    const Path environment = std::filesystem::canonical(bundled_path("fonts")).parent_path();
    const Path cmake = environment / "bin/cmake";
    run({cmake, "--install", program_path().parent_path().parent_path(), "--prefix", folder / "first"});
    std::filesystem::rename(folder / "first", folder / "moved");
    const Path installed = folder / "moved/bin/chamfer";
    run({installed, "new", folder / "game", "--template", "empty"});
    run({installed, "render", folder / "game", "-o", folder / "game.png"});
    EXPECT_EQ(must(importer::read_image(folder / "game.png")).size(), IVec2(640, 360));
    EXPECT_FALSE(Process({installed}, {"LD_TRACE_LOADED_OBJECTS=1"}).wait().out.contains(environment.string()));

    if (is_sanitized) GTEST_SKIP() << "the example is linked without the sanitizer that the libraries need";
    run({cmake, "-S", source_path("examples/extension"), "-B", folder / "build", "-GNinja",
         "-DCMAKE_PREFIX_PATH=" + (folder / "moved").string(),
         "-DCMAKE_CXX_COMPILER=" + (environment / "bin/clang++").string(),
         "-DCMAKE_MAKE_PROGRAM=" + (environment / "bin/ninja").string(), "-DCMAKE_CXX_SCAN_FOR_MODULES=OFF"});
    run({cmake, "--build", folder / "build"});
    folder.write("game/a.json", R"({"entities": [{"spin": {"speed": 60}}]})");
    folder.write("game/main.lua", R"(local top = scene.load("a.json")[1]
        top.spin:reverse()
        function game.close() print(top.spin.speed, math.floor(top.transform.rotation.y + 0.5)) end)");
    EXPECT_EQ(run({folder / "build/spinner", "run", folder / "game", "--headless", "--frames", "30"}), "-60.0\t-30\n");
    run({folder / "build/spinner", "check", folder / "game"});
    EXPECT_CONTAINS(run({folder / "build/spinner", "api"}), "function Spin:reverse() end");
}

TEST(Pack, FollowsLinkedFoldersAndNeverDeletesTheGameThatItIsGiven) {
    const Scratch folder;
    folder.write("shared/word.txt", "linked");
    folder.write("game/main.lua", "print(assets.text('art/word.txt'))");
    std::filesystem::create_directory_symlink("../shared", folder / "game/art");
    ASSERT_EQ(chamfer({"pack", folder / "game", "-o", folder / "out"}).status, 0);
    EXPECT_CONTAINS(chamfer({"pack", folder / "out/game", "-o", folder / "out"}).err, "would delete it");
    EXPECT_EQ(Process({folder / "out/play", "--headless", "--frames", "1"}).wait().out, "linked\n");

    std::filesystem::create_directory_symlink("../game", folder / "shared/back");
    EXPECT_CONTAINS(chamfer({"pack", folder / "game", "-o", folder / "out"}).err, "leads back");
}

TEST(Pack, HoldsTheLibrariesThatAreOpenedOnlyToReadAWebP) {
    const Scratch folder;
    using namespace std::string_view_literals;
    folder.write(
        "game/dot.webp",
        "RIFF\034\000\000\000WEBPVP\070L\017\000\000\000\057\002\000\000\000\007\020\375\217\376\007\042\242\377\001\000"sv);
    folder.write("game/main.lua", "print(assets.image('dot.webp').width)");
    ASSERT_EQ(chamfer({"pack", folder / "game", "-o", folder / "out"}).status, 0);
    const Outcome played = Process({folder / "out/play", "--headless", "--frames", "1"}, {"LD_DEBUG=libs"}).wait();
    EXPECT_EQ(played.out, "3\n");
    EXPECT_CONTAINS(played.err, "calling init: " + (folder / "out/lib/libwebpdemux.so").string());
}

TEST(Pack, GivesAFolderThatRunsOnItsOwnLibrariesAfterBeingMoved) {
    const Scratch folder;
    folder.write("my game/main.lua", "function game.draw() draw.text('hi', 0, 0) print(game.title, game.frame) end");
    ASSERT_EQ(chamfer({"pack", folder / "my game", "-o", folder / "out"}).status, 0);
    EXPECT_EQ(chamfer({"pack", folder / "my game", "-o", folder.path()}).status, 1);
    std::filesystem::rename(folder / "out", folder / "移動 した");
    std::filesystem::remove_all(folder / "my game");

    const std::string play = folder / "移動 した/play";
    EXPECT_EQ(Process({play, "--headless", "--frames", "1"}).wait().out, "my game\t0\nmy game\t1\n");
    EXPECT_FALSE(Process({play, "--help"}).wait().out.contains("chamfer run"));
    EXPECT_TRUE(is_file(folder / "移動 した/share/chamfer/x11_locales/locale.dir"));
    const std::string environment = std::filesystem::canonical(bundled_path("fonts")).parent_path();
    const std::string libraries = Process({play}, {"LD_TRACE_LOADED_OBJECTS=1"}).wait().out;
    EXPECT_CONTAINS(libraries, "移動 した/lib/liblua");
    EXPECT_FALSE(libraries.contains(environment) || libraries.contains("imgui")) << libraries;

    const std::string packages = must(read_text(folder / "移動 した/licences/packages.txt"));
    for (const char* name : {"lua 5.5", "jolt-physics", "meshoptimizer", "libwebp"}) EXPECT_CONTAINS(packages, name);
    for (const auto line : std::views::split(packages, '\n')) {
        const std::string name(line.begin(), std::ranges::find(line, ' '));
        EXPECT_TRUE(name == "libsqlite" || !list_files(folder / "移動 した/licences" / name).empty()) << name;
    }
}

}  // namespace chamfer::test
