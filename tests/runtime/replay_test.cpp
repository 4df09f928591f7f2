#include <random>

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

TEST(Replay, OfTheFirstVersionStillPlays) {
    LuaGame game;
    game.options.replay = source_path("tests/formats/counter-1.replay");
    must(play_out(game, counter));
    EXPECT_EQ(game.text("game.frame, game.state.runs"), "100\t7");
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
             {head + R"("version": 2})", "later Chamfer"},
             {head + R"("steps": [{"check": 1}, {"check": 1, "held": 5}]})", "step 1, held"},
             {head + crowd, "more than 512 controls"},
             {head + R"("saves": {"x": "001"}, "steps": [{"check": 1}]})", "a saved file in it is damaged"},
             {head + R"("saves": {"../x": "00"}, "steps": [{"check": 1}]})", "is not a file inside"}}) {
        game.options.replay = game.folder.write("bad.replay", text);
        const std::string message = refusal(game.load("x = 1"));
        EXPECT_CONTAINS(message, "bad.replay");
        EXPECT_CONTAINS(message, cause);
    }
}

}  // namespace chamfer::test
