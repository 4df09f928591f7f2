#include "runtime/screen.hpp"
#include "support/gltf.hpp"

namespace chamfer::test {
namespace {

/// Models of squares, seen squarely with no tone map: x and y run from -1 to 1, in 8 pixels.
struct DrawnModels : Screen {
    GltfWriter gltf;
    std::string warnings;
    log::Listener warned{[this](log::Level level, std::string_view message) {
        if (level == log::Level::warning) warnings += message;
    }};

    DrawnModels() {
        gltf.floats("VEC3", {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0});
        gltf.floats("VEC2", {0.125f, 0, 0.125f, 0, 0.125f, 0, 0.125f, 0});
        gltf.numbers<std::uint8_t>("VEC2", {96, 0, 96, 0, 96, 0, 96, 0}, R"(, "normalized": true)");
        save("stripes.png", {4, 1}, [](int x, int) { return std::array{red, green, blue, white}[x]; });
    }

    /// Mesh N is a square of material N.
    void write(const std::string& nodes, const std::vector<std::string>& materials, const std::string& more = "",
               const std::string& attributes = "", const std::string& primitive = "") const {
        std::vector<std::string> meshes;
        meshes.reserve(materials.size());
        for (std::size_t i = 0; i < materials.size(); ++i)
            meshes.push_back(fmt::format(
                R"({{"primitives": [{{"mode": 5, "material": {}, "attributes": {{"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2{}}}{}}}]}})",
                i, attributes, primitive));
        gltf.write(
            folder, "m",
            fmt::format(R"("nodes": [{}], "meshes": [{}], "materials": [{{{}}}], "images": [{{"uri": "stripes.png"}}],
            "samplers": [{{"magFilter": 9728}}], "textures": [{{"source": 0, "sampler": 0}}]{})",
                        nodes, fmt::join(meshes, ","), fmt::join(materials, "},{"), more));
    }
    Image view(const std::string& lua = "") {
        return show(R"(graphics.post = {}
            scene.environment = { sky_color = { 0, 0, 0 }, sun_intensity = 0, haze = 0 }
            eye = scene.spawn { transform = { position = vec3(0, 0, 5) }, camera = { orthographic = true, height = 2 } }
            thing = scene.spawn { model = { source = "m.gltf" } }
            )" + lua,
                    {8, 8});
    }
    static std::string flat(std::string_view color) {
        return fmt::format(
            R"("extensions": {{"KHR_materials_unlit": {{}}}}, "pbrMetallicRoughness": {{"baseColorFactor": [{}, 1]}})",
            color);
    }
};

TEST_F(DrawnModels, EachTextureHasItsOwnCoordinatesAndTransform) {
    const std::string moved = R"(, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0])";
    for (const auto& [place, color] : std::vector<std::pair<std::string, Pixel>>{
             {"", red}, {R"(, "texCoord": 1)", green}, {moved + "}}", blue}, {moved + R"(, "texCoord": 1}})", white}}) {
        write(
            R"({"mesh": 0})",
            {R"("extensions": {"KHR_materials_unlit": {}}, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0)" +
             place + "}}"});
        EXPECT_EQ(view().at(4, 4), color) << place;
        write(
            R"({"mesh": 0})",
            {R"("emissiveFactor": [0.25, 0.25, 0.25], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [3, 1]}}}},
            "emissiveTexture": {"index": 0)" +
             place + "}"});
        EXPECT_LE(difference(view().at(4, 4), color), 1) << place;
    }
}

TEST_F(DrawnModels, GlassTintsWhatIsBehindItExceptWhereItsMapMakesItSolid) {
    const auto behind_glass = [&](const std::string& map, const std::string& more_nodes = "") {
        write(
            R"({"mesh": 0}, {"mesh": 1, "translation": [0, 0, 1]})" + more_nodes,
            {flat("1, 1, 1"),
             R"("pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1], "metallicFactor": 0, "roughnessFactor": 0},
               "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1)" +
                 map + "}}"});
        return view().at(4, 4);
    };
    // A pane reflects 4 %: 0.96 and 0.48 in sRGB, and then their squares.
    EXPECT_LE(difference(behind_glass(""), {250, 184, 0, 255}), 1);
    EXPECT_LE(difference(behind_glass("", R"(, {"mesh": 1, "translation": [0, 0, 2]})"), {246, 132, 0, 255}), 1);
    EXPECT_LE(difference(behind_glass(R"(, "transmissionTexture": {"index": 0})"), {250, 184, 0, 255}), 1);
    EXPECT_EQ(behind_glass(R"(, "transmissionTexture": {"index": 0, "texCoord": 1})"), black);
}

