#include "anim/rigs.hpp"
#include "reflect/json.hpp"

namespace chamfer::test {
namespace {

MachineFile locomotion() {
    return must(read_machine(bundled_path("data/locomotion.json"))).file;
}

std::shared_ptr<const Rig> rig_with(const std::vector<std::string>& names) {
    std::vector<Clip> clips;
    clips.reserve(names.size());
    for (const std::string& name : names) clips.push_back(slide(name, 0, 1, 0.5f));
    return std::make_shared<Rig>(chain(1), clips);
}

struct Runner {
    Runner(MachineFile file, const std::vector<std::string>& clips, const ClipNames& names = {})
        : mixer(rig_with(clips)), run(std::make_shared<BoundMachine>(std::move(file), mixer.rig(), names), mixer) {}

    Mixer mixer;
    MachineRun run;

    /// Gives the state after one step with these signals set.
    std::string step(const std::vector<std::string>& set) {
        Signals signals;
        for (const std::string& name : set) signals[name] = 1;
        run.step(signals, mixer);
        mixer.advance(step_seconds, signals);
        return run.machine().file.states[run.state()].name;
    }
    [[nodiscard]] std::string playing() const { return mixer.current()->motion().clips[0]->name; }
};

struct Case {
    std::string from;
    std::vector<std::string> signals;
    std::string to;
};

std::vector<Case> every_transition() {
    std::vector<Case> cases{{"idle", {"jumped"}, "jump_start_idle"},
                            {"idle", {"jumped", "moving"}, "jump_start_idle"},
                            {"idle", {"grounded", "moving"}, "walk_start"},
                            {"idle", {"grounded", "ended"}, "idle"},
                            {"walk_start", {"jumped", "moving"}, "jump_start_run"},
                            {"walk_start", {"grounded"}, "walk_stop"},
                            {"walk_start", {"grounded", "moving"}, "walk_start"},
                            {"walk_start", {"grounded", "moving", "ended"}, "walk_run"},
                            {"walk_run", {"jumped", "moving"}, "jump_start_run"},
                            {"walk_run", {"grounded"}, "walk_stop"},
                            {"walk_run", {"moving"}, "walk_run"},
                            {"walk_stop", {"jumped"}, "jump_start_idle"},
                            {"walk_stop", {"grounded", "moving"}, "walk_start"},
                            {"walk_stop", {"grounded", "ended"}, "idle"},
                            {"jump_end_idle", {"grounded", "ended"}, "idle"},
                            {"jump_end_idle", {"grounded", "moving"}, "walk_start"},
                            {"jump_end_idle", {"jumped"}, "jump_start_idle"},
                            {"jump_end_run", {"grounded", "moving", "ended"}, "walk_run"},
                            {"jump_end_run", {"grounded"}, "walk_stop"},
                            {"jump_end_run", {"jumped", "moving"}, "jump_start_run"}};
    for (const std::string kind : {"idle", "run"}) {
        cases.push_back({"jump_start_" + kind, {"falling", "ended"}, "jump_loop_" + kind});
        cases.push_back({"jump_start_" + kind, {"grounded"}, "jump_end_" + kind});
        cases.push_back({"jump_start_" + kind, {"falling"}, "jump_start_" + kind});
        cases.push_back({"jump_loop_" + kind, {"grounded"}, "jump_end_" + kind});
    }
    for (const char* state : {"idle", "walk_start", "walk_run", "walk_stop", "jump_end_idle", "jump_end_run"}) {
        cases.push_back({state, {"falling", "moving"}, "jump_loop_run"});
        cases.push_back({state, {"falling"}, "jump_loop_idle"});
    }
    return cases;
}

TEST(Locomotion, TakesEachTransitionOfItsTable) {
    const MachineFile file = locomotion();
    EXPECT_EQ(file.states.size(), 10);
    EXPECT_TRUE(unreachable_states(file).empty());
    std::vector<std::string> clips{"walk", "run"};
    for (const State& state : file.states) clips.push_back(state.name);
    for (const auto& [from, signals, to] : every_transition()) {
        Runner runner(file, clips);
        runner.run.enter(must(file.find(from)), 0, runner.mixer);
        if (std::ranges::contains(signals, "ended")) runner.mixer.advance(2, {});
        EXPECT_EQ(runner.step(signals), to) << fmt::format("from {} with {}", from, signals);
    }
}

TEST(Locomotion, PassesThroughStatesThatHaveNoClip) {
    Runner runner(locomotion(), {"Survey", "Armature|Walk"}, {{"idle", "Survey"}});
    EXPECT_TRUE(runner.run.machine().missing_clips.empty());
    EXPECT_EQ(runner.playing(), "Survey");
    EXPECT_EQ(runner.step({"grounded", "moving"}), "walk_run");
    EXPECT_EQ(runner.step({"jumped", "moving"}), "jump_loop_run");
    EXPECT_EQ(runner.playing(), "Armature|Walk");
    EXPECT_EQ(runner.step({"grounded"}), "idle");
    EXPECT_EQ(runner.playing(), "Survey");
}

TEST(Machine, ReportsMissingClipsAndMisspeltNames) {
    const BoundMachine bound(locomotion(), *rig_with({"Survey", "Walk"}), {{"wlak", "Walk"}, {"run", "Wolk"}});
    ASSERT_EQ(bound.missing_clips.size(), 3);
    EXPECT_CONTAINS(bound.missing_clips[0].message(), "no clip 'Wolk'; did you mean 'Walk'");
    EXPECT_CONTAINS(bound.missing_clips[1].message(), "plays no 'wlak'");
    EXPECT_CONTAINS(bound.missing_clips[2].message(), "state 'idle': the model has no clip 'idle'");
}

TEST(Machine, ReadsTheFirstVersionOfItsFormat) {
    Runner runner(must(read_machine(source_path("tests/formats/machine-1.json"))).file, {"Idle", "Open"});
    EXPECT_EQ(runner.step({"push", "locked"}), "shut");
    EXPECT_EQ(runner.step({"push"}), "open");
    runner.mixer.advance(0.25f, {});
    EXPECT_EQ(runner.step({}), "swing");
    EXPECT_EQ(runner.step({"slam"}), "shut");
}

TEST(Machine, ReadsTheSecondVersionOfItsFormat) {
    const MachineFile file = must(read_machine(source_path("tests/formats/machine-2.json"))).file;
    EXPECT_EQ(file.layout.at("open"), Vec2(12, -1.5));
    EXPECT_EQ(Runner(file, {"Idle", "Open"}).step({"push"}), "open");
}

TEST(Machine, RefusesFaultsByName) {
    const auto fault = [](std::string_view text) { return refusal(parse_machine(must(parse_json(text)), "m.json")); };
    EXPECT_CONTAINS(fault(R"({"version": 3, "new": 1})"), "m.json: this state machine has version 3");
    EXPECT_CONTAINS(fault(R"({"states": []})"), "0 states");
    EXPECT_CONTAINS(fault(R"({"states": [{"name": "a"}, {"name": "a"}]})"), "two states");
    EXPECT_CONTAINS(fault(R"({"states": [{"name": "idle"}], "transitions": [{"to": "idel"}]})"), "no state 'idel'");
    for (const char* condition : {"x => 1", "x > 1,5", "", "x y", "> 1"})
        EXPECT_CONTAINS(
            fault(fmt::format(R"({{"states": [{{"name": "a"}}], "transitions": [{{"to": "a", "when": ["{}"]}}]}})",
                              condition)),
            "is not a condition");
}

TEST(Machine, NamesStatesThatCannotBeReached) {
    MachineFile file = locomotion();
    std::erase_if(file.transitions, [](const Transition& transition) { return transition.to == "jump_end_run"; });
    const std::vector<Error> faults = unreachable_states(file);
    ASSERT_EQ(faults.size(), 1);
    EXPECT_CONTAINS(faults[0].message(), "state 'jump_end_run': it is unreachable");
}

TEST(Machine, ARingOfStatesWithoutClipsDoesNotHang) {
    Runner runner({.states = {{{}, "a"}, {{}, "b"}}, .transitions = {{.to = "a"}, {.to = "b"}}}, {});
    EXPECT_EQ(runner.step({}), "a");
}

}  // namespace
}  // namespace chamfer::test
