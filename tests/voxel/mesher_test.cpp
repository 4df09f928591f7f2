#include "support.hpp"
#include "workloads.hpp"

namespace chamfer::test {
namespace {

using Meshing = WorldTest;

/// By the definition of a half, with no masks.
MaterialId matter_at(Cell cell, const Vec3& point) {
    return glm::dot(point - 0.5f, Vec3(rotate(cell.rotation(), {1, 0, 1}))) >= 0 ? cell.a() : cell.b();
}

MaterialId matter_at(const World& world, const Vec3& point) {
    return matter_at(world.get(glm::floor(point)), point - glm::floor(point));
}

bool covers(const Placed& face, const Vec3& point, const Vec3& normal) {
    if (glm::dot(face.corners[0].normal, normal) < 0.99f ||
        std::abs(glm::dot(point - face.corners[0].position, normal)) > 1e-3f)
        return false;
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
        const Vec3 from = face.corners[i].position, to = face.corners[(i + 1) % face.corners.size()].position;
        if (glm::dot(glm::cross(to - from, point - from), normal) < 0) return false;
    }
    return true;
}

/// The middles of the four quarters of a side of the cell at the origin.
std::array<Vec3, 4> quarter_middles(const IVec3& toward) {
    const Vec3 centre = 0.5f + Vec3(toward) * 0.5f, u = Vec3(toward.y, toward.z, toward.x) * 0.3f,
               v = Vec3(toward.z, toward.x, toward.y) * 0.3f;
    return {centre + u, centre - u, centre + v, centre - v};
}

Cell nth_cell(int n) {
    return {n % 3 == 1 ? air : stone, n % 3 == 0 ? air : stone, n / 3};
}

TEST_F(Meshing, AllPairsOfCellsShowWhatGeometrySays) {
    int pairs = 0;
    for (int side = 0; side < side_count; ++side) {
        const IVec3 toward = face_frame(side).toward;
        const auto place_of = [](int pair) { return IVec3(pair % 18, pair / 18 % 18, pair / 324) * 3 - 25; };
        for (int pair = 0; pair < 72 * 72; ++pair) {
            must(world->set(place_of(pair), nth_cell(pair / 72)));
            must(world->set(place_of(pair) + toward, nth_cell(pair % 72)));
        }
        std::map<IVec3, std::vector<Placed>, PositionOrder> by_cell;
        for (Placed& face : mesh_box(*world, {IVec3(-26), IVec3(28)}))
            if (face.face.direction() == side)
                by_cell[glm::floor((face.corners[0].position + face.corners[1].position + face.corners[2].position) /
                                       3.0f -
                                   Vec3(toward) * 0.5f)]
                    .push_back(std::move(face));
        for (int pair = 0; pair < 72 * 72; ++pair, ++pairs)
            for (const Vec3& point : quarter_middles(toward)) {
                const bool visible = matter_at(nth_cell(pair / 72), point) != air &&
                                     matter_at(nth_cell(pair % 72), point - Vec3(toward)) == air;
                const auto drawn = std::ranges::count_if(by_cell[place_of(pair)], [&](const Placed& face) {
                    return covers(face, point + Vec3(place_of(pair)), toward);
                });
                ASSERT_EQ(drawn, visible ? 1 : 0) << "pair " << pair << ", side " << side;
            }
        must(world->fill({IVec3(-32), IVec3(31)}, {}));
    }
    EXPECT_EQ(pairs, 31104);
}

TEST_F(Meshing, AnOpaqueWorldIsClosedAndHoldsHalfACellForEachHalf) {
    const CellBox box{{-9, -5, 26}, {6, 7, 37}};
    scatter(box, brick);
    must(world->fill({{-3, -2, 28}, {5, 2, 36}}, Cell(stone, air, 10)));
    int halves = 0;
    box.each([&](const IVec3& at) { halves += (world->get(at).a() != air) + (world->get(at).b() != air); });
    for (const bool occlusion : {false, true}) {
        // By the divergence theorem, each axis alone gives the volume, and only if there is no hole.
        glm::dvec3 flux(0), volume(0);
        for (const Placed& face : mesh_box(*world, box, {.ambient_occlusion = occlusion})) {
            glm::dvec3 centre(0);
            for (const FaceVertex& corner : face.corners)
                centre += glm::dvec3(corner.position) / static_cast<double>(face.corners.size());
            flux += glm::dvec3(face.corners[0].normal) * face.area();
            volume += glm::dvec3(face.corners[0].normal) * centre * face.area();
        }
        EXPECT_LT(glm::length(flux), 1e-3);
        for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(volume[axis], halves / 2.0, 1e-2);
    }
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
        const MaterialId own = matter_at(*world, point - normal * 0.01f),
                         next = matter_at(*world, point + normal * 0.01f);
        const bool visible = own != air && own != next && !materials->traits(next).opaque;
        std::vector<MaterialId> drawn;
        for (const Placed* face : by_direction[direction])
            if (covers(*face, point, normal)) drawn.push_back(face->face.material());
        EXPECT_EQ(drawn, visible ? std::vector{own} : std::vector<MaterialId>());
    };
    box.each([&](const IVec3& at) {
        for (int side = 0; side < side_count; ++side)
            for (const Vec3& point : quarter_middles(face_frame(side).toward)) expect_at(Vec3(at) + point, side);
        for (const Half half : both_halves) expect_at(Vec3(at) + 0.5f, half_shape(world->get(at).rotation(), half).cut);
    });
}

TEST_F(Meshing, FacesAreSortedByPassAndDirection) {
    scatter({IVec3(0), IVec3(15)}, leaves);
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
            for (const Face face : mesher.mesh(world.neighbourhood(chunk), *world.materials()).faces) {
                const double cells = ((face.place >> 15 & 31) + 1) * ((face.place >> 20 & 31) + 1);
                area +=
                    cells / (1 << (face.look >> 17 & 3)) * (face.direction() < side_count ? 1 : std::numbers::sqrt2);
            }
        });
        EXPECT_NEAR(area, areas[i], 0.01) << i;
    }
}

}  // namespace
}  // namespace chamfer::test
