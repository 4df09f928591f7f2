#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <semaphore>

#include "core/log.hpp"
#include "support.hpp"
#include "voxel/chunk_table.hpp"
#include "voxel/preloader.hpp"
#include "voxel/store/chunk_codec.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::test {
namespace {

struct Saving : WorldTest {
    Scratch folder;
    Path file = folder / "セーブ 'one'.world";

    std::optional<WorldFile> saves{std::in_place, *world};

    void use(std::shared_ptr<World> next) {
        saves.reset();
        world = std::move(next);
        saves.emplace(*world);
    }

    void reopen() {
        use(make_world(jobs));
        EXPECT_TRUE(must(saves->open(file)));
    }

    void walk_away() {
        Preloader preloader;
        for (int step = 0; step < 12 * steps_per_second; ++step)
            preloader.step(*world, std::array{Surroundings{{2000, 500, 0}}});
    }

    /// Closes the world, and gives the last number that the statements select.
    int tamper(const char* sql) {
        use(make_world(jobs));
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
    must(world->apply(voxel::edit::SetGenerator{make_hills(*world)}));
    edit();
    walk_away();
    EXPECT_TRUE(must(world->copy(box)).cells == expected.cells);

    EXPECT_FALSE(must(saves->open(file)));
    must(saves->save());
    walk_away();
    EXPECT_LE(world->chunks().size(), 1U);
    EXPECT_TRUE(must(world->copy(box)).cells == expected.cells);

    edit();
    EXPECT_TRUE(saves->has_unsaved_edits());
    must(saves->save());
    EXPECT_FALSE(saves->has_unsaved_edits());
    reopen();
    EXPECT_TRUE(must(world->copy(box)).cells == expected.cells);
}

TEST_F(Saving, MaterialsGoByNameAndAVanishedOneIsKept) {
    must(saves->open(file));
    must(world->set({0, 0, 0}, Cell(brick, glass, 7)));
    must(saves->save());

    use(std::make_shared<World>(jobs));
    const MaterialId new_glass = must(world->define_material({.name = "glass"}));
    must(saves->open(file));
    EXPECT_EQ(world->get({0, 0, 0}).b(), new_glass);
    EXPECT_TRUE((*world->materials())[world->get({0, 0, 0}).a()].placeholder);
    must(world->set({1, 0, 0}, Cell::cube(new_glass)));
    must(saves->save());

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
    EXPECT_EQ(saves->saved_generator()["seed"], Value(42));
}

TEST_F(Saving, AWorldOfTheFirstFormatTakesShapesBesideItsOldChunks) {
    must(write_file(file, must(read_bytes(source_path("tests/formats/island-1.world")))));
    reopen();
    must(world->set({0, 99, 0}, Cell(water, stone, 23, CellShape::stair, 255, 7)));
    must(saves->save());
    EXPECT_EQ(tamper("PRAGMA user_version"), 2);
    for (const Bytes& bytes : {must(read_bytes(file)), must(read_bytes(source_path("tests/formats/island-2.world")))}) {
        tamper("PRAGMA user_version");
        must(write_file(file, bytes));
        reopen();
        EXPECT_EQ(world->get({63, 2, -3}), Cell(stone, water, 17));
        EXPECT_EQ(world->get({0, 99, 0}), Cell(water, stone, 23, CellShape::stair, 255, 7));
    }
}

TEST_F(Saving, RecordsReadLikeAMapWhateverHasBeenSaved) {
    std::mt19937 dice(5);
    std::map<RecordKey, std::string> now, saved;
    const auto any_key = [&] {
        return RecordKey{dice() % 2 == 0 ? "one" : blob_kind, dice() % 2 == 0 ? "" : "羊'", {0, 0, 0}};
    };
    for (int turn = 0; turn < 400; ++turn) {
        RecordKey key = any_key();
        if (key.kind == "one") key.chunk = {-1, static_cast<int>(dice() % 2), 1 << 20};
        const auto choice = dice() % 40;
        if (turn == 60) {
            must(saves->open(file));
            must(saves->save());
            saved = now;
        } else if (choice < 22) {
            world->records().set_bytes(key, now[key] = std::string(dice() % 3, static_cast<char>(dice() % 2 * 200)));
        } else if (choice < 33) {
            now.erase(key);
            world->records().set_bytes(key, std::nullopt);
        } else if (choice == 33) {
            now.clear();
            must(world->apply(voxel::edit::Clear{}));
        } else if (choice < 39 && saves->is_open()) {
            if (must(saves->save_in_background())) saved = now;
        } else if (saves->is_open()) {
            reopen();
            now = saved;
        }
        EXPECT_EQ(must(world->records().bytes(key)), now.contains(key) ? std::optional(now[key]) : std::nullopt);
        std::vector<RecordKey> listed;
        for (const auto& [each, bytes] : now)
            if (each.kind == key.kind) listed.push_back(each);
        ASSERT_TRUE(must(world->records().keys(key.kind)) == listed) << turn;
    }
}

TEST_F(Saving, TheBlobsOfTheFirstFormatAreRecords) {
    must(write_file(file, must(read_bytes(source_path("tests/formats/island-1.world")))));
    tamper("REPLACE INTO blobs VALUES ('old', 'kept')");
    reopen();
    EXPECT_EQ(must(world->records().bytes({blob_kind, "old"})), "kept");
    world->records().set_bytes({blob_kind, "old"}, std::nullopt);
    must(saves->save());
    reopen();
    EXPECT_FALSE(must(world->records().bytes({blob_kind, "old"})));
}

TEST_F(Saving, DataAndRecordsAreSavedWithTheCellsInTheBackground) {
    const std::string bytes("a\0b", 3);
    must(saves->open(file));
    must(world->apply(voxel::edit::SetGenerator{make_hills(*world)}));
    must(world->set_data({1, 2, 3}, Value::Table{{"note", "'); DROP TABLE data; --"}}));
    world->records().set_bytes({"test", "player"}, bytes);
    world->records().set_bytes({"test", "empty"}, "");
    must(world->set({0, 0, 0}, Cell::cube(brick)));
    must(saves->save_in_background());
    must(world->set({0, 0, 0}, Cell::cube(lamp)));
    must(world->set_data({4, 5, 6}, Value::Table{{"late", true}}));

    reopen();
    EXPECT_EQ(world->get({0, 0, 0}), Cell::cube(brick));
    EXPECT_EQ(world->data({1, 2, 3})["note"].text(), "'); DROP TABLE data; --");
    EXPECT_TRUE(world->data({4, 5, 6}).is_null());
    EXPECT_TRUE(must(world->records().bytes({"test", "player"})) == bytes &&
                must(world->records().bytes({"test", "empty"})) == "" &&
                !must(world->records().bytes({"test", "other"})));
    EXPECT_EQ(saves->saved_generator().text(), "hills");
}

TEST_F(Saving, OpeningAgainGoesBackToTheSaveAndAnotherWorldStartsEmpty) {
    must(saves->open(file));
    must(world->set({0, 0, 0}, Cell::cube(stone)));
    must(saves->save());
    must(world->set({0, 0, 0}, Cell::cube(brick)));
    must(saves->open(file));
    EXPECT_EQ(world->get({0, 0, 0}), Cell::cube(stone));
    must(saves->open(folder / "two.world"));
    EXPECT_TRUE(world->get({0, 0, 0}).empty());
    must(saves->open(file));
    EXPECT_EQ(world->get({0, 0, 0}), Cell::cube(stone));
}

TEST_F(Saving, WhatCannotBeOpenedIsRefusedAndLeftUntouched) {
    must(saves->open(file));
    must(saves->save());
    EXPECT_CONTAINS(refusal(WorldFile(*make_world(jobs)).open(file)), "another program has this world open");
    tamper("PRAGMA user_version = 3");
    const Bytes later = must(read_bytes(file));
    const std::array<std::pair<Bytes, const char*>, 3> cases{{{later, "format version 3"},
                                                              {Bytes(later.begin(), later.begin() + 5000), "cut short"},
                                                              {Bytes(300, 'x'), "not a saved world"}}};
    for (const auto& [bytes, cause] : cases) {
        must(write_file(file, bytes));
        const std::string message = refusal(saves->open(file));
        EXPECT_CONTAINS(message, cause);
        EXPECT_CONTAINS(message, file.string());
        EXPECT_EQ(must(read_bytes(file)), bytes);
    }
}

TEST_F(Saving, ADamagedChunkIsReportedAndItsBytesAreKept) {
    must(saves->open(file));
    must(world->fill({{0, 0, 0}, {40, 0, 0}}, Cell::cube(stone)));
    must(saves->save());
    tamper("UPDATE chunks SET cells = substr(cells, 1, 20) WHERE x = 1");
    std::string heard;
    const log::Listener listener([&](log::Level /*level*/, std::string_view text) { heard += text; });
    reopen();
    EXPECT_EQ(world->get({0, 0, 0}), Cell::cube(stone));
    must(world->set({33, 0, 0}, Cell::cube(brick)));
    EXPECT_CONTAINS(heard, "the chunk (1, 0, 0) is damaged");
    must(saves->save());
    EXPECT_EQ(tamper("SELECT length(cells) FROM damaged WHERE x = 1"), 20);
}

TEST_F(Saving, OpeningReadsOnlyWhatIsAskedFor) {
    must(saves->open(file));
    const std::array<IVec3, 3> places{{{-3000, 70, 5}, {5, -70, -1}, {2000, 0, 3000}}};
    for (const IVec3& at : places) {
        must(world->fill(cells_of(chunk_of(at)), Cell::cube(stone)));
        must(world->set_data(at, at.x));
    }
    must(saves->save());
    const CellBox extent = world->edited_cells();
    tamper("INSERT INTO data VALUES (-3000, 0, 5, '{ damaged')");
    std::string heard;
    const log::Listener listener([&](log::Level /*level*/, std::string_view text) { heard += text; });
    // Each way of asking is the first to ask, once.
    const std::array<std::function<bool(const IVec3&)>, 5> finds{
        [&](const IVec3& at) { return world->get(at) == Cell::cube(stone); },
        [&](const IVec3& at) { return world->column_extent({at.x >> 5, at.z >> 5}).y == at.y >> 5; },
        [&](const IVec3& at) { return !world->chunk(at >> 6, 1)->empty(); },
        [&](const IVec3& at) { return std::ranges::contains(world->edited_chunks(), chunk_of(at)); },
        [&](const IVec3& at) {
            ChunkPtr chunk;
            while (!chunk) chunk = world->ready_chunk(chunk_of(at));
            return !chunk->empty();
        }};
    for (const auto& find : finds) {
        reopen();
        EXPECT_TRUE(world->edited_cells() == extent);
        for (const IVec3& at : places) EXPECT_TRUE(find(at)) << &find - finds.data();
    }
    EXPECT_EQ(world->data(places[1]), Value(5));
    must(world->set(places[2], Cell()));
    must(saves->save());
    EXPECT_EQ(heard, "");
    reopen();
    EXPECT_TRUE(world->data(places[2]).is_null());
    EXPECT_EQ(world->data(places[0]), Value(-3000));
    EXPECT_CONTAINS(heard, "is damaged");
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
    must(saves->open(file));
    must(world->set({0, 0, 0}, Cell::cube(stone)));
    must(saves->save());
    scatter({IVec3(32), IVec3(60)}, leaves);
    const Region expected = must(world->copy({IVec3(0), IVec3(60)}));
    rlimit roomy{};
    getrlimit(RLIMIT_FSIZE, &roomy);
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    for (const rlim_t room : {rlim_t{0}, rlim_t{4096}, rlim_t{std::filesystem::file_size(file)}}) {
        const rlimit full{room, roomy.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full);
        const Result<> saved = saves->save();
        setrlimit(RLIMIT_FSIZE, &roomy);
        EXPECT_CONTAINS(refusal(saved), "disk has room");
        EXPECT_TRUE(saves->has_unsaved_edits());
    }
    std::signal(SIGXFSZ, handler);
    must(saves->save());
    reopen();
    EXPECT_TRUE(must(world->copy({IVec3(0), IVec3(60)})).cells == expected.cells);
}

TEST_F(Saving, TheFileAloneHoldsEachSaveAndIsAllThatIsLeft) {
    must(saves->open(file));
    must(world->set({0, 0, 0}, Cell::cube(brick)));
    must(saves->save());
    must(copy_file_to(file, folder / "copy/copy.world"));
    must(saves->open(folder / "copy/copy.world"));
    EXPECT_EQ(world->get({0, 0, 0}), Cell::cube(brick));
    use(make_world(jobs));
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder / "copy")), 1);
}

