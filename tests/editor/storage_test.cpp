#include <sys/resource.h>

#include <csignal>

#include "editor/editing.hpp"
#include "editor/model/blocks.hpp"

namespace chamfer::test {
namespace {

using namespace editor;
using Storage = Editing;

std::string many_entities(int count) {
    std::vector<std::string> entities;
    for (int id = 1; id <= count; ++id)
        entities.push_back(
            fmt::format(R"({{"id": {0}, "name": "the thing with the number {0}", "prefab": "crate.prefab.json",
            "transform": {{"position": [0.1, 1e-7, {0}], "rotation": [12.5, {0}, -0.3]}},
            "mesh": {{"roughness": 0.1, "uv_offset": [16777216, 1e-7]}}}})",
                        id));
    return fmt::to_string(fmt::join(entities, ","));
}

constexpr const char* crate = R"({"version": 1, "entities": [{"id": 1, "mesh": {"shape": "sphere"}}]})";

/// While it lives, writes fail past this size, as on a full disk.
class FileSizeLimit {
public:
    FileSizeLimit(std::size_t bytes, void (*on_signal)(int)) : old_handler_(std::signal(SIGXFSZ, on_signal)) {
        getrlimit(RLIMIT_FSIZE, &old_);
        const rlimit limit{bytes, old_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &old_);
        std::signal(SIGXFSZ, old_handler_);
    }

private:
    void (*old_handler_)(int);
    rlimit old_{};
};

TEST_F(Storage, ASaveThatFailsKeepsTheOldFileAndTheUnsavedMark) {
    write_json("crate.prefab.json", crate);
    write_entities(many_entities(3400));
    const std::string first = bytes();
    ASSERT_GT(first.size(), 1'000'000);
    open();
    set(7, "mesh", {"roughness"}, 0.5);
    for (const std::size_t room : {0UZ, 4096UZ, first.size() - 1}) {
        const Result<> saved = [&] {
            const FileSizeLimit limit(room, SIG_IGN);
            return workspace->save();
        }();
        EXPECT_CONTAINS(refusal(saved), "main.scene.json: cannot be written");
        EXPECT_EQ(workspace->faults(), std::vector{refusal(saved)});
        EXPECT_TRUE(workspace->documents.is_modified());
        EXPECT_TRUE(bytes() == first);
    }
    must(workspace->save());
    EXPECT_FALSE(workspace->documents.is_modified());
    EXPECT_TRUE(workspace->faults().empty());
    EXPECT_EQ(bytes().size(), first.size());
    EXPECT_CONTAINS(bytes(), R"("roughness": 0.5)");
}

