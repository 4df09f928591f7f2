#include <random>
#include <regex>

#include "core/log.hpp"
#include "reflect/json.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

constexpr std::string_view counter = R"(local s = game.state
    function game.load() s.runs = (save.read("runs") or 0) + 1; save.write("runs", s.runs); s.x = math.random(1000) end
    function game.update()
        s.x = s.x + input.axis("move_x") + input.motion() + (input.pressed("jump") and math.random(100) or 0)
    end )";

void record(LuaGame& game) {
    game.options.seed = 42;
    game.folder.write("saves/runs.save.json", R"({"version": 1, "data": 6})");
    game.options.record = game.folder / "run.replay";
    must(game.load(counter));
    std::mt19937 random(3);
    for (int i = 0; i < 100; ++i) {
        input::Snapshot input = game.game().input.snapshot().carried_over();
        input.set(std::array{"a", "space", "pad1_stick_right"}[random() % 3], static_cast<float>(random() % 4) / 3);
        input.motion.x = static_cast<float>(random() % 5) / 7;
        must(game.session->step(input));
    }
    must(game.session->finish({}));
    game.options.replay = std::exchange(game.options.record, {});
    game.options.seed = 1;
}

Result<> play_out(LuaGame& game, std::string_view code) {
    TRY(game.load(code));
    while (!game.session->is_over()) TRY(game.step());
    return {};
}

}  // namespace

TEST(Replay, BringsItsOwnSeedAndSavesAndLeavesThePlayersAlone) {
    LuaGame game;
    record(game);
    const std::string recorded = game.text("game.frame, game.state.x, game.state.runs");
    const Path saved = game.folder.write("saves/runs.save.json", R"({"version": 1, "data": 99})");
    must(play_out(game, counter));
    EXPECT_EQ(game.text("game.frame, game.state.x, game.state.runs"), recorded);
    EXPECT_CONTAINS(must(read_text(saved)), "99");
}

TEST(Replay, ReportsTheFirstStepThatDiffers) {
    LuaGame game;
    record(game);
    for (const char* change : {"s.x = s.x + 1e-9", "scene.spawn {}", "print('!')"})
        EXPECT_CONTAINS(
            refusal(play_out(
                game, fmt::format("{} function game.draw() if game.frame == 37 then {} end end", counter, change))),
            "run.replay: the run departs from the replay at step 37");
}

TEST(Replay, OfEachVersionStillPlays) {
    for (const char* file : {"tests/formats/counter-1.replay", "tests/formats/counter-2.replay"}) {
        LuaGame game;
        game.options.replay = source_path(file);
        must(play_out(game, counter));
        EXPECT_EQ(game.text("game.frame, game.state.runs"), "100\t7");
        EXPECT_FALSE(game.session->has_departed());
    }
}

TEST(Replay, OfAnotherReleaseWarnsOnceAndPlaysToItsEnd) {
    LuaGame game;
    std::vector<std::string> warnings;
    const log::Listener listener([&](log::Level, std::string_view text) { warnings.emplace_back(text); });
    const std::string changed =
        fmt::format("{} function game.draw() if game.frame >= 37 then print() end end", counter);
    game.options.replay = source_path("tests/formats/counter-1.replay");
    game.options.record = game.folder / "new.replay";
    must(play_out(game, changed));
    must(game.session->finish({}));
    EXPECT_EQ(game.number("game.frame"), 100);
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_CONTAINS(warnings[0], "departs from the replay at step 37; Chamfer 0.1.0 recorded it");

    game.options.replay = std::exchange(game.options.record, {});
    must(play_out(game, changed));
    EXPECT_CONTAINS(refusal(play_out(game, counter)), "departs from the replay at step 37");
}

TEST(Replay, HoldsEachStepBeforeItRunsAndPlaysWhereverItIsCut) {
    LuaGame game;
    std::string at_the_crash;
    game.options.record = game.folder / "run.replay";
    game.options.print = [&](std::string_view) { at_the_crash = must(read_text(game.folder / "run.replay")); };
    const std::string code = fmt::format("{} function game.draw() if input.down('a') then print() end end", counter);
    must(game.load(code));
    must(game.step(5));
    must(game.step_with("a"));
    game.options = {.print = [](std::string_view) {}};
    for (std::size_t cut = 0; cut < 60; cut += cut < 30 ? 1 : 7) {
        const std::string_view text = std::string_view(at_the_crash).substr(0, at_the_crash.size() - cut);
        game.options.replay = game.folder.write("cut.replay", text);
        must(play_out(game, code));
        const std::regex whole_step(R"("check":(\d+\}|$))");
        EXPECT_EQ(game.number("game.frame") + 1,
                  std::distance(std::cregex_iterator(text.begin(), text.end(), whole_step), {}));
        EXPECT_EQ(game.text("input.down('a')"), cut == 0 ? "true" : "false");
    }
}