TEST_F(Saving, ClearingIsSavedLikeAnyEdit) {
    must(saves->open(file));
    must(world->apply(edit::SetGenerator{make_hills(*world)}));
    must(world->fill({{0, 0, 0}, {40, 0, 0}}, Cell::cube(brick)));
    must(world->set_data({1, 0, 0}, Value::Table{{"gold", 5}}));
    world->records().set_bytes({"test", "level"}, "placed");
    must(saves->save());
    must(world->apply(edit::Clear{}));
    EXPECT_TRUE(world->get({40, 0, 0}).empty() && world->get({0, -64, 0}).empty() && saves->has_unsaved_edits());
    must(saves->open(file));
    EXPECT_EQ(world->get({40, 0, 0}), Cell::cube(brick));

    must(world->apply(edit::Clear{}));
    must(world->set({2, 0, 0}, Cell::cube(glass)));
    must(saves->save());
    reopen();
    EXPECT_EQ(world->get({2, 0, 0}), Cell::cube(glass));
    EXPECT_TRUE(world->get({1, 0, 0}).empty() && world->get({40, 0, 0}).empty());
    EXPECT_TRUE(world->data({1, 0, 0}).is_null() && !must(world->records().bytes({"test", "level"})) &&
                saves->saved_generator().is_null());
}