TEST_F(DrawnModels, AllOfAVertexsJointsMoveIt) {
    gltf.joints(std::vector<std::uint16_t>(16, 0));
    gltf.joints(std::vector<std::uint16_t>(16, 1));
    gltf.floats("VEC4", std::vector(16, 0.125f));
    write(R"({"mesh": 0, "skin": 0}, {}, {"translation": [2, 0, 0]})", {flat("1, 0, 0")},
          R"(, "skins": [{"joints": [1, 2]}])", R"(, "JOINTS_0": 3, "JOINTS_1": 4, "WEIGHTS_0": 5, "WEIGHTS_1": 5)");
    EXPECT_EQ(view().pixels, picture({8, 8}, [](int x, int) { return x < 4 ? black : red; }).pixels);
}

TEST_F(DrawnModels, MorphTargetsTurnTangents) {
    gltf.floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    gltf.floats("VEC4", {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
    gltf.floats("VEC3", {-1, 1, 0, -1, 1, 0, -1, 1, 0, -1, 1, 0});
    save("stripes.png", {1, 1}, [](int, int) { return Pixel{255, 128, 128, 255}; });
    write(R"({"mesh": 0})", {R"("normalTexture": {"index": 0})"}, "", R"(, "NORMAL": 3, "TANGENT": 4)",
          R"(, "targets": [{"TANGENT": 5}])");
    const std::string normals = "graphics.settings.view = 'normals' ";
    const Pixel at_rest = view(normals).at(4, 4),
                turned = view(normals + "thing.model.morphs = { morph_0 = 1 }").at(4, 4);
    EXPECT_EQ(at_rest.r, 255);
    EXPECT_LT(at_rest.g, 200);
    EXPECT_LE(difference(turned, {at_rest.g, at_rest.r, at_rest.b, 255}), 2);
}

TEST_F(DrawnModels, PointsAndLinesAreAPixelWideAndUnlit) {
    gltf.floats("VEC3", {-2, 0.125f, 0, 2, 0.125f, 0});
    gltf.floats("VEC3", {0.625f, -0.625f, 0});
    gltf.write(folder, "m",
               R"("nodes": [{"mesh": 0}], "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "meshes": [{"primitives": [{"mode": 1, "attributes": {"POSITION": 3}}, {"mode": 0, "attributes": {"POSITION": 4}, "material": 0}]}])");
    EXPECT_EQ(view().pixels, picture({8, 8}, [](int x, int y) {
                                 return y == 3 ? white : x == 6 && y == 6 ? red : black;
                             }).pixels);
}

TEST_F(DrawnModels, InstancesAndVariants) {
    gltf.floats("VEC3", {-1.5f, 0, 0, 1.5f, 0, 0});
    write(R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 3}}}})",
          {flat("1, 0, 0"), flat("0, 1, 0")},
          R"(, "extensions": {"KHR_materials_variants": {"variants": [{"name": "plain"}, {"name": "spring"}]}})", "",
          R"(, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}})");
    for (const auto& [variant, color] : {std::pair{"", red}, {"plain", red}, {"spring", green}})
        EXPECT_EQ(view(fmt::format("thing.model.variant = '{}'", variant)).pixels,
                  picture({8, 8}, [&](int x, int) { return x < 2 || x >= 6 ? color : black; }).pixels);
    EXPECT_CONTAINS(refusal(game().host.evaluate("(function() thing.model.variant = 'sprung' end)()")),
                    "did you mean 'spring'?");
}

