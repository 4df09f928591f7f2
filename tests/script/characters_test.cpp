#include "core/log.hpp"
#include "draw/frame.hpp"
#include "support/gltf.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

/// A game with a floor at height 0 and the samples' hero.
struct Playing : testing::Test, LuaGame {
    std::string warnings;
    log::Listener listener{[this](log::Level, std::string_view message) { warnings += message; }};

    Result<> try_start(const std::string& lua) {
        std::filesystem::copy_file(source_path("samples/playground/hero.glb"), folder / "hero.glb",
                                   std::filesystem::copy_options::skip_existing);
        return load("world.material { name = 'stone' }; world.fill(-20, -1, -20, 20, -1, 20, 'stone')\n" + lua);
    }
    void start(const std::string& lua, int steps = 0) {
        must(try_start(lua));
        must(step(steps));
    }
    void run(const std::string& lua, int steps = 0) {
        std::ignore = text(lua);
        must(step(steps));
    }
};

TEST_F(Playing, ACharacterWalksJumpsByItsPresentSettingAndTeleports) {
    start("H = scene.spawn { transform = { position = vec3(0, 1, 0) }, character = { jump_speed = 5 } }", 40);
    EXPECT_EQ(text("H.character.grounded, H.transform.position.y == 0"), "true\ttrue");
    run("H.character:move(vec3(3, 0, 0))", 60);
    EXPECT_NEAR(number("H.transform.position.x"), 3, 0.05);
    run("H.character.jump_speed = 9.81; H.character:jump()", 60);
    EXPECT_NEAR(number("H.transform.position.y"), 9.81 / 2, 0.01);
    run("H.transform.position = vec3(-9, 0, 5); H.character:walk(vec3(0, 0, -9), true)", 30);
    EXPECT_NEAR(number("H.character.velocity.z"), -7, 1e-3);
    EXPECT_NEAR(number("H.transform.position.x"), -9, 0.2);
}

TEST_F(Playing, ACharacterAndACrateCrossTheSeamOfAWrappedWorld) {
    must(load(R"(world.wrap { x = 64 }; world.material { name = 'stone' }; world.fill(0, -1, -4, 63, -1, 4, 'stone')
        H = scene.spawn { transform = { position = vec3(60, 0, 0) }, character = {} }
        C = scene.spawn { transform = { position = vec3(62, 0.5, 0) }, body = { upright = true } }
        H.character:move(vec3(3, 0, 0))
        function game.update() assert(game.frame < 2 or H.character.grounded) end)"));
    must(step(240));
    EXPECT_NEAR(number("H.transform.position.x"), 7, 1.2);
    EXPECT_NEAR(number("C.transform.position.x - H.transform.position.x"), 0.85, 0.1);
}

TEST_F(Playing, DiggingUnderACrateMakesItFallAndItsScriptHearsTheLanding) {
    start(R"(world.fill(0, 0, 0, 0, 1, 0, "stone")
        C = scene.spawn { transform = { position = vec3(0.5, 2.4, 0.5), scale = vec3(0.8, 0.8, 0.8) }, mesh = {}, body = {} }
        C:on("contact", function(other, contact) print(other, math.floor(contact.speed), contact.normal.y > 0.99) end)
        C:on("contact_end", function() print("end") end))",
          90);
    EXPECT_EQ(text("C.body.asleep"), "true");
    run("world.fill(0, 0, 0, 0, 1, 0, nil)", 90);
    EXPECT_NEAR(number("C.transform.position.y"), 0.4, 0.01);
    EXPECT_EQ(printed, "nil\t0\ttrue\nend\nnil\t6\ttrue\n");
}