/// Stone, but for the chunks from x = 32 on while it is broken.
struct Quarry final : Generator {
    explicit Quarry(bool broken) : broken(broken) {}
    [[nodiscard]] Result<> generate(const SampleBox& box, std::span<Cell> cells) const override {
        if (broken && box.origin.x >= 32) return fail("a slip");
        std::ranges::fill(cells, Cell::cube(stone));
        return {};
    }
    [[nodiscard]] IVec2 heights(const SampleBox& /*box*/) const override { return {-64, 63}; }
    [[nodiscard]] Value description() const override { return {}; }
    bool broken;
};

TEST_F(Saving, NoEditKeepsAChunkThatTheGeneratorFailedOn) {
    must(saves->open(file));
    must(world->apply(edit::SetGenerator{std::make_shared<Quarry>(true)}));
    const CellBox across{{30, 1, 1}, {34, 1, 1}};
    Region bricks(across.size());
    std::ranges::fill(bricks.cells, Cell::cube(brick));
    for (int round = 0; round < 2; ++round) {
        EXPECT_TRUE(world->get({33, 1, 1}).empty());
        std::ignore = world->take_fault();
        EXPECT_CONTAINS(refusal(world->set({33, 1, 1}, Cell::cube(brick))), "a slip");
        EXPECT_CONTAINS(refusal(world->set({33, 1, 1}, {})), "a slip");
        EXPECT_CONTAINS(refusal(world->fill(across, Cell::cube(brick))), "a slip");
        EXPECT_CONTAINS(refusal(world->paste(bricks, across.min)), "a slip");
        EXPECT_CONTAINS(refusal(smooth(*world, {{31, 1, 1}, {31, 1, 1}}, Smoothing::carve)), "a slip");
        EXPECT_CONTAINS(refusal(world->copy(across)), "a slip");
    }
    EXPECT_FALSE(saves->has_unsaved_edits());
    must(saves->save());
    must(world->apply(edit::SetGenerator{std::make_shared<Quarry>(false)}));
    must(saves->open(file));
    across.each([&](const IVec3& at) { EXPECT_EQ(world->get(at), Cell::cube(stone)); });
}

