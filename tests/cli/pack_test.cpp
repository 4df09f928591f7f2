#include "core/system_libraries.hpp"
#include "support/desktop.hpp"
#include "support/sanitizers.hpp"

namespace chamfer::test {
namespace {

class PackedGame : public testing::Test {
protected:
    void SetUp() override {
        folder.write("game/main.lua", "print('played')");
        ASSERT_EQ(chamfer({"pack", folder / "game", "-o", folder / "out"}).status, 0);
    }

    /// Makes a library look like an earlier release, which lacks a version or a function that nobody here needs.
    static void age(const Path& library, const std::string& name) {
        Bytes bytes = must(read_bytes(library));
        const auto found = std::ranges::search(bytes, std::string_view(name.c_str(), name.size() + 1));
        ASSERT_FALSE(found.empty()) << name;
        found.front() = '_';
        must(write_file(library, bytes));
    }

    Scratch folder;
};

TEST_F(PackedGame, HasTheLibraryForObjOnlyIfItHasSuchAFile) {
    EXPECT_FALSE(is_file(folder / "out/lib/libassimp.so.6"));
    const Scratch game;
    game.write("main.lua", "assets.model('a.OBJ') print('read')");
    game.write("a.OBJ", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    ASSERT_EQ(chamfer({"pack", game.path(), "-o", folder / "out"}).status, 0);
    EXPECT_TRUE(is_file(folder / "out/lib/libassimp.so.6"));
    EXPECT_EQ(Process({folder / "out/play", "--headless", "--frames", "1"}, {}).wait().out, "read\n");
}

TEST_F(PackedGame, IsUnderSeventyMegabytes) {
    if (is_sanitized) GTEST_SKIP() << "a sanitizer makes the player several times as large";
    std::uintmax_t bytes = 0;
    for (const Path& file : list_files(folder / "out")) bytes += std::filesystem::file_size(file);
    EXPECT_LT(bytes, 70'000'000U);
}

TEST_F(PackedGame, UsesTheSystemsCopyOfALibraryThatDriversNeedOnlyIfThatIsNewer) {
    const Path own = folder / "out/lib/libxcb.so.1", system = folder / "system/libxcb.so.1";
    const auto uses_system = [&] {
        const Outcome played = Process({folder / "out/play", "--headless", "--frames", "1"},
                                       {"LD_DEBUG=libs", "LD_LIBRARY_PATH=" + (folder / "system").string()})
                                   .wait();
        EXPECT_EQ(played.out, "played\n");
        return played.err.contains("calling init: " + system.string());
    };
    must(copy_file_to(own, system));
    EXPECT_FALSE(uses_system());
    age(own, "xcb_no_operation_checked");
    EXPECT_TRUE(uses_system());
    must(copy_file_to(system, own));
    age(system, "xcb_no_operation_checked");
    EXPECT_FALSE(uses_system());
}

TEST_F(PackedGame, ComparesLibrariesThatHaveVersionsByThose) {
    const Path own = folder / "out/lib/libstdc++.so.6", older = folder / "older.so";
    must(copy_file_to(own, older));
    EXPECT_FALSE(is_newer_library(own, older));
    age(older, "CXXABI_TM_1");
    EXPECT_TRUE(is_newer_library(own, older));
    EXPECT_FALSE(is_newer_library(older, own));
    EXPECT_FALSE(is_newer_library(folder / "game/main.lua", own));
}

// SDL gives up on Wayland if the system's copies are older than those that it was built with.
TEST_F(PackedGame, BringsTheLibrariesThatAreOpenedOnlyForWayland) {
    const Outcome played = Process({folder / "out/play"},
                                   {"LD_DEBUG=libs", "DISPLAY=", "WAYLAND_DISPLAY=" + (folder / "nothing").string()})
                               .wait();
    for (const char* name : {"libwayland-client.so.0", "libwayland-cursor.so.0", "libwayland-egl.so.1"})
        EXPECT_TRUE(is_file(folder / "out/lib" / name)) << name;
    EXPECT_CONTAINS(played.err, "calling init: " + (folder / "out/lib/libxkbcommon").string());
    EXPECT_CONTAINS(played.err, "there is no display");
    EXPECT_FALSE(played.err.contains("--software-driver"));
}

TEST_F(PackedGame, ThatFindsNoDriverSaysHowToGetOneWithIt) {
    SKIP_WITHOUT_DESKTOP();
    const Desktop desktop({320, 200});
    const Outcome played =
        Process({folder / "out/play"}, {desktop.display_setting(), "WAYLAND_DISPLAY=", "VK_LOADER_DRIVERS_DISABLE=*"})
            .wait();
    EXPECT_EQ(played.status, 1);
    EXPECT_CONTAINS(played.err, "packed with --software-driver");
}

}  // namespace
}  // namespace chamfer::test