TEST_F(Playing, ATriggerMayDestroyItselfWhenACharacterEnters) {
    start(R"(H = scene.spawn { name = "hero", character = {} }; H.character:move(vec3(3, 0, 0))
        scene.spawn { body = { trigger = true, ignores = { "characters" } } }:on("contact", function() print("ignored") end)
        local coin = scene.spawn { transform = { position = vec3(2, 1, 0) }, body = { trigger = true, shape = "sphere" } }
        coin:on("contact", function(other) print(other.name, game.frame); coin:destroy() end))",
          60);
    EXPECT_EQ(printed, "hero\t25\n");
}

TEST_F(Playing, QueriesSeeModelsCharactersAndBlocksAtOnce) {
    folder.write("ramp.obj", "v 0 0 -1\nv 0 0 1\nv 2 1 1\nv 2 1 -1\nf 1 2 3 4\n");
    start(
        R"(R = scene.spawn { transform = { scale = vec3(2, 2, 2) }, model = { source = "ramp.obj" }, body = { shape = "mesh", layer = "level" } }
        H = scene.spawn { transform = { position = vec3(-3, 0, 0) }, character = {} }; Down = vec3(0, -2, 0))");
    EXPECT_NEAR(number("physics.raycast(vec3(3, 5, 0), Down, 9).distance"), 3.5, 1e-3);
    EXPECT_EQ(text("physics.raycast(vec3(3, 5, 0), Down, 9).entity == R"), "true");
    EXPECT_EQ(text("physics.raycast(vec3(3, 5, 0), Down, 9, { ignores = { 'level' } }).entity"), "nil");
    EXPECT_NEAR(number("physics.shapecast({ shape = 'sphere', radius = 1 }, vec3(-3, 5, 0), Down, 9).distance"), 2.2,
                1e-2);
    EXPECT_NEAR(number("physics.shapecast({ size = vec3(1, 2, 1) }, vec3(-3, 5, 0), Down, 9, { except = H }).distance"),
                4, 1e-2);
    EXPECT_EQ(text("#physics.overlap({ size = vec3(9, 1, 1) }, vec3(0, 1, 0))"), "2");
    run("H.character:move(vec3(3, 0, 0))", 120);
    EXPECT_NEAR(number("H.transform.position.y"), 1.5, 0.1);
    EXPECT_TRUE(this->frame(1).lines.empty());
    run("physics.debug = true");
    EXPECT_GT(this->frame(1).lines.size(), 6);
}

TEST_F(Playing, BodiesTakeImpulsesAndVelocities) {
    start(
        R"(B = scene.spawn { transform = { position = vec3(0, 5, 0) }, body = { mass = 4, gravity_scale = 0, damping = 0 } }
        K = scene.spawn { transform = { position = vec3(0, 9, 0) }, body = { motion = "kinematic", velocity = vec3(0, 0, 2) } }
        H = scene.spawn { transform = { position = vec3(0, 9.5, 0) }, character = {} }
        B.body:push(vec3(8, 0, 0)))",
        60);
    EXPECT_NEAR(number("B.transform.position.x"), 2, 1e-3);
    EXPECT_NEAR(number("H.transform.position.z"), 2, 0.05);
    run("B.body.velocity = vec3(0, 1, 0); B.body.spin = vec3(0, 45, 0)", 60);
    EXPECT_NEAR(number("B.transform.position.y"), 6, 1e-3);
    EXPECT_NEAR(number("B.transform.rotation.y"), 45, 0.1);
}

TEST_F(Playing, TheHeroPassesThroughAllTenStatesWithoutAJerk) {
    start(
        R"(H = scene.spawn { character = {}, model = { source = "hero.glb" }, animator = { feet = { "foot.L", "foot.R" } } }
        local moves = { [10] = 4, [140] = 0 }
        local state, head
        function game.update()
            if moves[game.frame] then H.character:move(vec3(moves[game.frame], 0, 0)) end
            if game.frame == 40 or game.frame == 180 then H.character:jump() end
            if H.animator.state ~= state then state = H.animator.state; print(state) end
            local now = H.model:joint_position("head") - H.transform.position
            assert(not head or (now - head):length() < 0.09, game.frame)
            head = now
        end)",
        300);
    EXPECT_EQ(printed,
              "idle\nwalk_start\nwalk_run\njump_start_run\njump_loop_run\njump_end_run\nwalk_run\nwalk_stop\nidle\n"
              "jump_start_idle\njump_loop_idle\njump_end_idle\nidle\n");
    EXPECT_NEAR(number("H.transform:forward().x"), 1, 1e-3);
    EXPECT_LT(number("H.model:joint_position('scarf').x - H.transform.position.x"), -0.05);
    EXPECT_EQ(warnings, "");
}