/// While one exists, files that SQLite opens call `on_write` before each write and flush.
class WatchedDisk {
public:
    static inline std::function<void()> on_write;

    WatchedDisk() { plain_open = std::exchange(vfs_->xOpen, &open); }
    ~WatchedDisk() { vfs_->xOpen = plain_open; }

private:
    /// The log's methods differ from the database's.
    struct Methods : sqlite3_io_methods {
        const sqlite3_io_methods* plain;
    };
    static const sqlite3_io_methods& before_writing(const sqlite3_file* file) {
        if (on_write) on_write();
        return *static_cast<const Methods*>(file->pMethods)->plain;
    }
    static int open(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* given) {
        static std::map<const sqlite3_io_methods*, Methods> watched;
        const int status = plain_open(vfs, name, file, flags, given);
        if (status != SQLITE_OK) return status;
        Methods methods{*file->pMethods, file->pMethods};
        methods.xWrite = [](sqlite3_file* to, const void* bytes, int count, sqlite3_int64 at) {
            return before_writing(to).xWrite(to, bytes, count, at);
        };
        methods.xSync = [](sqlite3_file* to, int how) { return before_writing(to).xSync(to, how); };
        file->pMethods = &watched.try_emplace(file->pMethods, methods).first->second;
        return status;
    }

