#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "core/log.hpp"
#include "support.hpp"
#include "voxel/store/chunk_codec.hpp"

namespace chamfer::test {
namespace {

struct Saving : WorldTest {
    Scratch folder;
    Path file = folder / "セーブ 'one'.world";

    void reopen() {
        world = make_world(jobs);
        EXPECT_TRUE(must(world->open(file)));
    }

    void walk_away() {
        for (int step = 0; step < 12 * steps_per_second; ++step) world->stream(std::array{Vec3(2000, 500, 0)}, 0);
    }

    /// Closes the world, and gives the last number that the statements select.
    int tamper(const char* sql) {
        world = make_world(jobs);
        sqlite3* database = nullptr;
        int result = 0;
        sqlite3_open(file.c_str(), &database);
        const auto keep = [](void* to, int /*count*/, char** texts, char** /*names*/) {
            return *static_cast<int*>(to) = std::stoi(texts[0]), 0;
        };
        EXPECT_EQ(sqlite3_exec(database, sql, keep, &result, nullptr), SQLITE_OK);
        sqlite3_close(database);
        return result;
    }
};

TEST_F(Saving, LargeEditsSurviveUnloadingAndReopening) {
    const CellBox box{IVec3(-35), IVec3(34)};
    Region expected(box.size());
    const auto edit = [&] {
        box.each([&](const IVec3& at) { must(world->set(at, expected[at + 35] = pick_cell(leaves))); });
    };
    world->set_generator(make_hills(*world));
    edit();
    walk_away();
    EXPECT_TRUE(must(world->copy(box)).cells == expected.cells);

    EXPECT_FALSE(must(world->open(file)));
    must(world->save());
    walk_away();
    EXPECT_LE(world->loaded_chunks(), 1U);
    EXPECT_TRUE(must(world->copy(box)).cells == expected.cells);

    edit();
    EXPECT_TRUE(world->has_unsaved_edits());
    must(world->save());
    EXPECT_FALSE(world->has_unsaved_edits());
    reopen();
    EXPECT_TRUE(must(world->copy(box)).cells == expected.cells);
}

TEST_F(Saving, MaterialsGoByNameAndAVanishedOneIsKept) {
    must(world->open(file));
    must(world->set({0, 0, 0}, Cell(brick, glass, 7)));
    must(world->save());

    world = std::make_shared<World>(jobs);
    const MaterialId new_glass = must(world->define_material({.name = "glass"}));
    must(world->open(file));
    EXPECT_EQ(world->get({0, 0, 0}).b(), new_glass);
    EXPECT_TRUE((*world->materials())[world->get({0, 0, 0}).a()].placeholder);
    must(world->set({1, 0, 0}, Cell::cube(new_glass)));
    must(world->save());

    reopen();
    EXPECT_EQ(world->get({0, 0, 0}), Cell(brick, glass, 7));
    EXPECT_EQ(world->get({1, 0, 0}), Cell::cube(glass));
}

TEST_F(Saving, TheFirstFormatStillOpens) {
    const Path sample = source_path("tests/formats/island-1.world");
    must(write_file(file, must(read_bytes(sample))));
    reopen();
    EXPECT_TRUE(world->wrap() == IVec3(64, 0, 0));
    EXPECT_EQ(world->get({63, 2, -3}), Cell(stone, water, 17));
    EXPECT_EQ(world->data({63, 2, -3})["gold"], Value(5));
    EXPECT_EQ(world->saved_generator()["seed"], Value(42));
}

TEST_F(Saving, DataAndBlobsAreSavedWithTheCellsInTheBackground) {
    const std::string bytes("a\0b", 3);
    must(world->open(file));
    world->set_generator(make_hills(*world));
    must(world->set_data({1, 2, 3}, Value::Table{{"note", "'); DROP TABLE data; --"}}));
    world->set_blob("player", bytes);
    world->set_blob("empty", "");
    must(world->set({0, 0, 0}, Cell::cube(brick)));
    world->save_in_background();
    must(world->set({0, 0, 0}, Cell::cube(lamp)));
    must(world->set_data({4, 5, 6}, Value::Table{{"late", true}}));

    reopen();
    EXPECT_EQ(world->get({0, 0, 0}), Cell::cube(brick));
    EXPECT_EQ(world->data({1, 2, 3})["note"].text(), "'); DROP TABLE data; --");
    EXPECT_TRUE(world->data({4, 5, 6}).is_null());
    EXPECT_TRUE(world->blob("player") == bytes && world->blob("empty") == "" && !world->blob("other"));
    EXPECT_EQ(world->saved_generator().text(), "hills");
}

TEST_F(Saving, OpeningAgainGoesBackToTheSaveAndAnotherWorldStartsEmpty) {
    must(world->open(file));
    must(world->set({0, 0, 0}, Cell::cube(stone)));
    must(world->save());
    must(world->set({0, 0, 0}, Cell::cube(brick)));
    must(world->open(file));
    EXPECT_EQ(world->get({0, 0, 0}), Cell::cube(stone));
    must(world->open(folder / "two.world"));
    EXPECT_TRUE(world->get({0, 0, 0}).empty());
    must(world->open(file));
    EXPECT_EQ(world->get({0, 0, 0}), Cell::cube(stone));
}

TEST_F(Saving, WhatCannotBeOpenedIsRefusedAndLeftUntouched) {
    must(world->open(file));
    must(world->save());
    EXPECT_CONTAINS(refusal(make_world(jobs)->open(file)), "another program has this world open");
    tamper("PRAGMA user_version = 2");
    const Bytes later = must(read_bytes(file));
    const std::array<std::pair<Bytes, const char*>, 3> cases{{{later, "format version 2"},
                                                              {Bytes(later.begin(), later.begin() + 5000), "cut short"},
                                                              {Bytes(300, 'x'), "not a saved world"}}};
    for (const auto& [bytes, cause] : cases) {
        must(write_file(file, bytes));
        const std::string message = refusal(world->open(file));
        EXPECT_CONTAINS(message, cause);
        EXPECT_CONTAINS(message, file.string());
        EXPECT_EQ(must(read_bytes(file)), bytes);
    }
}

TEST_F(Saving, ADamagedChunkIsReportedAndItsBytesAreKept) {
    must(world->open(file));
    must(world->fill({{0, 0, 0}, {40, 0, 0}}, Cell::cube(stone)));
    must(world->save());
    tamper("UPDATE chunks SET cells = substr(cells, 1, 20) WHERE x = 1");
    std::string heard;
    const log::Listener listener([&](log::Level /*level*/, std::string_view text) { heard += text; });
    reopen();
    EXPECT_EQ(world->get({0, 0, 0}), Cell::cube(stone));
    must(world->set({33, 0, 0}, Cell::cube(brick)));
    EXPECT_CONTAINS(heard, "the chunk (1, 0, 0) is damaged");
    must(world->save());
    EXPECT_EQ(tamper("SELECT length(cells) FROM damaged WHERE x = 1"), 20);
}

TEST_F(Saving, NoChangedByteMakesAChunkReadAsAnother) {
    scatter({IVec3(0), IVec3(2)}, leaves);
    const ChunkPtr chunk = world->chunk(IVec3(0));
    const Bytes whole = encode_chunk(*chunk, *world->materials());
    for (std::size_t i = 0; i < whole.size(); ++i) {
        Bytes bytes = whole;
        bytes[i] ^= 1 << i % 8;
        if (const auto read = decode_chunk(bytes, *world->materials()))
            EXPECT_TRUE(std::ranges::equal((*read)->planes(), chunk->planes()) &&
                        std::ranges::equal((*read)->palette(), chunk->palette()));
        EXPECT_FALSE(decode_chunk(std::span(whole).first(i), *world->materials()));
    }
}

TEST(ChunkCodec, RefusesAPaletteLongerThanAnyChunkKeeps) {
    const auto round_trip = [](std::size_t entries) {
        const auto chunk =
            Chunk::from_planes(std::vector<Cell>(entries), std::vector(std::bit_width(entries - 1), no_cells));
        return decode_chunk(encode_chunk(*chunk, Materials()), Materials());
    };
    EXPECT_TRUE(round_trip(65536));
    EXPECT_CONTAINS(refusal(round_trip(65537)), "palette");
}

TEST(ChunkCodec, RefusesAFrameThatClaimsATerabyte) {
    const Bytes frame{0x28, 0xb5, 0x2f, 0xfd, 0xe0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0};
    EXPECT_CONTAINS(refusal(decode_chunk(frame, Materials())), "not a compressed chunk");
}

TEST_F(Saving, AFullDiskLosesNothing) {
    must(world->open(file));
    must(world->set({0, 0, 0}, Cell::cube(stone)));
    must(world->save());
    scatter({IVec3(32), IVec3(60)}, leaves);
    const Region expected = must(world->copy({IVec3(0), IVec3(60)}));
    rlimit roomy{};
    getrlimit(RLIMIT_FSIZE, &roomy);
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    for (const rlim_t room : {rlim_t{0}, rlim_t{4096}, rlim_t{std::filesystem::file_size(file)}}) {
        const rlimit full{room, roomy.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full);
        const Result<> saved = world->save();
        setrlimit(RLIMIT_FSIZE, &roomy);
        EXPECT_CONTAINS(refusal(saved), "disk has room");
        EXPECT_TRUE(world->has_unsaved_edits());
    }
    std::signal(SIGXFSZ, handler);
    must(world->save());
    reopen();
    EXPECT_TRUE(must(world->copy({IVec3(0), IVec3(60)})).cells == expected.cells);
}

Cell mark_of(int save) {
    return {stone, brick, save % rotation_count};
}

/// Saves again and again, and tells the pipe each number once that save has returned.
[[noreturn]] void save_until_killed(World& world, const Path& file, int pipe) {
    if (!world.open(file)) _exit(1);
    for (int save = std::stoi(world.blob("count").value_or("0")) + 1;; ++save) {
        world.set_blob("count", std::to_string(save));
        if (!world.fill({{0, 0, 0}, {255, 0, 63}}, mark_of(save)) || !world.save() ||
            write(pipe, &save, sizeof save) < 0)
            _exit(1);
    }
}

TEST_F(Saving, AKillAtAnyMomentLeavesOneWholeSaveNoOlderThanTheLast) {
    for (int round = 0; round < 200; ++round) {
        world = make_world(jobs);
        std::array<int, 2> ends{};
        ASSERT_EQ(pipe(ends.data()), 0);
        const pid_t child = fork();
        ASSERT_GE(child, 0);
        if (child == 0) save_until_killed(*world, file, ends[1]);
        close(ends[1]);
        int returned = 0;
        const bool started = read(ends[0], &returned, sizeof returned) > 0;
        if (round == 0) EXPECT_CONTAINS(refusal(world->open(file)), "another program");
        usleep(pick(0, 5000));
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        while (read(ends[0], &returned, sizeof returned) > 0) {
        }
        close(ends[0]);
        ASSERT_TRUE(started);

        must(world->open(file));
        const int count = std::stoi(world->blob("count").value());
        ASSERT_GE(count, returned);
        CellBox{IVec3(0), {7, 0, 1}}.each(
            [&](const IVec3& chunk) { ASSERT_EQ(world->get(chunk * chunk_size), mark_of(count)); });
    }
}

}  // namespace
}  // namespace chamfer::test
