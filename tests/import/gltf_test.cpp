#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "core/log.hpp"
#include "import/image.hpp"
#include "import/model.hpp"
#include "support/gltf.hpp"

namespace chamfer::test {
namespace {

using Points = std::vector<Vec3>;
constexpr std::string_view normalized = R"(, "normalized": true)";

struct Gltf : testing::Test {
    Scratch folder;
    std::vector<std::string> warnings;
    log::Listener listener{[this](log::Level, std::string_view message) { warnings.emplace_back(message); }};
    GltfWriter gltf;
    const Points corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    int triangle = gltf.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});

    /// One mesh of one primitive, by default at one node.
    [[nodiscard]] Result<Model> read(const std::string& primitive = R"("attributes": {"POSITION": 0})",
                                     const std::string& more = "", const std::string& nodes = R"({"mesh": 0})") const {
        return importer::read_model(gltf.write(
            folder, "m",
            fmt::format(R"("nodes": [{}], "meshes": [{{"primitives": [{{{}}}]}}]{})", nodes, primitive, more)));
    }
    [[nodiscard]] Surface material(const std::string& members, const std::string& more = "") const {
        return *must(read(R"("attributes": {"POSITION": 0}, "material": 0)",
                          R"(, "materials": [{)" + members + "}]" + more))
                    .parts.at(0)
                    .surface;
    }
    [[nodiscard]] Vertex second_vertex(const std::string& name, int accessor) const {
        return must(read(fmt::format(R"("attributes": {{"POSITION": 0, "NORMAL": 0, "{}": {}}})", name, accessor)))
            .parts.at(0)
            .mesh->vertices.at(1);
    }
};

void expect_points(const Points& got, const Points& wanted, float tolerance = 1e-5f) {
    ASSERT_EQ(got.size(), wanted.size());
    for (std::size_t i = 0; i < got.size(); ++i)
        EXPECT_LT(glm::distance(got[i], wanted[i]), tolerance)
            << fmt::format("{}: {} {} {}", i, got[i].x, got[i].y, got[i].z);
}

TEST_F(Gltf, ReadsEveryComponentTypePlainOrNormalised) {
    const auto uv = [&](int accessor) { return second_vertex("TEXCOORD_0", accessor).uv; };
    EXPECT_EQ(uv(gltf.numbers<std::uint8_t>("VEC2", {0, 0, 255, 51, 0, 0}, normalized)), Vec2(1, 0.2f));
    EXPECT_EQ(uv(gltf.numbers<std::int8_t>("VEC2", {0, 0, -128, 127, 0, 0}, normalized)), Vec2(-1, 1));
    EXPECT_EQ(uv(gltf.numbers<std::uint16_t>("VEC2", {0, 0, 65535, 13107, 0, 0}, normalized)), Vec2(1, 0.2f));
    EXPECT_EQ(uv(gltf.numbers<std::int16_t>("VEC2", {0, 0, -32768, 32767, 0, 0}, normalized)), Vec2(-1, 1));
    EXPECT_EQ(uv(gltf.numbers<std::int16_t>("VEC2", {0, 0, -300, 7, 0, 0})), Vec2(-300, 7));
    EXPECT_EQ(uv(gltf.numbers<std::uint8_t>("VEC2", {0, 0, 200, 7, 0, 0})), Vec2(200, 7));
    EXPECT_EQ(
        second_vertex("COLOR_0", gltf.numbers<std::uint8_t>("VEC3", {0, 0, 0, 255, 51, 0, 0, 0, 0}, normalized)).color,
        Vec4(1, 0.2f, 0, 1));
    EXPECT_EQ(second_vertex("TANGENT",
                            gltf.numbers<std::int8_t>("VEC4", {0, 0, 0, 0, 0, 127, 0, -127, 0, 0, 0, 0}, normalized))
                  .tangent,
              Vec4(0, 1, 0, -1));
}

