#include "runtime/screen.hpp"

namespace chamfer::test {
namespace {

constexpr std::string_view busy_scene = R"(
    world.material { name = "stone", color = { 0.5, 0.5, 0.5 } }
    world.material { name = "water", color = { 0.1, 0.4, 0.6, 0.7 }, liquid = true }
    world.fill(-9, -2, -9, 9, -1, 9, "stone")
    world.fill(-9, -1, -9, -1, -1, 9, "water")
    local hero = scene.spawn { transform = { position = vec3(1, 1, 0) }, character = {}, model = { source = "hero.glb" },
                               animator = {} }
    local crate = scene.spawn { transform = { position = vec3(3, 2, 0) }, body = { motion = "dynamic" }, mesh = { shape = "cube" } }
    local counter = scene.spawn { script = { source = "counter.lua" } }
    scene.spawn { transform = { position = vec3(-1, 0, 0) }, particles = { rate = 60, size = 0.3, spread = 2 } }
    scene.spawn { camera = {}, transform = { position = vec3(0, 2, 5), rotation = vec3(-10, 0, 0) } }
    hero.character:move(vec3(0, 0, -1))
    local wave, ticks = assets.shader("clock.frag"), {}
    game.every(0.11, function() ticks[#ticks + 1] = crate.transform.position.y end)
    function game.update() if input.pressed("p") then scene.paused = not scene.paused end end
    function game.draw()
        if input.pressed("r") then scene.paused = not scene.paused end
        draw.image("dot.png", 0, 0, { shader = wave })
    end
    function all()
        return scene.time, hero.transform.position, hero.model:joint_position("hand.L"), crate.transform.position,
            counter.script.count, #ticks, ticks[#ticks]
    end)";

struct Pause : Screen {
    void SetUp() override {
        must(copy_file_to(bundled_path("samples/adventure/art/hero.glb"), folder / "hero.glb"));
        folder.write("counter.lua",
                     "return { fields = { count = 0 }, update = function(s) s.count = s.count + 1 end }");
        folder.write("clock.frag", "vec4 effect(vec2 uv) { return vec4(vec3(fract(game_time())), 1.0); }");
        save("dot.png", {4, 4}, [](int, int) { return white; });
    }
};

TEST_F(Pause, LeavesTheSceneToGoOnExactlyAsItWouldHave) {
    must(load(busy_scene));
    must(step(60));
    const std::string unbroken = text("all()");

    // It is set and cleared from update and from draw, in each of the four ways.
    for (const char* keys : {"pp", "pr", "rp", "rr"}) {
        must(load(busy_scene));
        must(step(6));
        must(step_with({keys[0]}));
        const std::string held = text("all()");
        must(step_with({keys[0]}, 0));
        must(step(40));
        EXPECT_EQ(text("all()"), held) << keys;
        must(step_with({keys[1]}));
        must(step(60 - static_cast<int>(game().scene.steps())));
        EXPECT_EQ(text("all()"), unbroken) << keys;
        EXPECT_GT(number("game.time"), 1.6);
    }
}

TEST_F(Pause, HoldsThePictureStillBetweenStepsToo) {
    const Image first = show(busy_scene, {96, 64});
    must(step(20));
    const Image before = shoot();
    EXPECT_GT(difference(first, before), 50);
    must(step_with("p"));
    must(step(20));
    EXPECT_EQ(difference(shoot(), before), 0);

    const draw::Frame early = this->frame(0.2f), late = this->frame(1);
    EXPECT_EQ(early.seconds, late.seconds);
    ASSERT_FALSE(late.joints.empty());
    EXPECT_TRUE(early.joints == late.joints);
}

TEST_F(Pause, LetsACameraRigLookAround) {
    must(load("eye = scene.spawn { camera_rig = { mode = 'orbit', distance = 2 } } scene.paused = true"));
    must(step());
    EXPECT_EQ(text("eye.camera_rig:turn(-90, 0)"), "");
    must(step());
    EXPECT_NEAR(number("eye.transform.position.x"), 2, 1e-4);
}

}  // namespace
}  // namespace chamfer::test