TEST_F(DrawnModels, NodesAreHiddenTintedAndGivenMaterialsWithThoseBelowThem) {
    write(
        R"({"name": "arm", "mesh": 0, "translation": [-1, 0, 0], "children": [1]}, {"name": "hand", "mesh": 0, "translation": [2, 0, 0]},
        {"name": "mask", "mesh": 1, "translation": [0, 0, 1], "extensions": {"KHR_node_visibility": {"visible": false}}})",
        {flat("1, 1, 1"), flat("0, 0, 1")});
    const auto halves = [&](const std::string& lua) {
        const Image image = view(lua);
        return std::pair(image.at(1, 4), image.at(6, 4));
    };
    const std::string painted = "thing.model.nodes = { arm = { material = { color = { 1, 0, 0 }, unlit = true } } } ";
    EXPECT_EQ(halves(""), std::pair(white, white));
    EXPECT_EQ(halves("thing.model.nodes.hand = { visible = false }"), std::pair(white, black));
    EXPECT_EQ(halves("thing.model.nodes.arm = { visible = false }"), std::pair(black, black));
    EXPECT_EQ(halves("thing.model.nodes.mask = { visible = true }"), std::pair(blue, blue));
    EXPECT_EQ(halves("thing.model.nodes.hand = { tint = { 0, 1, 0 } }"), std::pair(white, green));
    EXPECT_EQ(halves(painted), std::pair(red, red));
    EXPECT_EQ(halves(painted + "thing.model.nodes.arm.material.color = { 0, 1, 0 }"), std::pair(green, green));
    EXPECT_EQ(halves(painted + "thing.model.nodes.arm = nil"), std::pair(white, white));
    EXPECT_EQ(halves(painted + "scene.save('s') assert(scene.restore('s'))"), std::pair(red, red));
    EXPECT_EQ(halves(painted + "thing.model.visible = false scene.spawn { model = { source = 'm.gltf' } }"),
              std::pair(white, white));
    EXPECT_CONTAINS(refusal(load("scene.spawn { model = { source = 'm.gltf', nodes = { hnad = {} } } }")),
                    "did you mean 'hand'?");
}

TEST_F(DrawnModels, LightsAndCamerasBecomeEntitiesOnRequest) {
    write(
        R"({"mesh": 0}, {"name": "lamp", "translation": [0, 0, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"rotation": [-0.7071068, 0, 0, 0.7071068], "extensions": {"KHR_lights_punctual": {"light": 1}}},
        {"name": "shot", "camera": 0, "translation": [1, 2, 3], "rotation": [0, 0.7071068, 0, 0.7071068]})",
        {R"("pbrMetallicRoughness": {"metallicFactor": 0})"},
        R"(, "cameras": [{"type": "perspective", "perspective": {"yfov": 0.7853982, "znear": 0.5}}], "extensions": {"KHR_lights_punctual": {"lights": [
        {"type": "spot", "color": [1, 0, 0], "intensity": 6.2831853, "spot": {"innerConeAngle": 0.2617994, "outerConeAngle": 0.5235988}},
        {"type": "directional", "intensity": 1.5707963}]}})");
    EXPECT_EQ(view().at(4, 4), black);
    // 2 pi candela at 2 m is pi / 2 lux, and white sends back 1 / pi of that.
    EXPECT_LE(difference(view("lamp = thing.model:spawn_lights()[1]").at(4, 4), {188, 0, 0, 255}), 5);
    EXPECT_NEAR(number("lamp.light.cone"), 60, 1e-3);
    EXPECT_NEAR(number("lamp.light.softness"), 0.5, 1e-5);
    EXPECT_NEAR(number("scene.environment.sun_direction.y"), 1, 1e-5);
    EXPECT_NEAR(number("scene.environment.sun_intensity"), 0.5, 1e-5);

    const std::string hide = "thing.model.nodes.lamp = { visible = false } ", spawn = "thing.model:spawn_lights() ";
    EXPECT_LE(difference(view(spawn + hide).at(4, 4), black), 5);
    EXPECT_LE(difference(view(hide + spawn).at(4, 4), black), 5);
    EXPECT_LE(difference(view(hide + spawn + "thing.model.nodes.lamp = nil").at(4, 4), {188, 0, 0, 255}), 5);

    view("shot = thing.model:spawn_cameras()[1] thing.transform.position = vec3(10, 0, 0)");
    EXPECT_EQ(frame().camera->position, Point(0, 0, 5));
    EXPECT_EQ(text("shot.name, shot.parent == thing, (function() shot.camera.active = true end)()"), "shot\ttrue");
    EXPECT_LT(glm::distance(frame().camera->position, Point(11, 2, 3)), 1e-5);
    EXPECT_LT(glm::distance(frame().camera->forward(), Vec3(-1, 0, 0)), 1e-5);
    EXPECT_NEAR(number("shot.camera.fov"), 45, 1e-3);
}