TEST_F(Playing, FeetStandOnARamp) {
    start(R"(world.fill(0, 0, -3, 0, 0, 3, { a = "stone", rotation = world.ramp(vec3(1, 0, 0)) })
        H = scene.spawn { transform = { position = vec3(0.5, 0.7, 0) }, character = {}, model = { source = "hero.glb" },
                          animator = { feet = { "foot.L", "foot.R" } } }
        function Above(foot) local p = H.model:joint_position(foot); return p.y - p.x end)",
          60);
    EXPECT_NEAR(number("Above('foot.L')"), 0.1, 0.01);
    EXPECT_NEAR(number("Above('foot.R')"), 0.1, 0.01);
}

TEST_F(Playing, AnAttachmentFollowsItsJoint) {
    start(
        R"(H = scene.spawn { transform = { position = vec3(3, 0, 0), rotation = vec3(0, 70, 0) }, model = { source = "hero.glb", scale = 2 } }
        S = scene.spawn { parent = H, attachment = { joint = "hand.R" } }
        function Gap() return (S:world_position() - H.model:joint_position("hand.R")):length() end
        H.model:pose("wave", 0.5))");
    EXPECT_LT(number("Gap()"), 1e-4);
    EXPECT_GT(number("S:world_position().y"), 2.6);
    run("H.animator = { clip = 'run' }", 17);
    EXPECT_LT(number("Gap()"), 1e-4);
    EXPECT_LT(number("S:world_position().y"), 2.6);
}

TEST_F(Playing, AGamesOwnMachineFollowsSignalsAndResumesAfterAOneOffClip) {
    folder.write("guard.machine.json", R"({"states": [{"name": "idle"}, {"name": "run"}, {"name": "fly"}],
        "transitions": [{"to": "run", "when": ["alarm"]}, {"to": "idle", "when": ["tired > 2"]}]})");
    start(R"(G = scene.spawn { model = { source = "hero.glb" }, animator = { machine = "guard.machine.json" } }
        G:on("animation", print); G.animator:trigger("alarm"))",
          2);
    EXPECT_CONTAINS(warnings, "guard.machine.json: state 'fly': it is unreachable");
    EXPECT_CONTAINS(warnings, "state 'fly': the model has no clip 'fly'");
    EXPECT_EQ(text("G.animator.state, G.animator:get('alarm') == 0"), "run\ttrue");
    run("G.animator:play { clip = 'wave', loop = false, events = { { name = 'hello', phase = 0.5 } } }; "
        "G.animator:set('tired', 3)",
        60);
    EXPECT_EQ(text("G.animator.state"), "run");
    must(step(30));
    EXPECT_EQ(text("G.animator.state"), "idle");
    EXPECT_EQ(printed, "hello\nended\n");
}

TEST_F(Playing, ABodyKeepsItsContactsThroughChangesAndANewOneOfItsIdHasItsOwn) {
    folder.write("room.scene.json", R"({"version": 1, "entities": [
        {"id": 1, "name": "floor", "transform": {"position": [0, 99, 0]}, "body": {"motion": "static"}},
        {"id": 2, "name": "crate", "transform": {"position": [0, 100, 0]}, "body": {}}]})");
    start(R"(function Enter()
        scene.load("room.scene.json")
        for _, event in ipairs { "contact", "contact_end" } do scene.find("crate"):on(event, function() print(event) end) end
    end
    Enter())",
          5);
    run("local body = scene.find('crate').body; body.friction = 1; body.mass = 3; body.shape = 'sphere'", 5);
    EXPECT_EQ(printed, "contact\n");
    run("Enter()", 5);
    EXPECT_EQ(printed, "contact\ncontact\n");
}

