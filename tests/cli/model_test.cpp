#include "import/image.hpp"
#include "support/gltf.hpp"
#include "support/process.hpp"

namespace chamfer::test {
namespace {

Image rendered(const Path& path, const Scratch& folder, int frame = 0) {
    const Outcome outcome =
        chamfer({"render", path, "-o", folder / "out.png", "--size", "160x120", "--frame", fmt::to_string(frame)});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return must(importer::read_image(folder / "out.png"));
}

int differing_pixels(const Image& one, const Image& other) {
    int count = 0;
    for (std::size_t i = 0; i < one.pixels.size(); ++i) {
        const Pixel a = one.pixels[i], b = other.pixels[i];
        count += std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 1;
    }
    return count;
}

TEST(ModelPictures, ASkinCarriedFarFromItsBindPoseIsDrawnWithItsShadowLikeAMeshPlacedThere) {
    const Scratch folder;
    GltfWriter gltf;
    gltf.floats("VEC3", {-1, 1, 1, 1, 1, 1, 0, 2, -1});
    gltf.joints(std::vector<std::uint16_t>(12));
    gltf.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    gltf.floats("SCALAR", {0, 1});
    gltf.floats("VEC3", {0, 0, 0, 16, 0, 0});
    gltf.floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    gltf.write(folder, "kite", R"("scenes": [{"nodes": [0, 1]}], "nodes": [{}, {"mesh": 0, "skin": 0}],
        "skins": [{"joints": [0], "inverseBindMatrices": 5}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
        "animations": [{"samplers": [{"input": 3, "output": 4}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
    const auto picture = [&](const std::string& lua) {
        folder.write("main.lua",
                     R"(scene.spawn { transform = { position = vec3(10, -0.5, 0), scale = vec3(9, 1, 9) }, mesh = {} }
            scene.spawn { camera_rig = { mode = "orbit", centre = vec3(10, 0, 0), pitch = -40, distance = 5 } }
            local kite = scene.spawn { model = { source = "kite.gltf" } }; )" +
                         lua);
        return rendered(folder.path(), folder);
    };
    for (const double x : {7.0, 10.0}) {
        const Image posed = picture(fmt::format("kite.model:pose('', {})", x / 16));
        EXPECT_EQ(differing_pixels(posed, picture(fmt::format("kite.transform.position = vec3({}, 0, 0)", x))), 0);
        if (x == 10)
            EXPECT_GT(differing_pixels(posed, picture("kite.model:pose('', 10 / 16); kite.model.casts_shadow = false")),
                      50);
    }
}

TEST(ModelPictures, TheViewerFramesAModelAndCirclesIt) {
    const Scratch folder;
    const Path hero = source_path("samples/playground/hero.glb");
    const Image first = rendered(hero, folder);
    for (const IVec2 edge : {IVec2(80, 0), IVec2(80, 119)}) EXPECT_EQ(first.at(edge.x, edge.y), first.at(0, 60));
    EXPECT_GT(differing_pixels(first, Image::filled(first.size(), first.at(0, 60))), 1000);
    EXPECT_GT(differing_pixels(first, rendered(hero, folder, 200)), 1000);
}

TEST(ModelCheck, ListsUnreachableStatesAndMissingClips) {
    const Scratch folder;
    std::filesystem::copy(source_path("samples/playground/hero.glb"), folder.path());
    folder.write("m.machine.json", R"({"states": [{"name": "rest"}, {"name": "run"}]})");
    folder.write("main.lua",
                 R"(scene.spawn { model = { source = "hero.glb" }, animator = { machine = "m.machine.json" } })");
    const Outcome outcome = chamfer({"check", folder.path()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.err, "state 'run': it is unreachable");
    EXPECT_CONTAINS(outcome.err, "no clip 'rest'");
}

TEST(ModelCheck, PassesAValidModelThatIsOnlyApproximated) {
    const Scratch folder;
    const Path file = folder.write("coat.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{}],
        "materials": [{"extensions": {"KHR_materials_clearcoat": {}}}]})");
    const Outcome outcome = chamfer({"check", file});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_CONTAINS(outcome.err, "only approximate KHR_materials_clearcoat");
}

TEST(ModelCheck, ListsSignalsThatNothingSets) {
    const Scratch folder;
    folder.write("m.machine.json", R"({"states": [{"name": "a", "x": "sped", "y": "lean", "blend": [{"clip": "a"}]}],
        "transitions": [{"to": "a", "when": ["alarum", "arm_left > 1", "ended", "not grounded"]}]})");
    const auto faults = [&](const std::string& more) {
        folder.write("main.lua", "function Poke(a, side) a:set('lean', 1); a:trigger \"alarm\"; " + more + " end");
        return chamfer({"check", folder.path()}).err;
    };
    const std::string plain = faults(""), computed = faults("a:set('arm_' .. side, 2)");
    for (const std::string& report : {plain, computed}) {
        EXPECT_CONTAINS(report, "the blend of state 'a': nothing sets the signal 'sped'");
        EXPECT_CONTAINS(report, "did you mean 'speed'");
        EXPECT_CONTAINS(report, "did you mean 'alarm'");
    }
    EXPECT_CONTAINS(plain, "3 faults");
    EXPECT_CONTAINS(computed, "2 faults");
}

}  // namespace
}  // namespace chamfer::test
