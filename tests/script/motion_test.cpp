// 2D bodies, joints and tweens are tested from Lua, by the game in motion/. Here is what Lua cannot see.
#include "runtime/game_tests.hpp"
#include "scene/sounds.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

class MotionFromLua : public testing::TestWithParam<std::string> {};

class Bending : public testing::Test, public LuaGame {
protected:
    Bending() {
        must(copy_file_to(source_path("samples/playground/hero.glb"), folder / "hero.glb"));
        must(load(R"(
            hero = scene.spawn {
                transform = { position = vec3(3e6, 2, 1), rotation = vec3(0, 70, 0), scale = vec3(2) },
                model = { source = "hero.glb" }, animator = { clip = "walk" },
            }
            function at(joint) return hero.model:joint_position(joint) end
            function arm() return at("arm.L"):distance(at("forearm.L")) + at("forearm.L"):distance(at("hand.L")) end
            nose = scene.spawn { parent = hero, attachment = { joint = "head" } }
            function gaze() return (nose:to_world(vec3(0, 0, 1)) - nose:world_position()):normalized() end
            function degrees(a, b) return math.deg(math.acos(math.min(a:dot(b:normalized()), 1))) end)"));
    }
};

}  // namespace

TEST_P(MotionFromLua, PassesItsTests) {
    Jobs jobs;
    must(runtime::run_game_tests(jobs, source_path("tests/script/motion"), {.filter = "/" + GetParam() + ".lua"}));
}

INSTANTIATE_TEST_SUITE_P(Every, MotionFromLua, testing::Values("bodies", "camera", "character", "joints", "tweens"),
                         [](const auto& file) { return file.param; });

TEST_F(Bending, AHandComesToWhatIsInReachAndPointsAtWhatIsNot) {
    const double length = number("arm()");
    for (int i = 0; i < 20; ++i) {
        const double share = i < 15 ? 0.7 : 3;
        std::ignore = text(fmt::format(R"(
            goal = at("arm.L") + vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5):normalized() * {}
            hero.ik = {{ reach = {{ ["hand.L"] = {{ target = goal }} }} }})",
                                       length * share));
        must(step());
        EXPECT_NEAR(number("arm()"), length, 1e-3);
        EXPECT_NEAR(number("at('hand.L'):distance(goal)"), std::max(number("at('arm.L'):distance(goal)") - length, 0.0),
                    2e-3);
    }
    std::ignore = text(
        R"(hero.ik.reach = { ["hand.L"] = { target = at("arm.L") + hero.transform:forward() * -0.4, bend = vec3(0, 1, 0) } })");
    EXPECT_GT(number("at('forearm.L').y - at('arm.L').y"), 0.2);
    EXPECT_CONTAINS(refusal(game().host.evaluate("hero.ik = { reach = { root = {} } }")), "no elbow and shoulder");
}

TEST_F(Bending, AHeadTurnsToAnEntityNoFurtherThanItsLimitAndBackAgain) {
    std::ignore = text(R"(hero.animator = nil
        bird = scene.spawn { transform = { position = hero:to_world(vec3(2, 3, 3)) } }
        hero.ik = { look = { head = { target = bird, chain = 2 } } })");
    must(step(3));
    EXPECT_LT(number("degrees(gaze(), bird.transform.position - at('head'))"), 0.5);
    std::ignore = text("hero.ik = nil");
    must(step());
    std::ignore = text("ahead = gaze(); hero.ik = { look = { head = { target = bird, limit = 20, weight = 0.5 } } }");
    must(step(3));
    EXPECT_NEAR(number("degrees(gaze(), ahead)"), 10, 0.5);
}

TEST(FlatSound, IsHeardFromTheMiddleOfTheView) {
    LuaGame game;
    must(copy_file_to(source_path("samples/retro/sound/ring.wav"), game.folder / "ring.wav"));
    must(game.load(R"(
        scene.spawn { transform = { position = vec3(5000, 100, 0) }, camera2d = { zoom = 2 } }
        for _, x in ipairs { 0, -80, 416, 900 } do sound.play("ring.wav", { position = vec3(5000 + x, 100, 7) }) end)"));
    const audio::Mixer& mixer = game.game().scene.system<scene::SoundSystem>().mixer;
    EXPECT_EQ(mixer.way_to(*mixer.voices()[0]), Vec3(0, 0, -1));
    EXPECT_EQ(mixer.way_to(*mixer.voices()[1]), Vec3(-1, 0, -1));
    EXPECT_EQ(mixer.gain_of(*mixer.voices()[0]), 1);
    EXPECT_FLOAT_EQ(mixer.gain_of(*mixer.voices()[2]), 0.5f);
    EXPECT_EQ(mixer.gain_of(*mixer.voices()[3]), 0);
}

}  // namespace chamfer::test
