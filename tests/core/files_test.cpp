#include "core/files.hpp"

#include <sys/resource.h>

#include <csignal>

#include "support/folders.hpp"

namespace chamfer::test {

TEST(Files, TextLosesItsByteOrderMarkUnderAnyName) {
    const Scratch folder;
    EXPECT_EQ(must(read_text(folder.write("新しい folder/メモ.txt", "\xEF\xBB\xBFhello"))), "hello");
}

TEST(Files, Utf16IsRefusedByName) {
    const Scratch folder;
    EXPECT_CONTAINS(refusal(read_text(folder.write("a.lua", std::string("\xFF\xFEx\0", 4)))), "UTF-16");
}

TEST(Files, AMissingFileNamesItsLikelyNeighbour) {
    const Scratch folder;
    folder.write("Art/Ship.PNG", "");
    EXPECT_CONTAINS(refusal(read_bytes(folder / "Art/ship.png")), "did you mean 'Ship.PNG'?");
    EXPECT_CONTAINS(refusal(read_bytes(folder / "art/Ship.PNG")), "did you mean 'Art'?");
}

TEST(Files, OneOverTheLimitIsRefused) {
    const Scratch folder;
    EXPECT_CONTAINS(refusal(read_bytes(folder.write("big", "12345"), 4)), "over the limit");
}

TEST(Files, AFailedWriteLeavesTheOldFileWhole) {
    const Scratch folder;
    const std::string old_text(1 << 20, 'o');
    const std::string new_text(1 << 20, 'n');
    const Path path = folder.write("scene.json", old_text);
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    for (const rlim_t room : {0UL, 4096UL, new_text.size() - 1}) {
        const rlimit full_disk{room, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full_disk);
        const Result<> result = write_file(path, new_text);
        setrlimit(RLIMIT_FSIZE, &usual);
        EXPECT_CONTAINS(refusal(result), "scene.json: cannot be written");
        EXPECT_TRUE(must(read_text(path)) == old_text);
        EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 1);
    }
}

TEST(Files, PathsCannotLeaveTheirFolder) {
    EXPECT_EQ(must(resolve_inside("/game", "art\\..\\maps\\a.tmx")), "/game/maps/a.tmx");
    for (const char* path : {"../x", "a/../../x", "/etc/x", "..\\x", "", ".", "a/"})
        EXPECT_FALSE(resolve_inside("/game", path)) << path;
}

}  // namespace chamfer::test
