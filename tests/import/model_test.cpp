#include "import/model.hpp"

#include "anim/rig.hpp"
#include "core/log.hpp"
#include "import/formats.hpp"
#include "import/image.hpp"
#include "reflect/json.hpp"
#include "support/gltf.hpp"

namespace chamfer::test {
namespace {

Vec3 point_in(const Value& list) {
    if (const auto* vector = list.get<glm::dvec3>()) return *vector;
    return {list.at(0).number_or(0), list.at(1).number_or(0), list.at(2).number_or(0)};
}

TEST(Models, EveryFileOfTheCorpusGivesItsExpectedValuesAndPose) {
    SKIP_WITHOUT_CORPUS();
    const Value expected = must(read_json(corpus("models/expected.json")));
    ASSERT_GE(expected["cases"].table().size(), 20);
    for (const auto& [name, facts] : expected["cases"].table()) {
        SCOPED_TRACE(name);
        const Path path = corpus("models") / name;
        const Model model = must(importer::read_model(path));
        const Value got = importer::format_of(path)->inspect(model);
        const auto metres = static_cast<float>(facts["unit_scale"].number_or(0));
        const float tolerance =
            glm::distance(point_in(facts["bounds_min"]), point_in(facts["bounds_max"])) * metres * 0.001f;
        const auto expect_at = [&](const Vec3& point, const Value& table, const std::string& key) {
            EXPECT_LT(glm::distance(point, point_in(table[key]) * metres), tolerance)
                << fmt::format("{} is {} {} {}", key, point.x, point.y, point.z);
        };
        for (const char* key : {"triangles", "joints", "textures"})
            EXPECT_EQ(got[key].number(), facts[key].number()) << key;
        for (const char* key : {"bounds_min", "bounds_max"}) expect_at(point_in(got[key]), facts, key);
        ASSERT_EQ(model.clips.size(), facts["clips"].list().size());
        for (std::size_t i = 0; i < model.clips.size(); ++i) {
            EXPECT_EQ(got["clips"].at(i)["name"].text(), facts["clips"].at(i)["name"].text());
            EXPECT_NEAR(got["clips"].at(i)["duration"].number_or(0), facts["clips"].at(i)["duration"].number_or(-1),
                        1e-3);
        }

        const Value& posed = facts["pose"];
        if (posed.is_null()) continue;
        const anim::Rig rig(model.skeleton, model.clips);
        anim::Pose pose;
        anim::sample_clip(*must(rig.clip(posed["clip"].text())), static_cast<float>(posed["time"].number_or(0)), pose);
        std::vector<Mat4> joints(rig.parents.size());
        anim::to_model_space(pose, rig.parents, joints);
        for (const auto& [joint, place] : posed["joints"].table())
            expect_at(joints[must(rig.joint(joint))][3], posed["joints"], joint);
        std::vector<float> weights(rig.skeleton.morphs.size());
        for (int i = 0; i < std::ssize(weights); ++i) weights[i] = pose.morph(i);
        const Bounds box = bounds_of(model.triangles(joints, weights));
        expect_at(box.min, posed, "bounds_min");
        expect_at(box.max, posed, "bounds_max");
    }
}

struct ModelFiles : testing::Test {
    Scratch folder;
    std::string warnings;
    log::Listener listener{[this](log::Level, std::string_view message) { warnings += message; }};
    GltfWriter gltf;
    int triangle = gltf.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});

    void write_picture(const Path& name) const {
        must(importer::write_png(folder / name, Image::filled({2, 3}, {9, 8, 7, 255})));
    }
    [[nodiscard]] Model textured_obj(const std::string& texture, const std::string& start = "") const {
        folder.write("箱 1.mtl", start + "newmtl m\r\nmap_Kd " + texture + "\r\n");
        return must(importer::read_model(folder.write(
            "箱 1.OBJ",
            start + "mtllib 箱 1.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nvt 0 1\r\nusemtl m\r\nf 1/1 2/1 3/1\r\n")));
    }
    [[nodiscard]] Path one_mesh(const std::string& primitive, const std::string& more) const {
        return gltf.write(
            folder, "m",
            fmt::format(
                R"("scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{}]}}]{})",
                primitive, more));
    }
};

TEST_F(ModelFiles, FindTexturesByAnotherComputersPathAndInAnyCase) {
    write_picture("Maps/Wood grain.PNG");
    for (const char* written :
         {R"(Maps\Wood grain.PNG)", R"(C:\Users\ann\art\Maps\Wood grain.PNG)", "/home/ann/wood grain.png"}) {
        const Model model = textured_obj(written, "\xef\xbb\xbf");
        EXPECT_EQ(model.parts.at(0).surface->texture->size(), IVec2(2, 3)) << written;
        EXPECT_EQ(model.parts.at(0).mesh->vertices[0].uv, Vec2(0, 0));
    }
    EXPECT_EQ(warnings, "");
}

TEST_F(ModelFiles, AMissingTextureBecomesAPlaceholderWithAWarningThatNamesIt) {
    EXPECT_EQ(textured_obj("gone.png").parts.at(0).surface->texture->image->at(0, 0), (Pixel{255, 0, 255, 255}));
    EXPECT_CONTAINS(warnings, "箱 1.OBJ: its texture 'gone.png'");
}

