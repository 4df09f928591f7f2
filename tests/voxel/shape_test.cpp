#include "support.hpp"
#include "voxel/fitting.hpp"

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

TEST(Parts, HaveTheDefinedVolumesCutsAndInsides) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> within(0, 1);
    ASSERT_EQ(all_parts().size(), 6 * 24 * 2);
    for (const Part& part : all_parts()) {
        const Cell cell = cell_with(part, stone);
        double volume = 0, cut = 0;
        for (const Patch& patch : part.surface()) {
            const auto [a, b, c, d] = patch.polygon().corners;
            const glm::dvec3 across = glm::cross(c - a, d - b) / 2.0f;
            volume += glm::dot(across, glm::dvec3(a) + 5.0) / 3;
            cut += patch.direction < side_count ? 0 : glm::length(across);
        }
        EXPECT_NEAR(volume, defined_volume(cell), 1e-9);
        EXPECT_NEAR(cut, defined_cut_area(part.shape), 1e-9);
        for (int i = 0; i < 100; ++i) {
            const Vec3 point{within(random), within(random), within(random)};
            ASSERT_EQ(part.contains(point), matter_at(cell, point) == stone);
        }
    }
}

TEST(CellStates, AreKeptForEachMaterial) {
    const Cell reed(leaves, water, 23, CellShape::stair, 255, 7);
    EXPECT_TRUE(reed.a() == leaves && reed.b() == water && reed.rotation() == 23 && reed.shape() == CellShape::stair);
    EXPECT_TRUE(reed.state() == 255 && reed.state_b() == 7);
    EXPECT_EQ(reed.with(Half::a, stone), Cell(stone, water, 23, CellShape::stair, 0, 7));
    EXPECT_EQ(reed.with(Half::a, water), Cell(water, water, 23, CellShape::stair, 7));
    EXPECT_EQ(Cell::cube(water, 4).with(Half::a, stone).state_b(), 4);
    EXPECT_TRUE(Cell(air, air, 3, CellShape::hip, 9, 9).empty());
}

TEST(Pieces, AreHighestWhereOneFaces) {
    const auto height = [](const Part& part, float x, float z) {
        int filled = 0;
        for (int y = 0; y < 100; ++y)
            filled += matter_at(cell_with(part, stone), {0.5 + x * 0.49, (y + 0.5) / 100, 0.5 + z * 0.49}) == stone;
        return (filled + 25) / 50;
    };
    // In half cells: ahead and to the right, ahead and to the left, behind and to the right, behind and to the left.
    const std::array<std::array<int, 4>, 12> expected{{{2, 2, 0, 0},
                                                       {2, 0, 0, 0},
                                                       {2, 2, 2, 0},
                                                       {2, 0, 0, 2},
                                                       {2, 0, 0, 0},
                                                       {2, 2, 2, 0},
                                                       {1, 1, 1, 1},
                                                       {2, 2, 1, 1},
                                                       {1, 1, 0, 0},
                                                       {2, 2, 0, 0},
                                                       {2, 0, 0, 0},
                                                       {2, -1, -1, 0}}};
    for (int piece = 0; piece < 12; ++piece)
        for (const Vec3 ahead : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)})
            for (const bool over : {false, true}) {
                const Vec3 right(-ahead.z, 0, ahead.x);
                const Part& part = piece_toward(static_cast<Piece>(piece), ahead + right * 0.4f, over);
                for (int i = 0; i < 4; ++i) {
                    const Vec3 at = ahead * (i < 2 ? 1.0f : -1.0f) + right * (i % 2 == 0 ? 1.0f : -1.0f);
                    if (expected[piece][i] >= 0) EXPECT_EQ(height(part, at.x, at.z), expected[piece][i]) << piece;
                }
                EXPECT_GE(std::popcount(part.covers[over ? top_side : bottom_side]),
                          std::popcount(part.covers[over ? bottom_side : top_side]));
                if (piece == 0 && !over) EXPECT_EQ(part.rotation, ramp_rotation(ahead));
            }
}

TEST_F(Faces, TheShaderExpandsThemAsTheEngineDoes) {
    scatter({IVec3(20), IVec3(31)}, leaves);
    must(world->fill({{2, 3, 4}, {12, 9, 17}}, Cell::cube(brick)));
    for (int i = 0; i < 24; ++i) must(world->fill({{i, 12, 0}, {i, 12, 8}}, Cell(stone, air, i, CellShape::stair)));
    for (int i = 0; i < 24; ++i) must(world->fill({{0, 15, i}, {8, 15, i}}, Cell(stone, air, i, CellShape::stair)));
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
    const auto describe = [](CellShape shape, int rotation) {
        std::set<std::array<int, 7>> faces;
        for (const Patch& patch : part_of(shape, rotation, Half::a).surface()) {
            const Face face = make_face({patch.direction}, stone, rotation, false);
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
    EXPECT_EQ(describe(CellShape::prism, 0).size(), 5U);
    for (const CellShape shape :
         {CellShape::prism, CellShape::hip, CellShape::saddle, CellShape::slab, CellShape::stair})
        for (int rotation = 1; rotation < rotation_count; ++rotation)
            EXPECT_EQ(describe(shape, rotation), describe(shape, 0));
}

TEST_F(Faces, AnUprightMaterialTopsEveryRamp) {
    const MaterialImages images = FaceImages{.top = "grass", .bottom = "dirt", .side = "edge"};
    for (const Part& part : all_parts())
        for (const Patch& patch : part.cut) {
            const int rise = face_frame(patch.direction).toward.y;
            EXPECT_EQ(layer_source(images, make_face(patch, stone, part.rotation, true).role(), true).path,
                      rise > 0   ? "grass"
                      : rise < 0 ? "dirt"
                                 : "edge");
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
    for (int index = 0; const int role : {0, 1, 2, 3, 4, 2, 3}) {
        const LayerSource source = layer_source(images, static_cast<ImageRole>(index++), false);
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
