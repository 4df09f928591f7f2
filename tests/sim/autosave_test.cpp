// One ore is mined in each of these games. However a run ends, the next finds it in the ground or in the pocket.
#include "sim/session.hpp"
#include "support/folders.hpp"

namespace chamfer::test {
namespace {

constexpr std::string_view mine = R"(
    world.material { name = "ore" }
    local is_new = not world.open("slot")
    pocket = save.read("pocket") or 0
    function keep() save.write("pocket", pocket) end
    function dig() world.set(0, 0, 0, nil) end
    if is_new then
        world.set(0, 0, 0, "ore")
        world.save()
        keep()
    end
    function at(plan)
        function game.update() if plan[game.frame] then plan[game.frame]() end end
    end
)";

class Autosaves : public testing::Test {
protected:
    Result<> play(const std::string& code, int steps) {
        printed.clear();
        folder.write("main.lua", code);
        const sim::SessionOptions options{.save_folder = folder / "saves",
                                          .print = [this](std::string_view text) { printed += text; }};
        const auto session = must(sim::Session::open(jobs, must(sim::Project::open(folder.path())), options));
        Result<> outcome = session->load({32, 32});
        for (int i = 0; outcome && i < steps; ++i) outcome = session->step();
        return session->finish(outcome);
    }

    /// Where the ore is after a run that has to fail.
    std::string ore_after(std::string_view code, int steps = 5) {
        EXPECT_TRUE(refusal(play(fmt::format("{}{}", mine, code), steps)).contains("slip"));
        must(play(fmt::format("{} io.write(world.get(0, 0, 0) and 'ground' or '', ('pocket'):rep(pocket))", mine), 0));
        return printed;
    }

    Scratch folder;
    std::string printed;
    Jobs jobs;
};

}  // namespace

TEST_F(Autosaves, AnErrorBetweenDiggingAndPocketingLeavesBothSavesAsTheyWere) {
    EXPECT_EQ(ore_after("game.close = keep at { [2] = function() dig() error('slip') end }"), "ground");
}

TEST_F(Autosaves, AnErrorAfterTheWorldWasSavedAloneLetsTheGameClose) {
    EXPECT_EQ(ore_after(R"(game.close = keep
        at { function() dig() pocket = 1 world.save() end, function() error('slip') end })"),
              "pocket");
}

TEST_F(Autosaves, SoDoesOneAfterThePeriodicSave) {
    EXPECT_EQ(ore_after(R"(game.close = keep
        at { function() dig() pocket = 1 end, [1802] = function() error('slip') end })",
                        1802),
              "pocket");
}

TEST_F(Autosaves, TheWorldFollowsASaveThatTheGameWrites) {
    EXPECT_EQ(ore_after("at { function() dig() pocket = 1 keep() end, [3] = function() error('slip') end }"), "pocket");
}

TEST_F(Autosaves, AlsoInTheStepThatFails) {
    EXPECT_EQ(ore_after("at { function() dig() pocket = 1 keep() error('slip') end }"), "pocket");
}

TEST_F(Autosaves, SavingOptionsDoesNotPartTheWorldFromThePocket) {
    EXPECT_EQ(ore_after(R"(game.close = keep
        at { function() dig() pocket = 1 save.write("options", {}) end, [3] = function() error('slip') end })"),
              "pocket");
}

TEST_F(Autosaves, ACloseThatFailsSavesNeither) {
    EXPECT_EQ(ore_after("function game.close() error('slip') end at { function() dig() pocket = 1 end }"), "ground");
}

TEST_F(Autosaves, ALoadThatFailsNeverCloses) {
    EXPECT_EQ(ore_after("function game.close() save.write('pocket', 7) end function game.load() error('slip') end"),
              "ground");
}

TEST_F(Autosaves, AGameWithNoSavesOfItsOwnKeepsItsEditsAfterAnError) {
    const std::string start = "world.material { name = 'ore' } world.open('slot') ";
    EXPECT_FALSE(play(start + "function game.update() world.set(1, 2, 3, 'ore') error('slip') end", 1));
    must(play(start + "io.write(world.get(1, 2, 3).a)", 0));
    EXPECT_EQ(printed, "ore");
}

}  // namespace chamfer::test