    static inline decltype(sqlite3_vfs::xOpen) plain_open = nullptr;
    sqlite3_vfs* vfs_ = sqlite3_vfs_find("unix-excl");
};

TEST_F(Saving, TheWorldLoadsAndChangesWhileEachWriteOfASaveIsBlocked) {
    constexpr int chunks = 100;
    must(saves->open(file));
    must(world->fill({{0, 0, 0}, {chunks * chunk_size - 1, 0, 0}}, Cell::cube(stone)));
    must(saves->save());
    const WatchedDisk disk;
    reopen();
    must(world->set({0, 0, 0}, Cell::cube(brick)));

    std::counting_semaphore<> blocked(0), released(0);
    std::atomic<bool> stalled = false;
    WatchedDisk::on_write = [&] {
        blocked.release();
        // The limit only turns a deadlock into a failure.
        if (!stalled && !released.try_acquire_for(std::chrono::seconds(30))) stalled = true;
    };
    must(saves->save_in_background());
    int writes = 0;
    while (saves->has_unsaved_edits() && writes < chunks - 1) {
        if (!blocked.try_acquire_for(std::chrono::milliseconds(1))) continue;
        const IVec3 not_loaded(++writes * chunk_size, 0, 0);
        EXPECT_EQ(world->get(not_loaded), Cell::cube(stone));
        must(world->set_data(not_loaded, Value::Table()));
        must(saves->save_in_background());
        released.release();
    }
    WatchedDisk::on_write = nullptr;
    EXPECT_FALSE(stalled);
    EXPECT_GE(writes, 4);
    reopen();
    EXPECT_EQ(world->get({0, 0, 0}), Cell::cube(brick));
}

Cell mark_of(int save) {
    return {stone, brick, save % rotation_count};
}

/// Saves again and again, and tells the pipe each number once that save has returned.
[[noreturn]] void save_until_killed(World& world, const Path& file, int pipe) {
    WorldFile saves(world);
    if (!saves.open(file)) _exit(1);
    for (int save = std::stoi(must(world.records().bytes({"test", "count"})).value_or("0")) + 1;; ++save) {
        world.records().set_bytes({"test", "count"}, std::to_string(save));
        if (!world.fill({{0, 0, 0}, {255, 0, 63}}, mark_of(save)) || !saves.save() ||
            write(pipe, &save, sizeof save) < 0)
            _exit(1);
    }
}

TEST_F(Saving, AKillAtAnyMomentLeavesOneWholeSaveNoOlderThanTheLast) {
    for (int round = 0; round < 200; ++round) {
        use(make_world(jobs));
        std::array<int, 2> ends{};
        ASSERT_EQ(pipe(ends.data()), 0);
        const pid_t child = fork();
        ASSERT_GE(child, 0);
        if (child == 0) save_until_killed(*world, file, ends[1]);
        close(ends[1]);
        int returned = 0;
        const bool started = read(ends[0], &returned, sizeof returned) > 0;
        if (round == 0) EXPECT_CONTAINS(refusal(saves->open(file)), "another program");
        usleep(pick(0, 5000));
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        while (read(ends[0], &returned, sizeof returned) > 0) {
        }
        close(ends[0]);
        ASSERT_TRUE(started);

        must(saves->open(file));
        const int count = std::stoi(must(world->records().bytes({"test", "count"})).value());
        ASSERT_GE(count, returned);
        CellBox{IVec3(0), {7, 0, 1}}.each(
            [&](const IVec3& chunk) { ASSERT_EQ(world->get(chunk * chunk_size), mark_of(count)); });
    }
}

}  // namespace
}  // namespace chamfer::test