TEST_F(Playing, RootMotionCarriesAnEntityAndIsStoppedByWallsOnACharacter) {
    GltfWriter gltf;
    gltf.floats("SCALAR", {0, 0.5f});
    gltf.floats("VEC3", {0, 0, 0, 0, 0, 1});
    gltf.write(folder, "stride",
               R"("scenes": [{"nodes": [0]}], "nodes": [{"name": "root"}], "animations": [{"name": "go",
        "samplers": [{"input": 0, "output": 1}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
    start(R"(local model, animator = { source = "stride.gltf" }, { clip = "go", root_motion = "root" }
        A = scene.spawn { model = model, animator = animator }
        B = scene.spawn { model = model, animator = animator, character = {} }
        world.fill(-2, 0, -3, 2, 2, -3, "stone"))",
          100);
    EXPECT_NEAR(number("A.transform.position.z"), 100 / 30.0, 1e-3);
    EXPECT_NEAR(number("A.model:joint_position('root').z"), 100 / 30.0, 1e-3);
    EXPECT_NEAR(number("B.transform.position.z"), -1.7, 1e-3);
}

TEST_F(Playing, ACrowdSharesItsMeshAndMovesAsOneWouldAlone) {
    start("for i = 1, 100 do scene.spawn { model = { source = 'hero.glb' }, animator = { clip = 'walk' } } end", 9);
    const draw::Frame frame = this->frame(0.5f);
    ASSERT_EQ(frame.meshes.size(), 100);
    const auto joints = [&](const draw::MeshDraw& draw) {
        return std::span(frame.joints).subspan(draw.first_joint, draw.joint_count);
    };
    for (const draw::MeshDraw& draw : frame.meshes) {
        EXPECT_TRUE(draw.mesh == frame.meshes[0].mesh && draw.surface == frame.meshes[0].surface);
        EXPECT_TRUE(std::ranges::equal(joints(draw), joints(frame.meshes[0])));
    }
    EXPECT_NE(frame.joints, this->frame(1).joints);
}

TEST_F(Playing, TheFollowCamerasNearPlaneNeverEntersAWallEvenBetweenSteps) {
    start(R"(world.fill(-20, 0, -2, 20, 3, 1, "stone"); world.fill(-20, 0, -1, 20, 1, 0, nil)
        world.fill(-20, 2, -1, 20, 2, -1, { a = "stone", rotation = world.rotation(vec3(0, 1, -1)) })
        world.fill(-20, 2, 0, 20, 2, 0, { a = "stone", rotation = world.rotation(vec3(0, 1, 1)) })
        H = scene.spawn { character = {} }
        local rig = scene.spawn { camera = { fov = 70, near = 0.1 }, camera_rig = { target = H, distance = 4 } }.camera_rig
        function game.update(dt)
            rig:turn(720 * dt, 0)
            rig.pitch = 60 * math.sin(game.time * 3)
            H.character:move(vec3(1, 0, 3 * math.sin(game.time * 2)))
            if game.frame % 100 == 0 then H.character:jump() end
        end)");
    float furthest = 0;
    for (int frame = 0, steps = 0; frame < 5 * 144; ++frame) {
        const float time = frame * 60.0f / 144;
        for (; steps <= time; ++steps) must(step());
        const draw::Camera camera = this->frame(time - (steps - 1)).camera.value();
        const float half = 0.1f * std::tan(degrees(35).radians);
        for (const Vec2 corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
            const Vec3 point =
                Vec3(camera.position) + camera.rotation * Vec3(corner * Vec2(21.0f / 9, 1) * half, -0.1f);
            ASSERT_TRUE(point.y > 0 && std::abs(point.z) < 1 && point.y + std::abs(point.z) < 3) << frame;
        }
        furthest = std::max(furthest, std::abs(static_cast<float>(camera.position.x) - time / 60));
    }
    EXPECT_GT(furthest, 0.8f);
}

TEST_F(Playing, CameraRigsStandWhereTheirModeSays) {
    start(R"(H = scene.spawn { character = {}, model = { source = "hero.glb" } }
        C = scene.spawn { camera_rig = { target = H, yaw = 90 } }; Rig = C.camera_rig)",
          1);
    const auto eye_is_at = [&](const Vec3& place) {
        return glm::distance(this->frame(1).camera->position, Point(place)) < 1e-3f;
    };
    EXPECT_TRUE(eye_is_at({4, 1.62f, 0}));
    EXPECT_NEAR(number("Rig:heading(0, 1).x"), -1, 1e-5);
    run("Rig.mode = 'first_person'", 1);
    EXPECT_TRUE(eye_is_at({0, 1.62f, 0}));
    EXPECT_TRUE(this->frame(1).meshes.empty());
    run("Rig.mode = 'orbit'; Rig.height = 0; Rig.pitch = 90", 1);
    EXPECT_TRUE(eye_is_at({0, -4, 0}));
    run("Rig.mode = 'free'; Rig.fly_speed = 60");
    must(step_with("w"));
    EXPECT_TRUE(eye_is_at({0, -3, 0}));
}