TEST_F(DrawnModels, EveryClipHasANameOfItsOwnAndAnOnlyClipItsFilesToo) {
    const auto clip = [&](std::string_view name, float height) {
        return fmt::format(
            R"({{"name": "{}", "samplers": [{{"input": 3, "output": {}}}], "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}})",
            name, gltf.floats("VEC3", {0, height, 0, 0, height, 0}));
    };
    gltf.floats("SCALAR", {0, 1});
    const std::vector<std::string> clips{clip("go", 1), clip("go", 2), clip("", 3), clip("", 4), clip("go_1", 5)};
    write(R"({"name": "hip", "mesh": 0})", {""}, fmt::format(R"(, "animations": [{}])", fmt::join(clips, ",")));
    std::filesystem::copy_file(folder / "m.gltf", folder / "many.gltf");
    write(R"({"name": "hip", "mesh": 0})", {""}, fmt::format(R"(, "animations": [{}])", clips[1]));
    must(load(R"(function Height(file, clip)
        local model = scene.spawn { model = { source = file } }.model
        model:pose(clip, 0)
        return model:joint_position("hip").y
    end)"));
    for (const auto& [name, height] :
         std::map<std::string, double>{{"go", 1}, {"go_2", 2}, {"", 3}, {"clip_2", 3}, {"clip_3", 4}, {"go_1", 5}})
        EXPECT_NEAR(number(fmt::format("Height('many.gltf', '{}')", name)), height, 1e-4) << name;
    EXPECT_NEAR(number("Height('m.gltf', 'm')"), 2, 1e-4);
}

TEST_F(DrawnModels, AMappedNormalIsReversedOnTheBack) {
    gltf.floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    gltf.floats("VEC4", {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
    save("stripes.png", {1, 1}, [](int, int) { return Pixel{90, 200, 225, 255}; });
    write(R"({"mesh": 0})", {R"("normalTexture": {"index": 0}, "doubleSided": true)"}, "",
          R"(, "NORMAL": 3, "TANGENT": 4)");
    const std::string normals = "graphics.settings.view = 'normals' ";
    EXPECT_LE(difference(view(normals).at(4, 4), {90, 200, 225, 255}), 2);
    // Half a turn about Y reverses x and z, and seeing the back reverses all three.
    EXPECT_LE(difference(view(normals + "thing.model.turn = 180").at(4, 4), {90, 55, 225, 255}), 2);
}

TEST_F(DrawnModels, TheStockMachineTakesOtherClipNamesFromATableAndWarnsWithout) {
    gltf.floats("SCALAR", {0, 1});
    gltf.floats("VEC3", {0, 0, 0, 0, 0, 0});
    gltf.floats("VEC3", {0, 7, 0, 0, 7, 0});
    constexpr std::string_view clip =
        R"({{"name": "{}", "samplers": [{{"input": 3, "output": {}}}], "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}})";
    write(R"({"name": "hip", "mesh": 0})", {""},
          fmt::format(R"(, "animations": [{}, {}])", fmt::format(clip, "Idle", 4), fmt::format(clip, "Running_A", 5)));
    const auto hip_height = [&](const std::string& clips) {
        warnings.clear();
        must(load(R"(world.material { name = "stone" } world.fill(-2, -1, -2, 8, -1, 2, "stone")
            hero = scene.spawn { model = { source = "m.gltf" }, character = {}, animator = { clips = )" +
                  clips + R"( } }
            function game.update() hero.character:walk(vec3(1, 0, 0)) end)"));
        must(step(40));
        return number("hero.model:joint_position('hip').y");
    };
    EXPECT_NEAR(hip_height("{}"), 0, 0.1);
    EXPECT_CONTAINS(warnings, "no clip 'walk' or 'run'");
    EXPECT_CONTAINS(warnings, "'Idle', 'Running_A'");
    EXPECT_NEAR(hip_height("{ run = 'Running_A' }"), 7, 0.1);
    EXPECT_EQ(warnings, "");
    hip_height("{ run = 'Running_B' }");
    EXPECT_CONTAINS(warnings, "did you mean 'Running_A'?");
}

}  // namespace
}  // namespace chamfer::test
