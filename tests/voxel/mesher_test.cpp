#include "support.hpp"
#include "workloads.hpp"

namespace chamfer::test {
namespace {

using Meshing = WorldTest;

constexpr int cell_kinds = shape_count * rotation_count * 3;

Cell nth_cell(int n) {
    return {n % 3 == 1 ? air : stone, n % 3 == 0 ? air : stone, n / 3 % 24, static_cast<CellShape>(n / 72)};
}

TEST(MeshingPairs, AllPairsOfCellsShowWhatGeometrySays) {
    Materials materials;
    must(materials.define({.name = "stone"}));
    Mesher mesher;
    Neighbourhood around;
    around.chunks.fill(std::make_shared<Chunk>());
    int pairs = 0;
    for (int side = 0; side < side_count; ++side) {
        const IVec3 toward = face_frame(side).toward;
        const std::array<Vec3, 8> points = eighth_middles(toward);
        const auto place_of = [](int next) { return IVec3(next % 8, next / 8 % 8, next / 64) * 3 + 1; };
        std::vector<std::array<bool, 8>> hides(cell_kinds);
        std::vector<Cell> cells(chunk_cells);
        for (int next = 0; next < cell_kinds; ++next) {
            cells[index_of(place_of(next) + toward)] = nth_cell(next);
            for (int i = 0; i < 8; ++i) hides[next][i] = matter_at(nth_cell(next), points[i] - Vec3(toward)) != air;
        }
        const Chunk neighbours(cells);
        // What a face covers depends only on its outline, so each of those is tried once.
        std::map<std::uint32_t, std::array<bool, 8>> covered;
        for (int own = 0; own < cell_kinds; ++own) {
            const auto chunk = std::make_shared<Chunk>(neighbours);
            for (int next = 0; next < cell_kinds; ++next) chunk->set(place_of(next), nth_cell(own));
            around.chunks[13] = chunk;
            const ChunkMesh mesh = mesher.mesh(around, materials);
            std::vector<std::array<int, 8>> drawn(cell_kinds);
            for (auto i = mesh.start(Transparency::opaque, side); i < mesh.start(Transparency::opaque, side + 1); ++i) {
                const Face face = mesh.faces[i];
                if (face.cell() % 3 != IVec3(1)) continue;
                const auto [known, is_new] = covered.try_emplace(face.place >> 15);
                for (int k = 0; is_new && k < 8; ++k)
                    known->second[k] = place_faces({{face}}, {})[0].covers(points[k] + Vec3(face.cell()), toward);
                for (int k = 0; k < 8; ++k) drawn[dot(face.cell() / 3, {1, 8, 64})][k] += known->second[k];
            }
            std::array<bool, 8> has{};
            for (int i = 0; i < 8; ++i) has[i] = matter_at(nth_cell(own), points[i]) != air;
            for (int next = 0; next < cell_kinds; ++next, ++pairs)
                for (int i = 0; i < 8; ++i)
                    if (drawn[next][i] != int{has[i] && !hides[next][i]}) FAIL() << own << " " << next << " " << side;
        }
    }
    EXPECT_EQ(pairs, 432 * 432 * 6);
}

TEST_F(Meshing, AnOpaqueWorldIsClosedAndHoldsTheVolumeOfItsParts) {
    const CellBox box{{-9, -5, 26}, {6, 7, 37}};
    scatter(box, brick);
    for (int i = 0; i < 60; ++i) {
        const IVec3 corner = pick_in(box.grown(-3));
        must(world->fill({corner, corner + pick_in({IVec3(0), IVec3(3)})}, pick_cell(brick)));
    }
    double volume = 0;
    box.each([&](const IVec3& at) { volume += defined_volume(world->get(at)); });
    for (const bool occlusion : {false, true})
        EXPECT_LT(glm::distance(enclosed_volume(mesh_box(*world, box, {occlusion})), glm::dvec3(volume)), 1e-6);
}

TEST_F(Meshing, SeeThroughMatterHidesOnlyItsOwnKind) {
    const CellBox box{{-3, -3, -3}, {2, 2, 2}};
    scatter(box, leaves);
    must(world->fill({{-2, -2, -2}, {1, 0, 0}}, Cell::cube(water)));
    const auto materials = world->materials();
    const std::vector<Placed> faces = mesh_box(*world, box);
    std::map<int, std::vector<const Placed*>> by_direction;
    for (const Placed& face : faces) by_direction[face.face.direction()].push_back(&face);
    const auto expect_at = [&](const Vec3& point, int direction) {
        const Vec3 normal = glm::normalize(Vec3(face_frame(direction).toward));
        const MaterialId own = matter_at(*world, point - normal * 0.0005f),
                         next = matter_at(*world, point + normal * 0.0005f);
        const bool visible = own != air && own != next && !materials->traits(next).opaque;
        std::vector<MaterialId> drawn;
        for (const Placed* face : by_direction[direction])
            if (face->covers(point, normal)) drawn.push_back(face->face.material());
        EXPECT_EQ(drawn, visible ? std::vector{own} : std::vector<MaterialId>());
    };
    box.each([&](const IVec3& at) {
        for (int direction = 0; direction < direction_count; ++direction)
            for (int eighth = 0; eighth < (direction < first_corner_cut ? 8 : 2); ++eighth) {
                const auto [a, b, c, same] = Patch{direction, {static_cast<std::uint8_t>(eighth), 1}}.polygon().corners;
                expect_at(Vec3(at) + a * 0.213f + b * 0.356f + c * 0.431f, direction);
            }
    });
}

TEST_F(Meshing, FacesAreSortedByPassAndDirection) {
    scatter({IVec3(0), IVec3(23)}, leaves);
    const ChunkMesh mesh = Mesher().mesh(world->neighbourhood(IVec3(0)), *world->materials());
    for (const Transparency pass : {Transparency::opaque, Transparency::cutout, Transparency::blend})
        for (int direction = 0; direction < direction_count; ++direction) {
            EXPECT_LT(mesh.start(pass, direction), mesh.start(pass, direction + 1));
            for (auto i = mesh.start(pass, direction); i < mesh.start(pass, direction + 1); ++i) {
                EXPECT_EQ(mesh.faces[i].direction(), direction);
                EXPECT_EQ(world->materials()->traits(mesh.faces[i].material()).pass, pass);
            }
        }
    EXPECT_EQ(mesh.starts.back(), mesh.faces.size());
}

TEST_F(Meshing, ABoxIsSixFacesAndARowOfRampsHasOneCut) {
    must(world->fill({{1, 2, 3}, {30, 20, 31}}, Cell::cube(stone)));
    EXPECT_EQ(mesh_box(*world, cells_of(IVec3(0)), {.ambient_occlusion = true}).size(), 6U);
    must(world->fill({{40, 0, 0}, {40, 0, 31}}, Cell(stone, air, 10)));
    EXPECT_EQ(std::ranges::count_if(mesh_box(*world, cells_of({1, 0, 0})),
                                    [](const Placed& face) { return face.face.direction() >= side_count; }),
              1);
}

TEST_F(Meshing, OcclusionDarkensAFloorOnlyWhereItMeetsAWallAcrossAChunkBorder) {
    must(world->fill({{-8, -1, -8}, {8, -1, 8}}, Cell::cube(stone)));
    must(world->fill({{-1, 0, -8}, {-1, 3, 8}}, Cell::cube(brick)));
    int dark = 0;
    for (const Placed& face : mesh_box(*world, {IVec3(-8), IVec3(8)}, {.ambient_occlusion = true}))
        for (const FaceVertex& corner : face.corners) {
            if (face.face.material() != stone || corner.normal.y < 1) continue;
            const bool at_wall = corner.position.x == 0 || corner.position.x == -1;
            EXPECT_EQ(corner.ambient < 1, at_wall);
            dark += at_wall;
            // A darker corner must not be stretched over more than its own cell.
            if (at_wall) EXPECT_EQ(face.face.size().y, 1);
        }
    EXPECT_GT(dark, 0);
}

TEST_F(Meshing, EachCellOfAFaceIsShadedByTheCellsInFrontOfItsCorners) {
    must(world->fill({{-3, -3, -3}, {20, 1, 34}}, Cell::cube(stone)));
    for (int i = 0; i < 500; ++i)
        must(world->set(pick_in({{-2, 0, 20}, {9, 6, 34}}), Cell::cube(i % 50 ? stone : lamp)));
    const Neighbourhood around = world->neighbourhood(IVec3(0));
    Lighter lighter;
    const LightVolume& volume = lighter.light(*world, IVec3(0), around);
    const ChunkMesh mesh =
        Mesher().mesh(around, *world->materials(), {true, [&]() -> const LightVolume& { return volume; }});
    ASSERT_GT(mesh.faces.size(), 300);
    ASSERT_EQ(mesh.lights.size(), mesh.faces.size());
    ASSERT_TRUE(std::ranges::any_of(mesh.faces, [](Face face) { return face.size().x > 4 && face.size().y > 4; }));
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
        const Face face = mesh.faces[i];
        const FaceFrame& frame = face_frame(face.direction());
        CellBox{IVec3(0), {face.size() - 1, 3}}.each([&](const IVec3& at) {
            const int corner = at.z;
            const IVec3 front = face.cell() + frame.u * at.x + frame.v * at.y + frame.toward;
            const IVec3 u = corner == 1 || corner == 2 ? frame.u : -frame.u, v = corner >= 2 ? frame.v : -frame.v;
            std::vector open{front, front + u, front + v};
            std::erase_if(open, [&](const IVec3& cell) { return !around.at(cell).empty(); });
            if (open.size() > 1 && around.at(front + u + v).empty()) open.push_back(front + u + v);
            ASSERT_EQ(face.look >> (20 + 3 * corner) & 7, 2 * (4 - open.size()));
            for (int shift = 0; shift < 16; shift += 4) {
                double mean = 0;
                for (const IVec3& cell : open)
                    mean += 1.0 * (volume[LightVolume::index(cell)] >> shift & 15) / open.size();
                ASSERT_NEAR(mesh.lights[i][corner] >> shift & 15, mean, 0.5);
            }
        });
    }
}

TEST(MeshWorkloads, HaveTheKnownAreas) {
    const std::array areas{267784.0, 571338.0, 11502262.0, 244580.36};
    Jobs jobs(1);
    for (int i = 0; i < 4; ++i) {
        World world(jobs);
        must(build_workload(static_cast<Workload>(i), world));
        Mesher mesher;
        double area = 0;
        chunks_of({IVec3(0), workload_size - 1}).each([&](const IVec3& chunk) {
            for (const Face face : mesher.mesh(world.neighbourhood(chunk), *world.materials()).faces)
                area += face.size().x * face.size().y * face.outline().count / 8.0 *
                        (face.direction() < side_count ? 1 : std::numbers::sqrt2);
        });
        EXPECT_NEAR(area, areas[i], 0.01) << i;
    }
}

}  // namespace
}  // namespace chamfer::test