TEST_F(Playing, AModelThatIsSavedAgainBringsItsNewSkeletonAndShape) {
    folder.write("slab.obj", "v -9 1 -9\nv 0 1 9\nv 9 1 -9\nf 1 2 3\n");
    start("S = scene.spawn { model = { source = 'slab.obj' }, animator = {}, body = { shape = 'mesh' } }", 2);
    folder.write("slab.obj", "v -9 2 -9\nv 0 2 9\nv 9 2 -9\no one\nf 1 2 3\no two\nf 1 2 3\n");
    must(game().assets.reload_changed().at("slab.obj"));
    game().scene.announce_reload();
    EXPECT_EQ(this->frame(0.5f).meshes.size(), 2);
    must(step());
    EXPECT_NEAR(number("S.model:joint_position('two').y"), 0, 1e-6);
    EXPECT_NEAR(number("physics.raycast(vec3(0, 5, 0), vec3(0, -1, 0), 9).distance"), 3, 1e-3);
}

TEST_F(Playing, MistakesAreNamed) {
    const auto fault = [&](const std::string& lua) {
        return refusal(try_start("H = scene.spawn { model = { source = 'hero.glb' } }\n" + lua));
    };
    EXPECT_CONTAINS(fault("H.model:pose('wakl', 0)"), "no clip 'wakl'; did you mean 'walk'");
    EXPECT_CONTAINS(fault("H.model:joint_position('Head')"), "did you mean 'head'");
    EXPECT_CONTAINS(fault("H.model.morphs = { smile = 1 }"), "no morph target 'smile'");
    EXPECT_CONTAINS(fault("H.animator = { feet = { 'root' } }"), "has no knee");
    EXPECT_CONTAINS(fault("H.body = { shape = 'mesh', motion = 'dynamic' }"), "use a hull");
    EXPECT_CONTAINS(fault("scene.spawn { character = {}, body = {} }"), "solid already");
    EXPECT_CONTAINS(fault("physics.raycast(vec3(0, 0, 0), vec3(0, 0, 0), 1)"), "no length");
}