TEST_F(Storage, DyingInTheMiddleOfASaveLeavesTheOldFileWhole) {
    write_entities(many_entities(100));
    const std::string first = bytes();
    Documents documents = must(Documents::open(folder.path(), scene_name));
    documents.set(scene_name, {"entities", 0UZ, "name"}, "other");
    const auto die_while_saving = [&] {
        const FileSizeLimit limit(first.size() / 2, [](int) { std::raise(SIGKILL); });
        std::ignore = documents.save();
    };
    EXPECT_EXIT(die_while_saving(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_TRUE(bytes() == first);
}

TEST_F(Storage, SavingIsStableAndOneNumberChangesOneLine) {
    write_json("crate.prefab.json", crate);
    write_entities(many_entities(200));
    const std::string first = bytes();
    for (int round = 0; round < 10; ++round) {
        open();
        // A file that has not changed is left alone, so each round makes the editor write it.
        std::filesystem::remove(folder / scene_name);
        must(workspace->save());
        ASSERT_TRUE(bytes() == first);
    }
    set(120, "transform", {"position", 2UZ}, 0.25);
    must(workspace->save());
    std::string expected = first;
    const std::string_view old_line = "[0.1, 1e-07, 120]";
    expected.replace(expected.find(old_line), old_line.size(), "[0.1, 1e-07, 0.25]");
    EXPECT_TRUE(bytes() == expected);
    EXPECT_CONTAINS(first, "16777216");
}

TEST_F(Storage, ABrokenScriptCostsNoData) {
    const std::string good =
        "local M = { fields = { speed = 1, home = vec3(0, 0, 0) } }\n"
        "function M:update() game.state.runs = (game.state.runs or 0) + 1 end\nreturn M\n";
    folder.write("mover.lua", good);
    std::vector<std::string> entities;
    for (int id = 1; id <= 50; ++id)
        entities.push_back(fmt::format(
            R"({{"id": {0}, "name": "m{0}", "script": {{"source": "mover.lua", "fields": {{"speed": {0}.1, "home": [{0}, 2, 3]}}}}}})",
            id));
    write_entities(fmt::to_string(fmt::join(entities, ",")));
    must(open().play());

    folder.write("mover.lua", "local M = {}\nfunction M:update( end\n");
    workspace->reload_changed();
    ASSERT_EQ(workspace->faults().size(), 1);
    EXPECT_CONTAINS(workspace->faults()[0], "mover.lua:2");
    step(1);
    EXPECT_EQ(lua("game.state.runs"), "50");
    workspace->stop(true);
    set(1, "transform", {"position", 0UZ}, 4);
    must(workspace->save());

    EXPECT_CONTAINS(open().faults().at(0), "mover.lua:2");
    EXPECT_EQ(position(1).x, 4);
    EXPECT_EQ(component_of(*workspace, {9}, "script")["fields"]["speed"], Value(9.1));
    set(2, "transform", {"position", 0UZ}, 5);
    must(workspace->save());

    folder.write("mover.lua", good);
    workspace->reload_changed();
    EXPECT_TRUE(workspace->faults().empty());
    for (int id = 1; id <= 50; ++id) {
        const std::string script = fmt::format("scene.find('m{}').script", id);
        EXPECT_EQ(lua(fmt::format("{0}.speed == {1}.1 and {0}.home == vec3({1}, 2, 3)", script, id)), "true");
    }
}

TEST_F(Storage, AGameThatDoesNotLoadStillOpensEditsAndSaves) {
    folder.write("main.lua", "function game.load(");
    write_entities(R"({"id": 1, "mesh": {"texture": "gone.png"}, "light": {"range": 3}})");
    EXPECT_CONTAINS(open().faults().at(0), "main.lua:1");
    EXPECT_CONTAINS(refusal(workspace->play()), "main.lua:1");
    set(1, "light", {"range"}, 9);
    must(place_block(*workspace, {1, 2, 3}, voxel::Half::a, {"stone"}));
    must(workspace->save());
    EXPECT_CONTAINS(bytes(), "gone.png");
    EXPECT_CONTAINS(bytes(), "1 2 3: 0");

    folder.write("main.lua", "function game.load() end");
    workspace->reload_changed();
    EXPECT_CONTAINS(workspace->faults().at(0), "gone.png");
    revert_field(*workspace, {1}, "mesh", {"texture"});
    workspace->finish_gesture();
    EXPECT_TRUE(workspace->faults().empty());
    EXPECT_EQ(lua("scene.all('light')[1].light.range, world.get(1, 2, 3).a"), "9.0\tstone");
}

TEST_F(Storage, TheFirstSaveGivesAGameItsScene) {
    folder.write("game.json", R"({"title": "Mine"})");
    create_entity(open(), Value::Table{{"name", "first"}});
    must(workspace->save());
    EXPECT_EQ(bytes("game.json"), R"({"title": "Mine", "scene": "main.scene.json"})");
    EXPECT_TRUE(open().scene().named("first"));
}

TEST_F(Storage, UnsavedWorkIsRecoveredAfterACrash) {
    write_entities(R"({"id": 1})");
    const std::string first = bytes();
    open();
    set(1, "transform", {"position", 1UZ}, 7);
    must(place_block(*workspace, {0, 0, 0}, voxel::Half::a, {"wood"}));
    workspace->finish_gesture();
    must(workspace->recovery.keep(workspace->documents));

    ASSERT_TRUE(open().recovery.is_waiting());
    EXPECT_EQ(bytes(), first);
    must(workspace->recovery.restore(workspace->documents));
    workspace->finish_gesture();
    EXPECT_EQ(position(1).y, 7);
    EXPECT_EQ(lua("world.get(0, 0, 0).a"), "wood");
    workspace->undo();
    EXPECT_EQ(lua("world.get(0, 0, 0)"), "nil");
    workspace->redo();
    must(workspace->save());
    EXPECT_FALSE(open().recovery.is_waiting());
    EXPECT_EQ(position(1).y, 7);
}

TEST_F(Storage, ReadsARecoveryFileOfTheFirstVersionAndLeavesALaterOneAlone) {
    const Path copy = open().recovery.file();
    must(write_file(copy, R"({"version": 2, "files": {}})"));
    open();
    EXPECT_CONTAINS(refusal(workspace->recovery.restore(workspace->documents)), "version 2");
    create_entity(*workspace, Value::Table{{"name", "new"}});
    workspace->finish_gesture();
    must(workspace->recovery.keep(workspace->documents));
    EXPECT_EQ(must(read_text(copy)), R"({"version": 2, "files": {}})");

    must(write_file(copy, must(read_text(source_path("tests/formats/recovery-1.json")))));
    open();
    must(workspace->recovery.restore(workspace->documents));
    workspace->finish_gesture();
    EXPECT_TRUE(workspace->scene().named("found again"));
}

TEST_F(Storage, RefusesASceneOfALaterVersion) {
    folder.write(scene_name, R"({"version": 3, "entities": []})");
    EXPECT_CONTAINS(refusal(Workspace::open(jobs, folder.path(), {})), "version 3");
}

TEST_F(Storage, OpensAHandWrittenSceneAndLeavesItAloneUntilItChanges) {
    const std::string written =
        "\xEF\xBB\xBF// Mine\r\n{\"entities\": [{\"name\": \"木\"}, {\"id\": 1, \"name\": \"b\", \"mine\": [1]}]}\r\n";
    folder.write(scene_name, written);
    must(open().save());
    EXPECT_EQ(must(read_bytes(folder / scene_name)).size(), written.size());
    set(workspace->scene().named("木").value, "transform", {"position", 0UZ}, 2);
    must(workspace->save());
    EXPECT_EQ(position(open().scene().named("木").value).x, 2);
    EXPECT_CONTAINS(bytes(), R"("mine": [1])");
}

TEST_F(Storage, ASceneSavedByAnotherProgramIsTakenInAndCanBeUndone) {
    write_entities(R"({"id": 1})");
    open();
    set(1, "transform", {"position", 0UZ}, 3);
    write_entities(R"({"id": 1, "transform": {"position": [8, 0, 0]}})");
    workspace->reload_changed();
    EXPECT_EQ(position(1).x, 8);
    workspace->undo();
    EXPECT_EQ(position(1).x, 3);
    EXPECT_TRUE(workspace->documents.is_modified());

    folder.write(scene_name, "{ broken");
    workspace->reload_changed();
    EXPECT_CONTAINS(workspace->faults().at(0), "main.scene.json:1");
    EXPECT_EQ(position(1).x, 3);
}

}  // namespace
}  // namespace chamfer::test
