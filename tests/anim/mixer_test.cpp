#include "anim/rigs.hpp"

namespace chamfer::test {
namespace {

struct Player {
    explicit Player(const std::vector<Clip>& clips, Skeleton skeleton = chain(3))
        : mixer(std::make_shared<Rig>(std::move(skeleton), clips)) {}

    Mixer mixer;
    Signals signals;
    std::vector<std::string> events;
    Vec3 travelled;

    void play(const MotionSettings& settings, float fade = 0) {
        mixer.play(must(bind_motion(settings, mixer.rig())), fade);
    }
    JointPose run(int steps, int joint = 0) {
        for (int i = 0; i < steps; ++i) {
            mixer.advance(step_seconds, signals);
            events.insert(events.end(), mixer.events().begin(), mixer.events().end());
            travelled += mixer.root_travel();
        }
        return pose_of(mixer).joint(joint);
    }
};

TEST(Mixer, AJointWithoutATrackIsAtRestWhateverPlayedBefore) {
    Player player({hold_turned("X", 90), slide("Y", 0, 1, 1, 2)});
    player.play({.clip = "X"});
    EXPECT_LT(degrees_between(player.run(5).rotation, about_z(90)), 0.01);
    player.play({.clip = "Y"}, 0.1f);
    EXPECT_LT(degrees_between(player.run(10).rotation, about_z(0)), 0.01);
    for (const auto& [first, second] : {std::pair{"X", "Y"}, {"Y", "X"}}) {
        player.play({.blend = {{first, -1}, {second, 1}}, .x = "x"});
        EXPECT_LT(degrees_between(player.run(1).rotation, about_z(45)), 0.01);
    }
}

TEST(Mixer, AnInterruptedFadeGoesOnFromWhereItWas) {
    Player player({slide("X", 0, 0), slide("Y", 1, 1), slide("Z", -1, -1)});
    player.play({.clip = "X"});
    player.play({.clip = "Y"}, 1);
    float x = player.run(30).position.x;
    EXPECT_NEAR(x, 0.5, 1e-3);
    player.play({.clip = "Z"}, 0.2f);
    for (int i = 0; i < 13; ++i) {
        const float before = std::exchange(x, player.run(1).position.x);
        EXPECT_LT(std::abs(x - before), 0.25);
    }
    EXPECT_NEAR(x, -1, 1e-3);
}

TEST(Mixer, StaysSmoothWhenInterruptedEveryStep) {
    Player player({slide("X", 0, 0), slide("Y", 1, 1)});
    player.play({.clip = "X"});
    float x = 0;
    for (int i = 0; i < 300; ++i) {
        player.play({.clip = i % 2 ? "X" : "Y"}, 0.2f);
        const float before = std::exchange(x, player.run(1).position.x);
        ASSERT_LT(std::abs(x - before), 0.125);  // The steepest step of one whole fade.
    }
}

TEST(Mixer, ClipsInABlendShareAPhase) {
    Player player({slide("walk", 0, 1, 1), slide("run", 0, 1, 0.5f)});
    player.signals["speed"] = 3;
    player.play({.blend = {{"walk", 2}, {"run", 4}}, .x = "speed"});
    EXPECT_NEAR(player.run(15).position.x, 0.25 / 0.75, 1e-4);
}

TEST(Mixer, MatchesItsPaceToASpeedBeyondTheBlend) {
    Player player({slide("walk", 0, 1)});
    player.signals["speed"] = 3;
    player.play({.blend = {{"walk", 2}}, .x = "speed", .match_speed = true});
    EXPECT_NEAR(player.run(30).position.x, 0.75, 1e-4);
}

TEST(BlendSpace, GivesEachPointAllAtItsPlaceAndChangesSmoothlyBetween) {
    const std::vector<Vec2> points{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0, 3}};
    std::vector<float> weights(6), near(6);
    for (std::size_t i = 0; i < 6; ++i) {
        blend_space_weights(points, points[i], weights);
        EXPECT_FLOAT_EQ(weights[i], 1);
    }
    blend_space_weights(points, {0, 1.5f}, weights);
    EXPECT_EQ(weights, (std::vector<float>{0, 0, 0, 0.75f, 0, 0.25f}));
    for (int i = 0; i < 400; ++i) {
        const Vec2 where = Vec2(i % 20, i / 20) * 0.3f - 3.0f;
        blend_space_weights(points, where, weights);
        blend_space_weights(points, where + 0.01f, near);
        EXPECT_NEAR(std::accumulate(weights.begin(), weights.end(), 0.0f), 1, 1e-5);
        for (std::size_t k = 0; k < 6; ++k) EXPECT_NEAR(weights[k], near[k], 0.05);
    }
}

TEST(Mixer, ReportsEachEventOnceALap) {
    const std::vector<MotionEvent> events{{"first", 0}, {"middle", 0.5f}, {"last", 1}};
    Player player({slide("walk", 0, 1, 0.51f)});
    player.play({.clip = "walk", .events = events});
    player.run(70);
    EXPECT_EQ(fmt::format("{}", fmt::join(player.events, " ")), "first middle last first middle last first");
    player.events.clear();
    player.play({.clip = "walk", .loop = false, .events = events});
    EXPECT_NEAR(player.run(200).position.x, 1, 1e-6);
    EXPECT_EQ(player.events, (std::vector<std::string>{"first", "middle", "last"}));
}

TEST(Mixer, ReportsEveryLapOfALongStepInOrder) {
    for (const float speed : {7.3f, 41.0f, 100.0f}) {
        Player player({slide("spin", 0, 1, 0.11f)});
        player.play({.clip = "spin", .speed = speed, .events = {{"last", 1}, {"early", 0.25f}}});
        player.run(10);
        const double laps = 10 * speed / 60 / 0.11;
        ASSERT_EQ(player.events.size(), std::floor(laps) + std::floor(laps + 0.75));
        for (std::size_t i = 0; i < player.events.size(); ++i) EXPECT_EQ(player.events[i], i % 2 ? "last" : "early");
    }
}

TEST(Mixer, TakesRootMotionOutOfThePoseAcrossLoops) {
    Skeleton skeleton = chain(3);
    skeleton.joints[0].rest = {.rotation = glm::angleAxis(pi / 2, Vec3(0, 1, 0)), .scale = Vec3(0.5f)};
    Player player({slide("walk", 0, 4, 0.7f, 1)}, skeleton);
    player.mixer.set_root(1);
    player.play({.clip = "walk"});
    EXPECT_NEAR(player.run(120, 1).position.x, 0, 1e-5);
    EXPECT_LT(glm::distance(player.travelled, Vec3(0, 0, -2 * 2 / 0.7f)), 1e-3);
}

TEST(Mixer, ALayerMovesOnlyItsMaskAndLeavesAtItsEnd) {
    Clip wave = hold_turned("wave", 80, 2);
    wave.tracks.push_back(hold_turned("", 80, 0).tracks[0]);
    Player player({slide("idle", 0, 0), wave});
    player.play({.clip = "idle"});
    must(player.mixer.set_layer("arm", {{.clip = "wave", .loop = false}, 0.5f, {"1"}}));
    EXPECT_LT(degrees_between(player.run(20, 2).rotation, about_z(40)), 0.01);
    EXPECT_LT(degrees_between(player.run(0, 0).rotation, about_z(0)), 0.01);
    EXPECT_LT(degrees_between(player.run(60, 2).rotation, about_z(0)), 0.01);
    EXPECT_CONTAINS(refusal(player.mixer.set_layer("arm", {{.clip = "wav"}})), "did you mean 'wave'");
}

TEST(Mixer, AnAdditiveLayerAddsItsChangeSinceItsFirstPose) {
    Player player({slide("idle", 5, 5), slide("lean", 100, 102)});
    player.play({.clip = "idle"});
    must(player.mixer.set_layer("lean", {{.clip = "lean"}, 0.5f, {}, true}));
    EXPECT_NEAR(player.run(30).position.x, 5.5, 1e-3);
    player.mixer.fade_out_layer("lean");
    EXPECT_NEAR(player.run(20).position.x, 5, 1e-3);
}

}  // namespace
}  // namespace chamfer::test