TEST_F(Playing, AbsurdNumbersHarmNothing) {
    start(R"(local big = 3e38
        H = scene.spawn { character = {}, model = { source = "hero.glb" }, animator = { speed = 100, feet = { "foot.L" } } }
        local crate = scene.spawn { transform = { position = vec3(3, 1, 0) }, body = {} }
        local flat = scene.spawn { transform = { scale = vec3(0, 0, 0) }, body = { motion = "kinematic", spin = vec3(1e6, 1e6, 0) } }
        local rig = scene.spawn { camera_rig = { target = H, distance = 1e6 } }.camera_rig
        function game.update()
            for _, x in ipairs { 0 / 0, math.huge, big, -big } do
                local v = vec3(x, x, x)
                pcall(H.character.walk, H.character, v); pcall(H.character.move, H.character, v)
                pcall(H.character.launch, H.character, v); pcall(crate.body.push, crate.body, v, v)
                pcall(H.model.pose, H.model, "run", x); pcall(H.animator.set, H.animator, "speed", x)
                pcall(H.animator.enter, H.animator, "walk_run", x); pcall(rig.turn, rig, x, x)
                pcall(physics.raycast, vec3(0, 1, 0), v, x); pcall(physics.raycast, v, v, 1)
                pcall(physics.overlap, { size = v }, vec3(0, 0, 0)); pcall(physics.shapecast, {}, vec3(0, 3, 0), v, x)
            end
            flat.transform.position = vec3(game.frame % 2 * 1e6, 0, 0)
        end)",
          5);
    EXPECT_LT(number("H.model:joint_position('head'):length()"), 100);
}

/// Runs the playground's hero, or a model in his place, up and down its stairs and then its ramp.
void run_round_the_playground(const std::string& dress) {
    LuaGame game;
    std::filesystem::copy(source_path("samples/playground"), game.folder.path());
    must(game.load(must(read_text(game.folder / "main.lua")) + R"(
        local route = { vec3(3, 0, -1), vec3(3, 0, -5.5), vec3(14, 0, -5.5), vec3(14, 0, -9), vec3(0, 0, -8), vec3(0, 0, -16), vec3(0, 0, -3) }
        Highest, Stride, Seen = 0, 0, {}
        local first_size
        function game.update()
            H = state.hero
            if game.frame == 1 then )" +
                   dress + R"( end
            local way = route[1] and route[1] - H.transform.position or vec3(0, 0, 0)
            way = vec3(way.x, 0, way.z)
            if way:length() < 0.2 then table.remove(route, 1) end
            H.character:walk(way * 9, true)
            Highest, Seen[H.animator.state] = math.max(Highest, H.transform.position.y), true
            if game.frame % 20 ~= 0 then return end
            local low, high = H.model:bounds()
            first_size = first_size or high.y - low.y
            Stride = math.max(Stride, math.abs(high.y - low.y - first_size))
        end)"));
    must(game.step(600));
    EXPECT_EQ(game.text("H.animator.state, Seen.walk_run, Seen.jump_loop_run, Seen.jump_loop_idle"),
              "idle\ttrue\tnil\tnil");
    EXPECT_NEAR(game.number("H.transform.position.z"), -3, 0.3);
    EXPECT_NEAR(game.number("Highest"), 3, 1e-3);
    EXPECT_GT(game.number("Stride"), 0.02);
}

TEST(Playground, ItsHeroTakesTheStairsAndTheRampWithoutEverFalling) {
    run_round_the_playground("");
}

TEST(Playground, OtherPeoplesModelsNeedOnlyAScaleAndClipNames) {
    SKIP_WITHOUT_CORPUS();
    const log::Listener listener(
        [](log::Level level, std::string_view message) { EXPECT_EQ(level, log::Level::info) << message; });
    const auto dress = [](const Path& model, double scale, std::string_view clips) {
        return fmt::format(
            "H.animator = nil; H.model = {{ source = '{}', scale = {} }}; H.animator = {{ clips = {{ {} }} }}",
            corpus("models/gltf" / model).string(), scale, clips);
    };
    run_round_the_playground(dress("Fox/Fox.glb", 0.012, "idle = 'Survey'"));
    run_round_the_playground(dress("RobotExpressive/RobotExpressive.glb", 0.4, "walk = 'Walking', run = 'Running'"));
}

}  // namespace
}  // namespace chamfer::test
