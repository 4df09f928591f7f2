#include "support.hpp"
#include "voxel/coarsen.hpp"
#include "voxel/raycast.hpp"

namespace chamfer::test {
namespace {

struct Smoothed : WorldTest {
    static constexpr CellBox land{{-1, 0, -1}, {32, 31, 32}};

    /// Columns that differ by at most one from their eight neighbours.
    void make_ground() {
        std::vector<IVec3> pits(150);
        for (IVec3& pit : pits) pit = pick_in({{-2, 3, -2}, {33, 12, 33}});
        CellBox{{-2, 0, -2}, {33, 0, 33}}.each([&](const IVec3& at) {
            int height = 99;
            for (const IVec3& pit : pits)
                height = std::min(height, pit.y + std::max(std::abs(pit.x - at.x), std::abs(pit.z - at.z)));
            must(world->fill({at - IVec3(0, 1, 0), at + IVec3(0, height, 0)}, Cell::cube(stone)));
        });
    }

    /// The area of each flat face of a convex solid.
    std::map<std::array<long, 3>, double> faces_by_normal(const CellBox& box) {
        std::map<std::array<long, 3>, double> areas;
        for (const Placed& face : mesh_box(*world, box)) {
            const Vec3 normal = face.corners[0].normal;
            areas[{std::lround(normal.x), std::lround(normal.y), std::lround(normal.z)}] += face.area();
        }
        return areas;
    }
};

TEST_F(Smoothed, SlopesLeaveGentleGroundWithNoUprightFaceNearOrFar) {
    make_ground();
    const Region before = must(world->copy(land));
    must(smooth(*world, land, Smoothing::slope));
    std::set<CellShape> shapes;
    land.each([&](const IVec3& at) {
        if (!before[at - land.min].empty()) ASSERT_EQ(world->get(at), before[at - land.min]);
        shapes.insert(world->get(at).shape());
    });
    EXPECT_EQ(shapes, (std::set{CellShape::prism, CellShape::hip, CellShape::saddle}));
    for (int level = 0; level < 3; ++level) {
        const ChunkMesh mesh = Mesher().mesh(world->neighbourhood(IVec3(0), level), *world->materials());
        double covered = 0;
        for (const Placed& face : place_faces(mesh, {IVec3(0), level})) {
            const auto is_at_rim = [](const FaceVertex& corner) {
                return corner.position.x * corner.position.z == 0 || corner.position.x >= 32 || corner.position.z >= 32;
            };
            if (level > 0 &&
                (std::ranges::any_of(
                     face.corners,
                     [](const FaceVertex& corner) { return corner.position.x > 32 || corner.position.z > 32; }) ||
                 std::ranges::all_of(face.corners, is_at_rim)) &&
                face.corners[0].normal.y <= 0)
                continue;
            ASSERT_GT(face.corners[0].normal.y, 0.7f) << level;
            covered += face.area() * face.corners[0].normal.y;
        }
        EXPECT_GT(covered, 32 * 32 - 0.01);
    }
    const Region once = must(world->copy(land));
    must(smooth(*world, land, Smoothing::slope));
    EXPECT_TRUE(must(world->copy(land)).cells == once.cells);
}

TEST_F(Smoothed, AStepPyramidBecomesAHippedRoofWhateverPrismsItHad) {
    for (const bool filled_first : {false, true}) {
        must(world->fill({{-9, 0, -9}, {9, 9, 9}}, Cell::cube(water, 2)));
        must(world->fill({{-9, -1, -9}, {9, -1, 9}}, Cell::cube(stone)));
        for (int y = 0; y < 4; ++y) must(world->fill({{y - 4, y, y - 4}, {3 - y, y, 3 - y}}, Cell::cube(brick)));
        if (filled_first) must(smooth(*world, {{-8, 0, -8}, {8, 8, 8}}, Smoothing::fill));
        must(smooth(*world, {{-8, 0, -8}, {8, 8, 8}}, Smoothing::slope));
        for (int i = 0; i < 500; ++i) {
            const Vec3 above = Vec3(pick_in({{-499, 800, -499}, {499, 800, 499}})) / 100.0f;
            const CellHit hit = raycast(*world, above, {0, -1, 0}, 20).value();
            ASSERT_NEAR(hit.position.y, std::min(5 - std::max(std::abs(above.x), std::abs(above.z)), 4.0f), 1e-4);
            ASSERT_EQ(hit.material, brick);
            const Cell front = world->get(hit.place_cell);
            ASSERT_TRUE(front.material(hit.place_half) == water && front.state_of(hit.place_half) == 2);
        }
    }
}

TEST_F(Smoothed, AnUnbrokenRoofIsNotShadedAtTheFootOfEachRamp) {
    for (int y = 0; y < 8; ++y) must(world->fill({{y, y, y}, {20 - y, y, 20 - y}}, Cell::cube(brick)));
    must(smooth(*world, {{0, 1, 0}, {20, 9, 20}}, Smoothing::slope));
    const std::vector<Placed> faces = mesh_box(*world, cells_of(IVec3(0)), {.ambient_occlusion = true});
    ASSERT_GT(faces.size(), 60);
    for (const Placed& face : faces)
        for (const FaceVertex& corner : face.corners)
            if (corner.position.y > 1) ASSERT_EQ(corner.ambient, 1);
}

TEST_F(Smoothed, AChamferedCubeHas26Faces) {
    const CellBox cube{IVec3(-2), IVec3(2)};
    must(world->fill(cube, Cell::cube(stone)));
    for (int round = 0; round < 2; ++round) {
        must(smooth(*world, cube, Smoothing::chamfer));
        EXPECT_LT(glm::distance(enclosed_volume(mesh_box(*world, cube)), glm::dvec3(100 + 1 / 3.0)), 1e-6);
        const auto faces = faces_by_normal(cube);
        EXPECT_EQ(faces.size(), 26);
        for (const auto& [normal, area] : faces) {
            const auto axes = 3 - std::ranges::count(normal, 0);
            EXPECT_NEAR(area, axes == 1 ? 9 : axes == 2 ? 3 * std::sqrt(2) : std::sqrt(3) / 2, 1e-6);
        }
    }
}

TEST_F(Smoothed, ChamfersMeetInAnInnerCornerAndSpareWhatIsThin) {
    must(world->fill({{0, 0, 0}, {9, 4, 3}}, Cell::cube(stone)));
    must(world->fill({{0, 0, 0}, {3, 4, 9}}, Cell::cube(stone)));
    must(world->fill({{20, 0, 0}, {20, 4, 9}}, Cell::cube(brick)));
    must(smooth(*world, {IVec3(0), IVec3(30)}, Smoothing::chamfer));
    for (const Placed& face : mesh_box(*world, {IVec3(0), IVec3(30)})) {
        if (face.face.material() == brick) EXPECT_FALSE(face.face.partial() || face.face.direction() >= side_count);
        // A notch would be an upright face in the top layer.
        else if (face.corners[0].normal.y == 0)
            EXPECT_TRUE(
                std::ranges::all_of(face.corners, [](const FaceVertex& corner) { return corner.position.y <= 4; }));
    }
}

TEST_F(Smoothed, APartAtTwiceItsSizeIsItselfFromAfar) {
    for (const Part& part : all_parts()) {
        const Cell wanted = cell_with(part, stone);
        const auto is_like = [&](Cell cell, const Vec3& corner, float size) {
            for (int i = 0; i < 216; ++i) {
                const Vec3 at = Vec3(i % 6, i / 6 % 6, i / 36) / 6.0f + Vec3(0.07f, 0.08f, 0.105f);
                if (matter_at(cell, at) != matter_at(wanted, corner + at * size)) return false;
            }
            return true;
        };
        Region twice({2, 2, 4});
        twice[{0, 0, 3}] = Cell(stone, air, 0, CellShape::slab);
        for (int i = 0; i < 8; ++i) {
            const auto fits = [&](Cell cell) { return is_like(cell, Vec3(corner_at(i)) / 2.0f, 0.5f); };
            const auto found =
                std::ranges::find_if(all_parts(), [&](const Part& one) { return fits(cell_with(one, stone)); });
            twice[corner_at(i)] = found != all_parts().end() ? cell_with(*found, stone)
                                  : fits(Cell())             ? Cell()
                                                             : Cell::cube(stone);
        }
        // What is made of cubes alone is coarsened as cubes are.
        if (part.shape == CellShape::slab || part.shape == CellShape::stair) continue;
        EXPECT_TRUE(is_like(coarsen(twice, *world->materials())[IVec3(0)], Vec3(0), 1)) << &part - all_parts().data();
    }
    Region floor({2, 1, 2});
    floor.cells.assign(4, Cell(stone, air, 0, CellShape::slab, 9));
    EXPECT_EQ(coarsen(floor, *world->materials()).cells[0], floor.cells[0]);
}

}  // namespace
}  // namespace chamfer::test