TEST_F(Gltf, ReadsInterleavedAndSparseAccessors) {
    const std::vector<std::int16_t> padded{9, 9, 0, 0, 0, 9, 9, 9, 2, 0, 0, 9, 9, 9, 0, -2, 0, 9};
    const std::vector<std::uint8_t> which{1, 2};
    const std::vector<std::int16_t> values{5, 0, 0, 0, 6, 0};
    gltf.view(std::as_bytes(std::span(padded)), R"(, "byteStride": 12)");
    gltf.view(std::as_bytes(std::span(which)));
    gltf.view(std::as_bytes(std::span(values)));
    const auto points = [&](const std::string& members) {
        const int index = gltf.accessor(R"({"componentType": 5122, "type": "VEC3", )" + members + "}");
        return read(fmt::format(R"("attributes": {{"POSITION": {}}})", index)).transform(&Model::rest_triangles);
    };
    const std::string sparse =
        R"("count": 3, "sparse": {"indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 3}, )";
    const std::string base = R"("bufferView": 1, "byteOffset": 4, )";
    expect_points(must(points(base + R"("count": 3)")), {{0, 0, 0}, {2, 0, 0}, {0, -2, 0}});
    expect_points(must(points(base + sparse + R"("count": 1})")), {{0, 0, 0}, {5, 0, 0}, {0, -2, 0}});
    expect_points(must(points(sparse + R"("count": 2})")), {{0, 0, 0}, {5, 0, 0}, {0, 6, 0}});
    EXPECT_CONTAINS(refusal(points(base + R"("count": 4)")), "accessors[4]: it ends at byte 46");
}

TEST_F(Gltf, StripsAndFansFaceOneWay) {
    gltf.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    gltf.numbers<std::uint8_t>("SCALAR", {0, 1, 3, 2});
    for (const char* mode : {R"("mode": 5)", R"("mode": 6, "indices": 2)"}) {
        const Points points = must(read(fmt::format(R"("attributes": {{"POSITION": 1}}, {})", mode))).rest_triangles();
        ASSERT_EQ(points.size(), 6);
        for (const int i : {0, 3})
            EXPECT_EQ(glm::cross(points[i + 1] - points[i], points[i + 2] - points[i]), Vec3(0, 0, 1)) << mode;
    }
    EXPECT_CONTAINS(refusal(read(R"("attributes": {"POSITION": 0}, "indices": 2)")),
                    "it uses vertex 3, but has only 3");
}

TEST_F(Gltf, PointsAndLinesCountForBoundsButNotAsTriangles) {
    for (int mode = 0; const std::vector<std::uint32_t>& indices :
                       std::vector<std::vector<std::uint32_t>>{{0, 1, 2}, {0, 1}, {0, 1, 1, 2, 2, 0}, {0, 1, 1, 2}}) {
        const Model model = must(read(fmt::format(R"("attributes": {{"POSITION": 0}}, "mode": {})", mode++)));
        EXPECT_EQ(model.parts.at(0).mesh->indices, indices);
        EXPECT_EQ(model.rest_bounds().max.x, 1);
        EXPECT_TRUE(model.rest_triangles().empty());
    }
}

TEST_F(Gltf, AVolumeAbsorbsOverItsThicknessAtItsNodesScale) {
    const Model model = must(read(R"("attributes": {"POSITION": 0}, "material": 0)", R"(, "materials": [{"extensions": {
        "KHR_materials_transmission": {"transmissionFactor": 1},
        "KHR_materials_volume": {"thicknessFactor": 2, "attenuationDistance": 2, "attenuationColor": [0.5, 1, 1]}}}])",
                                  R"({"mesh": 0}, {"mesh": 0, "scale": [3, 3, 3]})"));
    EXPECT_NEAR(model.parts.at(0).surface->transmission_color.linear().r, 0.5, 1e-4);
    EXPECT_NEAR(model.parts.at(1).surface->transmission_color.linear().r, 0.125, 1e-4);
}

TEST_F(Gltf, ASkinWithNoBindMatricesAndEightJointsInBytesMovesByTheirMean) {
    gltf.numbers<std::uint8_t>("VEC4", {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3});
    gltf.numbers<std::uint8_t>("VEC4", {4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7});
    gltf.numbers("VEC4", std::vector<std::uint8_t>(12, 32), normalized);
    std::string nodes = R"({"mesh": 0, "skin": 0, "translation": [0, 0, 50]})";
    for (int i = 0; i < 8; ++i) nodes += fmt::format(R"(, {{"translation": [{}, 0, 0]}})", i);
    const Model model =
        must(read(R"("attributes": {"POSITION": 0, "JOINTS_0": 1, "JOINTS_1": 2, "WEIGHTS_0": 3, "WEIGHTS_1": 3})",
                  R"(, "skins": [{"joints": [1, 2, 3, 4, 5, 6, 7, 8]}])", nodes));
    expect_points(model.rest_triangles(), {{3.5f, 0, 0}, {4.5f, 0, 0}, {3.5f, 1, 0}});
}