TEST(Replay, CarriesSavesOfAnySizeAndBytesAndSurvivesBeingTidied) {
    LuaGame game;
    std::mt19937 random(5);
    std::map<std::string, std::string> files;
    for (const int size : {0, 1, 32767, 32768, 32769, 65536, 200'001}) {
        std::string& bytes = files[fmt::format("セーブ \"{}/x.bin", size)];
        std::generate_n(std::back_inserter(bytes), size, [&] { return static_cast<char>(random()); });
    }
    for (const auto& [name, bytes] : files) game.folder.write("saves/" + name, bytes);
    record(game);
    Value whole = must(read_json(game.options.replay));
    std::ranges::sort(*whole.get<Value::Table>(), {}, &Value::Table::value_type::first);
    std::string tidied = "\xEF\xBB\xBF// A \"note\r\n";
    for (const char letter : to_json(whole)) tidied += letter == '\n' ? " /* ] */\r\n" : std::string(1, letter);
    for (const Path& replay : {Path(game.options.replay), game.folder.write("tidied.replay", tidied)}) {
        game.options.replay = replay;
        must(play_out(game, counter));
        EXPECT_EQ(game.number("game.frame"), 100);
        for (const auto& [name, bytes] : files)
            EXPECT_EQ(must(read_bytes(game.game().run.save_folder / name)), Bytes(bytes.begin(), bytes.end()));
    }
}

TEST(Replay, IsNotReplacedByARunThatNeverBegan) {
    LuaGame game;
    game.folder.write("main.lua", counter);
    game.options.record = game.folder.write("out/run.replay", "old");
    must(must(sim::Session::open(game.jobs, must(sim::Project::open(game.folder.path())), game.options))->finish({}));
    EXPECT_EQ(must(read_text(game.options.record)), "old");
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(game.folder / "out")), 1);
}

TEST(Replay, ACaughtErrorReadsTheSameWhereverTheGameAndItsSavesAre) {
    constexpr std::string_view code = R"(
        for _, attempt in ipairs {
            function() assets.image("art/none.png") end, function() save.read("bad") end,
            function() save.write("../x", 1) end, function() require "broken" end, function() assets.font("main.lua") end,
            function() draw.hud(function() assets.text("none.txt") end) end, function() world.open("bad") end,
        } do print(select(2, pcall(attempt))) end
        function game.update() draw.hud(function() save.read("bad") end) end)";
    std::set<std::string> outputs;
    const Path home = std::filesystem::current_path();
    for (const auto& [place, folder, saves] :
         {std::tuple("", "", ""), {"", "game", "save"}, {"game", ".", "../save/"}, {"", "./game/", "game/saves"}}) {
        LuaGame game;
        game.folder.write("game/main.lua", code);
        game.folder.write("game/broken.lua", "x = = 1");
        std::filesystem::current_path(game.folder / place);
        if (*saves != 0) game.options.save_folder = saves;
        for (const char* name : {"bad.save.json", "bad.world"})
            must(write_file(game.options.save_folder / name, "damaged"));
        const sim::Project project = must(sim::Project::open(*folder != 0 ? Path(folder) : game.folder / "game"));
        game.session = must(sim::Session::open(game.jobs, project, game.options));
        must(game.session->load({8, 8}));
        outputs.insert(game.printed);
        EXPECT_CONTAINS(refusal(game.step()), (game.options.save_folder / "bad.save.json").string());
        std::filesystem::current_path(home);
    }
    EXPECT_EQ(outputs.size(), 1) << fmt::format("{}", fmt::join(outputs, "\n"));
    EXPECT_CONTAINS(*outputs.begin(), "main.lua:3: art/none.png: there is no such file");
    EXPECT_CONTAINS(*outputs.begin(), "is not a file inside the save folder;");
}

TEST(Replay, ADamagedOrLaterOneIsRefusedByName) {
    LuaGame game;
    const std::string head = R"({"format": "chamfer replay", )";
    std::string crowd = R"("steps": [{"check": 1, "held": {)";
    for (int i = 0; i < 513; ++i) crowd += fmt::format(R"({}"{}": 1)", i > 0 ? "," : "", i);
    crowd += "}}]}";
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "it is empty"},
             {"{}", "this is not a replay"},
             {head + R"("steps": [{"che)", "not valid JSON"},
             {head + R"("version": 3})", "later Chamfer"},
             {head + R"("steps": [{"check": 1}, {"check": 1, "held": 5}]})", "step 1, held"},
             {head + crowd, "more than 512 controls"},
             {head + R"("steps": [{"check": 1, "composition": ")" + std::string(1025, 'a') + "\"}]}",
              "over 1024 bytes"},
             {head + R"("saves": {"x": "001"}, "steps": [{"check": 1}]})", "a saved file in it is damaged"},
             {head + R"("saves": {"../x": "00"}, "steps": [{"check": 1}]})", "is not a file inside"}}) {
        game.options.replay = game.folder.write("bad.replay", text);
        const std::string message = refusal(play_out(game, "x = 1"));
        EXPECT_CONTAINS(message, "bad.replay");
        EXPECT_CONTAINS(message, cause);
    }
}

}  // namespace chamfer::test
