#include <random>
#include <thread>

#include "editor/editing.hpp"
#include "editor/model/arithmetic.hpp"
#include "editor/model/game_files.hpp"
#include "editor/model/json_text.hpp"
#include "editor/model/materials.hpp"
#include "editor/model/text_editor.hpp"

namespace chamfer::test {
namespace {

using namespace editor;

class GameFiles : public Editing {};

TEST(TypedSums, FollowTheUsualRules) {
    for (const auto& [text, value] : {std::pair("1+1", 2.0),
                                      {" 2 * (3 + 0,5) ", 7},
                                      {"-2^2", -4},
                                      {"2^-1", 0.5},
                                      {"8/2/2", 2},
                                      {"1-2-3", -4},
                                      {"0.1+0.2", 0.3},
                                      {"1e3", 1000},
                                      {".5", 0.5}})
        EXPECT_EQ(must(work_out(text)), value) << text;
    for (const char* text : {"", "1+", "1 2", "(1", "1/0", "abc", "3m", "nan", "x^0", "()^0"})
        EXPECT_FALSE(work_out(text)) << text;
}

TEST_F(GameFiles, SavingChangesOnlyTheTextThatHasTo) {
    folder.write(scene_name,
                 "// The first level.\r\n"
                 "{ \"version\": 1,\r\n"
                 "  \"entities\": [\r\n"
                 "    // It falls.\r\n"
                 "    { \"id\": 1, \"name\": \"rock\" }, // Heavy.\r\n"
                 "    /* The way out. */\r\n"
                 "    { \"id\": 2, \"transform\": { \"position\": [1.50, /* up */ 0, 0] } } // \"Last\", ]\r\n"
                 "  ] }\r\n");
    const std::string first = bytes();
    open().selection = {{1}};
    delete_selected(*workspace);
    set(2, "transform", {"position", 1UZ}, 4);
    create_entity(*workspace, Value::Table{{"name", "key"}});
    must(workspace->save());
    EXPECT_EQ(bytes(),
              "// The first level.\r\n"
              "{ \"version\": 1,\r\n"
              "  \"entities\": [\r\n"
              "    /* The way out. */\r\n"
              "    { \"id\": 2, \"transform\": { \"position\": [1.50, /* up */ 4, 0] } }, // \"Last\", ]\r\n"
              "    { \"id\": 3, \"name\": \"key\" }\r\n"
              "  ] }\r\n");
    while (workspace->can_undo()) workspace->undo();
    must(workspace->save());
    EXPECT_EQ(bytes(), first);
}

TEST(RewrittenJson, HoldsTheDataAndTheCommentsWhereverTheyStand) {
    const std::string tokens[] = {"{",     "\"a\"", ":", "[", "1", ",",     "\"/*x\\\"\"", "]",    ",",
                                  "\"b\"", ":",     "{", "}", ",", "\"c\"", ":",           "null", "}"};
    const std::string gaps[] = {"", " ", "\n", "/*#*/", " //#\n", "\r\n\t// #\r\n  "};
    std::mt19937 random(5);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        for (const std::string& token : tokens) text += gaps[random() % std::size(gaps)] + token;
        text += gaps[random() % std::size(gaps)];
        Value wanted = must(parse_json(text));
        ASSERT_EQ(rewritten_json(text, wanted), text);
        wanted.entry("a").get<Value::List>()->emplace_back(Value::List{1, 2});
        wanted.entry("b").entry("new") = true;
        wanted.entry(round % 2 == 0 ? "c" : "d") = "text";
        const std::string fresh = rewritten_json(text, wanted);
        ASSERT_EQ(must(parse_json(fresh)), wanted) << text;
        ASSERT_EQ(std::ranges::count(fresh, '#'), std::ranges::count(text, '#')) << text;
    }
}

TEST_F(GameFiles, TwoTabsChangesToASharedFileAreBothKept) {
    const auto other =
        must(Workspace::open(jobs, folder.path(), {.scene_file = "b.scene.json", .recovery_store = home.path()}));
    must(add_material(other->documents, {.name = "moss"}));
    must(add_material(open().documents, {.name = "clay"}));
    workspace->finish_gesture();
    must(other->save());
    workspace->reload_changed();
    must(workspace->save());
    for (const char* name : {"stone", "wood", "moss", "clay"}) EXPECT_CONTAINS(bytes("materials.json"), name);
}

TEST_F(GameFiles, TwoTabsThatAddToOnePrefabKeepBothEntities) {
    write_json("a.prefab.json", R"({"version": 1, "entities": [{"id": 1, "name": "root"}]})");
    write_entities(R"({"id": 1, "prefab": "a.prefab.json"})");
    WorkspaceOptions options{.recovery_store = home.path()};
    workspace = must(Workspace::open(jobs, folder.path(), options));
    options.scene_file = "a.prefab.json";
    const auto other = must(Workspace::open(jobs, folder.path(), options));
    workspace->opened_prefab = {1};
    create_entity(*workspace, Value::Table{{"name", "left"}}, {1});
    workspace->finish_gesture();
    create_entity(*other, Value::Table{{"name", "right"}}, {1});
    must(other->save());
    workspace->reload_changed();
    EXPECT_EQ(lua("scene.find('left') ~= nil, scene.find('right') ~= nil"), "true\ttrue");
}

TEST_F(GameFiles, SavingKeepsACopyOfAHandEditThatDoesNotParse) {
    write_entities(R"({"id": 1})");
    open();
    set(1, "transform", {"position", 0UZ}, 77);
    folder.write(scene_name, R"({"entities": [{"id": 1} {"name": "an hour's work"}]})");
    workspace->reload_changed();
    must(workspace->save());
    EXPECT_CONTAINS(bytes(), "77");
    EXPECT_CONTAINS(bytes("main.scene.json.1.bak"), "an hour's work");
}

TEST_F(GameFiles, AMapsPropertiesNameFilesFromTheGamesFolder) {
    folder.write("a.tmj", R"({"image": "a.png", "properties": [{"name": "script.source", "value": "l.lua"}]})");
    for (const char* file : {"a.png", "l.lua", "server/secret.lua"}) folder.write(file, "");
    must(move_file(folder.path(), {"a.tmj", "maps/a.tmj"}));
    must(move_file(folder.path(), {"l.lua", "code/m.lua"}));
    EXPECT_EQ(bytes("maps/a.tmj"),
              R"({"image": "../a.png", "properties": [{"name": "script.source", "value": "code/m.lua"}]})");
    EXPECT_CONTAINS(refusal(move_file(folder.path(), {"server", "rules"})), "by its name");
}

TEST_F(GameFiles, SaveAsLeavesTheOldFileAndKeepsTheHistory) {
    write_entities(R"({"id": 1})");
    const std::string first = bytes();
    open();
    set(1, "transform", {"position", 0UZ}, 77);
    EXPECT_CONTAINS(refusal(workspace->save_as("game.json")), "exists already");
    must(workspace->save_as("levels/two.scene.json"));
    EXPECT_EQ(bytes(), first);
    EXPECT_CONTAINS(bytes("levels/two.scene.json"), "77");
    EXPECT_FALSE(workspace->documents.is_modified());
    workspace->undo();
    EXPECT_EQ(position(1).x, 0);
    must(workspace->save_as("levels/three.scene.json"));
    EXPECT_EQ(bytes("levels/three.scene.json"), first);
}

TEST_F(GameFiles, AGameThatCannotRunYetOpens) {
    for (const char* file : {"main.lua", "game.json", scene_name, "materials.json"}) {
        folder.write(file, " \n");
        create_entity(open(), Value::Table{{"name", "first"}});
        must(workspace->save());
        EXPECT_CONTAINS(bytes(), "first") << file;
    }
    folder.write("game.json", R"({"scene": "main.scene.json", "size": "large"})");
    EXPECT_TRUE(open().scene().named("first"));

    const Scratch empty;
    EXPECT_EQ(must(Workspace::open(jobs, empty.path(), {.recovery_store = home.path()}))->faults(),
              std::vector<std::string>());
    EXPECT_TRUE(sim::Project::open(empty.path()));
}

TEST_F(GameFiles, NewFilesWorkAsTheyAre) {
    must(create_file(folder.path(), FileKind::script, "a.lua"));
    must(create_file(folder.path(), FileKind::shader, "fx/a.frag"));
    must(create_file(folder.path(), FileKind::prefab, "a.prefab.json"));
    for (const char* name : {"a.lua", "../out.lua", "/out.lua", ".lua", "a\"b.lua", "fx"})
        EXPECT_FALSE(create_file(folder.path(), FileKind::script, name)) << name;
    write_json("game.json", R"({"scene": "main.scene.json", "post": [{"shader": "fx/a.frag"}]})");
    write_entities(R"({"id": 1, "prefab": "a.prefab.json", "script": {"source": "a.lua"}})");
    must(open().play());
    step(60);
    EXPECT_EQ(workspace->faults(), std::vector<std::string>());
    EXPECT_NEAR(workspace->scene().world_matrix({1})[2].x, 1, 1e-3);
}

TEST_F(GameFiles, AMoveMendsEachKindOfReferenceAndNothingElse) {
    // Each file before and after the folder `sound` has become `my things/é`.
    const std::tuple<const char*, const char*, const char*> files[] = {
        {"main.lua",
         "-- it's\nf('sound/a.png', \"sound\\\\a.png\", 'sound/' .. n, 'sound', 'resound/a.png') require 'sound.mix'",
         "-- it's\nf('my things/é/a.png', \"my things/é/a.png\", 'my things/é/' .. n, 'sound', 'resound/a.png') "
         "require 'my things.é.mix'"},
        {"b.scene.json", "\xEF\xBB\xBF{\"sound\": \"./sound\\/a.png\"} // Kept.\r\n",
         "\xEF\xBB\xBF{\"sound\": \"my things/é/a.png\"} // Kept.\r\n"},
        {"maps/a.TMX", R"(<image source="../sound/a.png"/>)", R"(<image source="../my things/é/a.png"/>)"},
        {"maps/a.json", R"({"tilewidth": 8, "image": "../sound/a.png"})",
         R"({"tilewidth": 8, "image": "../my things/é/a.png"})"},
        {"a.gltf", R"({"uri": "sound/%61.png"})", R"({"uri": "my%20things/é/a.png"})"},
        {"a.mtl", "map_Kd -s 1 1 1 sound/a.png\r\n", "map_Kd -s 1 1 1 my things/é/a.png\r\n"}};
    for (const auto& [file, before, after] : files) folder.write(file, before);
    for (const char* file : {"sound/a.png", "sound/mix.lua", "top.png"}) folder.write(file, "");
    folder.write("sound/a.tsx", R"(<a source="a.png"/><a source="../top.png"/>)");

    EXPECT_EQ(must(move_file(folder.path(), {"sound", "my things/é"})).size(), std::size(files) + 1);
    for (const auto& [file, before, after] : files) {
        const Bytes found = must(read_bytes(folder / file));
        EXPECT_EQ(std::string(found.begin(), found.end()), after);
    }
    EXPECT_EQ(bytes("my things/é/a.tsx"), R"(<a source="a.png"/><a source="../../top.png"/>)");
    for (const Move& move :
         {Move{"main.lua", "b.lua"}, {"top.png", "a.mtl"}, {"maps", "maps/in"}, {"top.png", "../top.png"}})
        EXPECT_FALSE(move_file(folder.path(), move)) << move.to;
}

TEST_F(GameFiles, AFaultsLineOpensInTheUsersEditorWithNoShellBetween) {
    const std::string name = "my $(lib) {line}.lua";
    folder.write(name, "\n\nerror('oh')");
    folder.write("main.lua", "require 'my $(lib) {line}'");
    const std::vector<std::string> files{"main.lua", "e}.lua", name};
    const std::optional<FileLine> place = file_line_in(open().faults().at(0), files);
    ASSERT_EQ(place, (FileLine{name, 3}));

    must(open_in_text_editor(fmt::format("cp {{file}} '{}/at {{line}}'", home.path().string()), folder / name,
                             place->line));
    for (int i = 0; i < 3000 && !is_file(home / "at 3"); ++i)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_TRUE(is_file(home / "at 3"));
    EXPECT_EQ(text_editor_words("/opt/code -n", "/a b.lua", 7),
              (std::vector<std::string>{"/opt/code", "-n", "--goto", "/a b.lua:7"}));
    EXPECT_CONTAINS(refusal(open_in_text_editor("no-such-editor", name, 1)), "cannot be started");
}

TEST_F(GameFiles, TwoPlayersShareOneServerAndTakeTheInputInTurn) {
    write_json("game.json", R"({"scene": "main.scene.json", "server": "server.lua"})");
    write_entities(R"({"id": 1, "name": "flag", "mesh": {}})");
    folder.write("server.lua", "net.on('hop', function(_, player) print(player.name .. ' of ' .. #net.players()) end)");
    folder.write("main.lua", "function game.update() if input.pressed('jump') then net.send('hop', true) end end");
    must(open().play({320, 180}, true));
    for (const bool is_guest : {true, false}) {
        workspace->stage().watches_guest = is_guest;
        input::Snapshot jump{.screen = {320, 180}};
        jump.set("space", 1);
        workspace->step(jump);
        set(1, "transform", {"position", 0UZ}, is_guest ? 3 : 4);
        step(30);
        EXPECT_EQ(position(1).x, is_guest ? 3 : 4);
    }
    EXPECT_EQ(printed, "player2 of 2\nplayer of 2\n");
    EXPECT_EQ(workspace->faults(), std::vector<std::string>());
}

}  // namespace
}  // namespace chamfer::test