TEST_F(Gltf, ANodesMorphWeightsComeBeforeItsMeshs) {
    const Model model =
        must(importer::read_model(gltf.write(folder, "m", R"("nodes": [{"mesh": 0}, {"mesh": 0, "weights": [2]}],
        "meshes": [{"weights": [0.5], "extras": {"targetNames": ["big"]}, "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}])")));
    expect_points(model.rest_triangles(), {{0, 0, 0}, {1.5f, 0, 0}, {0, 1.5f, 0}, {0, 0, 0}, {3, 0, 0}, {0, 3, 0}});
    EXPECT_EQ(model.skeleton.morphs.at(1).name, "big");
}

TEST_F(Gltf, KeysMayBeNormalisedIntegers) {
    gltf.floats("SCALAR", {0, 1});
    gltf.numbers<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, -32767, 0, 0}, normalized);
    const Model model =
        must(read(R"("attributes": {"POSITION": 0})", R"(, "animations": [{"samplers": [{"input": 1, "output": 2}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}])"));
    EXPECT_EQ(model.clips.at(0).tracks.at(0).values.at(1), Vec4(0, -1, 0, 0));
}

TEST_F(Gltf, PointersMoveNodesAndMorphs) {
    gltf.floats("SCALAR", {0, 1});
    gltf.floats("VEC3", {0, 0, 0, 1, 2, 3});
    const auto pointing = [&](const std::string& pointer, const std::string& output) {
        return read(R"("attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}, {"POSITION": 0}])",
                    R"(, "extensionsRequired": ["KHR_animation_pointer"], "animations": [{"samplers": [{"input": 1,
                    "output": )" +
                        output + R"(}], "channels": [{"sampler": 0, "target": {"path": "pointer", "extensions":
                    {"KHR_animation_pointer": {"pointer": ")" +
                        pointer + R"("}}}}]}])");
    };
    const Track scale = must(pointing("/nodes/0/scale", "2")).clips.at(0).tracks.at(0);
    EXPECT_TRUE(scale.channel == Channel::scale);
    EXPECT_EQ(scale.values.at(1), Vec4(1, 2, 3, 0));
    const Track weight = must(pointing("/nodes/0/weights/1", "1")).clips.at(0).tracks.at(0);
    EXPECT_TRUE(weight.channel == Channel::morph);
    EXPECT_EQ(weight.morph, 1);
    EXPECT_TRUE(warnings.empty());
    EXPECT_TRUE(must(pointing("/materials/0/emissiveFactor", "2")).clips.at(0).tracks.empty());
    EXPECT_EQ(warnings.size(), 1);
    EXPECT_CONTAINS(refusal(pointing("/nodes/7/scale", "2")), "it names nodes[7], which does not exist");
}

TEST_F(Gltf, InstancesLieInTheirNodesSpace) {
    gltf.floats("VEC3", {0, 0, 1, 0, 0, 2});
    gltf.floats("VEC4", {0, 0, 0, 1, 0, 0, 1, 0});
    const Model model = must(read(R"("attributes": {"POSITION": 0})", "", R"({"mesh": 0, "scale": [2, 2, 2],
        "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "ROTATION": 2}}}})"));
    expect_points(model.rest_triangles(), {{0, 0, 2}, {2, 0, 2}, {0, 2, 2}, {0, 0, 4}, {-2, 0, 4}, {0, -2, 4}});
}

