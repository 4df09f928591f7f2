#include "support.hpp"

namespace chamfer::test {
namespace {

namespace shader {
using glm::cross, glm::max, glm::min, glm::uvec2, glm::vec2, glm::vec3, glm::vec4;
#include "../../shaders/terrain/faces.glsl"
}  // namespace shader

using Faces = WorldTest;

TEST(Rotations, AreNumberedAsPromised) {
    // Where each takes (1, 2, 3), which tells its whole matrix.
    const std::array<IVec3, rotation_count> expected{
        {{1, 2, 3},  {3, 2, -1},  {-1, 2, -3}, {-3, 2, 1}, {1, -2, -3}, {3, -2, 1},   {-1, -2, 3},  {-3, -2, -1},
         {-1, 3, 2}, {-3, -1, 2}, {1, -3, 2},  {3, 1, 2},  {1, 3, -2},  {3, -1, -2},  {-1, -3, -2}, {-3, 1, -2},
         {2, 3, 1},  {2, -1, 3},  {2, -3, -1}, {2, 1, -3}, {-2, 3, -1}, {-2, -1, -3}, {-2, -3, 1},  {-2, 1, 3}}};
    for (int i = 0; i < rotation_count; ++i) EXPECT_TRUE(rotate(i, {1, 2, 3}) == expected[i]) << i;
}

TEST(Rotations, ComposeAndGiveTheRampThatRisesAhead) {
    for (int i = 0; i < rotation_count * rotation_count; ++i)
        EXPECT_TRUE(rotate(compose_rotations(i / 24, i % 24), {1, 2, 3}) == rotate(i % 24, rotate(i / 24, {1, 2, 3})));
    EXPECT_TRUE(rotate(rotation_about(1, 1), {1, 0, 0}) == IVec3(0, 0, -1));
    EXPECT_EQ(ramp_rotation({1, -5, 0.9f}), 10);
    EXPECT_EQ(ramp_rotation({-1, 0, 0}), 9);
    EXPECT_EQ(ramp_rotation({0.2f, 0, 1}), 17);
    EXPECT_EQ(ramp_rotation({0, 0, -1}), 18);
}

TEST(HalfShapes, TrianglesPlanesAndCornersAgree) {
    for (int i = 0; i < 2 * rotation_count; ++i) {
        const HalfShape& shape = half_shape(i / 2, both_halves[i % 2]);
        float volume = 0;
        for (const auto& [a, b, c] : shape.triangles) volume += glm::dot(a + 5.0f, glm::cross(b + 5.0f, c + 5.0f)) / 6;
        EXPECT_NEAR(volume, 0.5f, 1e-4f);
        for (const Vec3& corner : shape.corners) {
            EXPECT_TRUE(shape.contains(corner));
            EXPECT_EQ(std::ranges::count_if(shape.planes,
                                            [&](const Plane& plane) {
                                                return std::abs(glm::dot(plane.normal, corner) - plane.offset) < 1e-5f;
                                            }),
                      3);
        }
    }
}

TEST_F(Faces, TheShaderExpandsThemAsTheEngineDoes) {
    scatter({IVec3(20), IVec3(31)}, leaves);
    must(world->fill({{2, 3, 4}, {12, 9, 17}}, Cell::cube(brick)));
    const ChunkMesh mesh =
        Mesher().mesh(world->neighbourhood(IVec3(0)), *world->materials(), {.ambient_occlusion = true});
    for (const Face face : mesh.faces) {
        const auto light = std::bit_cast<FaceLight>(
            std::array<std::uint32_t, 2>{static_cast<std::uint32_t>(random()), static_cast<std::uint32_t>(random())});
        const glm::uvec2 packed(light[0] | light[1] << 16, light[2] | light[3] << 16);
        const auto expand = [&](int corner) { return shader::face_vertex({face.place, face.look}, corner, packed); };
        for (int corner = 0; corner < 4; ++corner) {
            const FaceVertex ours = face_vertex(face, corner, light);
            const shader::FaceVertex theirs = expand(corner);
            ASSERT_TRUE(ours.position == theirs.position && ours.uv == theirs.uv);
            ASSERT_LT(glm::distance(ours.normal, theirs.normal) + glm::distance(ours.tangent, theirs.tangent) +
                          glm::distance(ours.light, theirs.light),
                      1e-5f);
            ASSERT_FLOAT_EQ(ours.ambient, theirs.ambient);
            ASSERT_TRUE(face.material() == theirs.material && face.role() == static_cast<ImageRole>(theirs.role));
        }
        for (int corner = 0; corner < face.corner_count(); ++corner) {
            const shader::FaceVertex from = expand(corner), to = expand((corner + 1) % face.corner_count());
            const Vec3 out = glm::normalize(glm::cross(to.position - from.position, from.normal));
            ASSERT_GT(std::min(glm::dot(from.outward, out), glm::dot(to.outward, out)), 0.9f);
        }
    }
    EXPECT_EQ(shader::daylit_face.x, open_sky * 0x10001U);
}

TEST_F(Faces, ImagesAreNeverMirroredAndTurnWithTheCell) {
    // For each face of half A: its role, and its image's right and up, all in the unrotated cell.
    const auto describe = [](int rotation) {
        std::set<std::array<int, 7>> faces;
        const HalfShape& shape = half_shape(rotation, Half::a);
        for (int direction = 0; direction < direction_count; ++direction) {
            if (direction < side_count ? shape.covers[direction] == 0 : direction != shape.cut) continue;
            const Face face = make_face(direction, whole_side, stone, rotation, false);
            const FaceVertex first = face_vertex(face, 0), third = face_vertex(face, 2);
            const Vec3 up = glm::cross(first.normal, first.tangent), across = third.position - first.position;
            EXPECT_GT(glm::dot(across, first.tangent) * (third.uv.x - first.uv.x), 0);
            EXPECT_LT(glm::dot(across, up) * (third.uv.y - first.uv.y), 0);
            std::array<int, 7> entry{static_cast<int>(face.role())};
            for (int axis = 0; axis < 3; ++axis) {
                const Vec3 local = rotate(rotation, IVec3(axis == 0, axis == 1, axis == 2));
                entry[1 + axis] = static_cast<int>(std::lround(glm::dot(first.tangent, local)));
                entry[4 + axis] = static_cast<int>(std::lround(glm::dot(up, local)));
            }
            faces.insert(entry);
        }
        return faces;
    };
    EXPECT_EQ(describe(0).size(), 5U);
    for (int rotation = 1; rotation < rotation_count; ++rotation) EXPECT_EQ(describe(rotation), describe(0));
}

TEST_F(Faces, AnUprightMaterialTopsEveryRamp) {
    const MaterialImages images = FaceImages{.top = "grass", .bottom = "dirt", .side = "edge"};
    for (int rotation = 0; rotation < rotation_count; ++rotation) {
        const HalfShape& shape = half_shape(rotation, Half::a);
        const auto image = [&](int direction) {
            return layer_source(images, make_face(direction, whole_side, stone, rotation, true).role(), true).path;
        };
        EXPECT_EQ(image(shape.cut), shape.inward.y < 0 ? "grass" : shape.inward.y > 0 ? "dirt" : "edge");
        EXPECT_EQ(image(2), "grass");
    }
}

TEST(Strips, EachLayerTakesOnlyItsOwnPartOfItsOwnStrip) {
    // Red tells the part, green the strip, and the diagonal is a colour that must never be seen.
    const IVec2 size(2 * 106, 3 * 24);
    std::vector<std::uint8_t> sheet;
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const int across = x % 106, down = y % 24;
            const int part = across >= 24 ? std::min(across / 24 + 1, 4) : across > down ? 0 : across < down ? 1 : 9;
            for (const int channel : {part, y / 24 * 2 + x / 106, across, down}) sheet.push_back(channel);
        }
    const MaterialImages images = FaceImages{.sheet = "sheet.png", .index = 3, .columns = 2, .strip_height = 24};
    for (int role = 0; role < image_role_count; ++role) {
        const LayerSource source = layer_source(images, static_cast<ImageRole>(role), false);
        EXPECT_EQ(natural_layer_size(source, size), 24);
        for (const int side : {16, 24, 64}) {
            const std::vector<std::uint8_t> layer = must(cut_layer(source, sheet, size, side));
            for (std::size_t i = 0; i < layer.size(); i += 4)
                ASSERT_TRUE(layer[i] == role && layer[i + 1] == 3) << role << " " << i;
        }
    }
    // The square corner of the top triangle is the strip's top right, and A's is at +X, +Z.
    const std::vector<std::uint8_t> top = must(cut_layer(layer_source(images, ImageRole::top, false), sheet, size, 24));
    EXPECT_EQ(top.end()[-2], 23);
    EXPECT_EQ(top.back(), 0);
    EXPECT_CONTAINS(refusal(check_layer({"sheet.png", ImageRole::top, 6, 2, 24}, size)), "has no strip 6");
}

}  // namespace
}  // namespace chamfer::test