TEST_F(ModelFiles, KeepSamplersAlphaModesVertexColoursAndTextureTransforms) {
    write_picture("a b.png");
    gltf.floats("VEC2", {1, 0, 0, 1, 0, 0});
    gltf.floats("VEC3", {0.25f, 0.5f, 1, 0, 0, 0, 0, 0, 0});
    const Model model = must(importer::read_model(
        one_mesh(R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2}, "material": 0})", R"(,
        "extensionsUsed": ["KHR_texture_transform", "KHR_materials_unlit"],
        "images": [{"uri": "a%20b.png"}], "samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}],
        "textures": [{"source": 0, "sampler": 0}],
        "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "extensions": {"KHR_materials_unlit": {}},
            "pbrMetallicRoughness": {"baseColorFactor": [0.2158605, 0, 1, 0.5], "baseColorTexture": {"index": 0, "extensions":
                {"KHR_texture_transform": {"offset": [0.5, 0.25], "rotation": 1.5707963, "scale": [2, 3]}}}}}])")));
    const Surface& surface = *model.parts.at(0).surface;
    EXPECT_EQ(warnings, "");
    EXPECT_EQ(surface.texture->sampling,
              (Sampling{.filter = Filter::nearest, .wrap_x = Wrap::clamp, .wrap_y = Wrap::mirror}));
    EXPECT_TRUE(surface.alpha == AlphaMode::cutout && surface.alpha_cutoff == 0.25f && surface.double_sided &&
                surface.unlit);
    EXPECT_NEAR(surface.color.r, 128 / 255.0, 1e-4);
    const std::vector<Vertex>& vertices = model.parts[0].mesh->vertices;
    EXPECT_EQ(vertices[0].color, Vec4(0.25f, 0.5f, 1, 1));
    EXPECT_LT(glm::distance(surface.places->color.matrix * Vec3(vertices[0].uv, 1), Vec2(0.5f, -1.75f)), 1e-5);
    EXPECT_LT(glm::distance(surface.places->color.matrix * Vec3(vertices[1].uv, 1), Vec2(3.5f, 0.25f)), 1e-5);
}

TEST_F(ModelFiles, NodesWithOneNameKeepTheirOwnTracks) {
    gltf.floats("SCALAR", {0, 1});
    gltf.floats("VEC3", {0, 0, 0, 5, 0, 0});
    const Model model = must(importer::read_model(gltf.write(folder, "m", R"(
        "scenes": [{"nodes": [0]}], "nodes": [{"name": "arm", "children": [1]}, {"name": "arm", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "animations": [{"samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}])")));
    EXPECT_EQ(model.skeleton.names(), (std::vector<std::string>{"arm", "arm_1"}));
    EXPECT_EQ(model.clips.at(0).tracks.at(0).joint, 1);
}

TEST_F(ModelFiles, MorphWeightsFollowStepLinearAndCubicKeys) {
    gltf.floats("SCALAR", {0, 2});
    gltf.floats("SCALAR", {0, 1});
    gltf.floats("SCALAR", {0, 0, 0, 0, 1, 0});
    for (const auto& [keys, output, weight] :
         {std::tuple{"STEP", 2, 0.0}, {"LINEAR", 2, 0.25}, {"CUBICSPLINE", 3, 0.15625}}) {
        const Model model = must(importer::read_model(
            one_mesh(R"({"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]})", fmt::format(R"(,
            "animations": [{{"samplers": [{{"input": 1, "output": {}, "interpolation": "{}"}}],
                             "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "weights"}}}}]}}])",
                                                                                                     output, keys))));
        EXPECT_NEAR(model.clips.at(0).tracks.at(0).at(0.5f).x, weight, 1e-5) << keys;
    }
}

TEST_F(ModelFiles, BrokenOnesAreRefusedByName) {
    const auto fault = [](const Path& path) { return refusal(importer::read_model(path)); };
    const Bytes hero = must(read_bytes(source_path("samples/playground/hero.glb")));
    for (const std::size_t length : {0UZ, 7UZ, 300UZ, hero.size() - 1}) {
        must(write_file(folder / "cut.glb", std::span(hero).first(length)));
        EXPECT_CONTAINS(fault(folder / "cut.glb"),
                        length == 0 ? "cut.glb: the file is empty" : "cut.glb: the file is cut short");
    }
    for (const char* name : {"x.fbx", "x.obj", "x.gltf", "x.glb"})
        EXPECT_CONTAINS(fault(folder.write(name, "This is not a model at all.")), name);
    EXPECT_CONTAINS(fault(folder.write("x.obj", "v 0 0 0\nv 0 1 0\nv 1 0 0\nf 1 2 9\n")), "x.obj");
    EXPECT_TRUE(importer::read_model(folder.write("x.obj", "v 0 0 0\nv .5 1 0\nv\t.5 0 .5\nf 1 2 3\n")));
    EXPECT_CONTAINS(fault(folder.write("x.obj", "v nan 0 0\nv 0 1 0\nv 1 0 0\nf 1 2 3\n")), "not a number");
    EXPECT_CONTAINS(fault(gltf.write(folder, "ring",
                                     R"("scenes": [{"nodes": [0]}], "nodes": [{"children": [1]}, {"children": [0]}])")),
                    "nested");
    const Path lonely = one_mesh(R"({"attributes": {"POSITION": 0}})", "");
    std::filesystem::remove(folder / "m.bin");
    EXPECT_CONTAINS(fault(lonely), "m.bin");
}

}  // namespace
}  // namespace chamfer::test