TEST_F(Gltf, DecodesUrisOfBuffersAndImages) {
    const std::string text = must(read_text(gltf.write(
        folder, "a b#箱", R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])")));
    const std::size_t at = text.find("a b#");
    for (const char* uri : {"a%20b%23%E7%ae%b1.bin", "./a b#箱.bin", "a%20b%23箱.bin?v=2#top",
                            "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}) {
        const Path file =
            folder.write("M.GLTF", "\xef\xbb\xbf" + std::string(text).replace(at, text.find('"', at) - at, uri));
        expect_points(must(importer::read_model(file)).rest_triangles(), corners);
    }
}

TEST_F(Gltf, ReadsWebpTextures) {
    const Surface surface =
        material(R"("emissiveTexture": {"index": 0})", R"(, "extensionsRequired": ["EXT_texture_webp"],
        "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
        "images": [{"uri": "data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA4AAAAvAAAAAChyFerR/wIAAA=="}])");
    ASSERT_TRUE(surface.emissive_texture);
    EXPECT_EQ(surface.emissive_texture->image->at(0, 0), (Pixel{10, 200, 30, 255}));
}

TEST_F(Gltf, UnpacksMeshopt) {
    Bytes packed(meshopt_encodeVertexBufferBound(3, sizeof(Vec3)));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), corners.data(), 3, sizeof(Vec3)));
    const auto points = [&](std::size_t length) {
        const int view =
            gltf.view(std::as_bytes(std::span(packed)), fmt::format(R"(, "extensions": {{"EXT_meshopt_compression":
            {{"buffer": 0, "byteOffset": {}, "byteLength": {}, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}}}})",
                                                                    gltf.size(), length));
        const int index = gltf.accessor(
            fmt::format(R"({{"bufferView": {}, "componentType": 5126, "type": "VEC3", "count": 3}})", view));
        return read(fmt::format(R"("attributes": {{"POSITION": {}}})", index),
                    R"(, "extensionsRequired": ["EXT_meshopt_compression"])");
    };
    expect_points(must(points(packed.size())).rest_triangles(), corners);
    EXPECT_CONTAINS(refusal(points(packed.size() - 3)), "its compressed data is damaged");
}

TEST_F(Gltf, UnpacksDraco) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    builder.SetAttributeValuesForFace(builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                      draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    gltf.accessor(R"({"componentType": 5126, "type": "VEC3", "count": 3})");
    const auto points = [&](std::size_t length) {
        return read(
            fmt::format(
                R"("attributes": {{"POSITION": 1}}, "extensions": {{"KHR_draco_mesh_compression": {{"bufferView": {}, "attributes": {{"POSITION": 0}}}}}})",
                gltf.view(std::as_bytes(std::span(packed.data(), length)))),
            R"(, "extensionsRequired": ["KHR_draco_mesh_compression"])");
    };
    expect_points(must(points(packed.size())).rest_triangles(), corners, 1e-3f);
    EXPECT_CONTAINS(refusal(points(packed.size() / 2)), "its compressed mesh is damaged");
}

TEST_F(Gltf, ApproximatedMaterialsWarnOnceAndUnknownNeedsAreRefusedByName) {
    const Surface gold = material(
        R"("extensions": {"KHR_materials_clearcoat": {}, "KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.5, 0.25], "glossinessFactor": 0.75}})",
        R"(, "extensionsUsed": ["ACME_optional"], "extensionsRequired": ["KHR_materials_pbrSpecularGlossiness"])");
    EXPECT_LT(glm::distance(gold.color.linear(), Vec4(1, 0.5f, 0.25f, 1)), 1e-4);
    EXPECT_EQ(Vec2(gold.metallic, gold.roughness), Vec2(1, 0.25f));
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_CONTAINS(warnings[0], "only approximate KHR_materials_clearcoat, KHR_materials_pbrSpecularGlossiness");
    for (const char* name : {"ACME_teleport", "KHR_texture_basisu"})
        EXPECT_CONTAINS(refusal(read("", fmt::format(R"(, "extensionsRequired": ["{}"])", name))),
                        fmt::format("m.gltf: it requires {}", name));
}

TEST_F(Gltf, AValueOfTheWrongKindIsRefusedWithItsPlace) {
    for (const auto& [node, fault] : std::vector<std::pair<std::string, std::string>>{
             {R"({"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, "5", 0, 0, 1]})",
              "nodes[0].matrix[12]: it must be a number"},
             {R"({"matrix": [1, 0, 0]})", "nodes[0].matrix: it must be a list of 16 numbers"},
             {R"({"translation": "1 2 3"})", "nodes[0].translation: it must be a list"},
             {R"({"mesh": 0.5})", "nodes[0].mesh: it must be a whole number"},
             {R"({"camera": 3})", "it names cameras[3], which does not exist"}})
        EXPECT_CONTAINS(refusal(read(R"("attributes": {"POSITION": 0})", "", node)), fault);
}

}  // namespace
}  // namespace chamfer::test
