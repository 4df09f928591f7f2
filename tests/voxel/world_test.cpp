#include "support.hpp"
#include "voxel/chunk_table.hpp"
#include "voxel/export.hpp"
#include "voxel/raycast.hpp"

namespace chamfer::test {
namespace {

using Cells = WorldTest;
using Picking = WorldTest;
using Regions = WorldTest;

TEST_F(Cells, ReadBackWhatWasWrittenHoweverManyKindsThereAre) {
    for (int i = ember; i < max_materials; ++i) must(world->define_material({.name = std::to_string(i)}));
    EXPECT_CONTAINS(refusal(world->define_material({.name = "more"})), "at most 4095");
    const CellBox box{{-6, -3, 28}, {5, 4, 35}};
    Region expected(box.size());
    for (int edit = 0; edit < 12000; ++edit) {
        const IVec3 corner = pick_in(box);
        const CellBox part = CellBox::between(corner, edit % 50 == 0 ? pick_in(box) : corner);
        const Cell cell = pick_cell(max_materials);
        must(world->fill(part, cell));
        part.each([&](const IVec3& at) { expected[at - box.min] = cell; });
    }
    EXPECT_EQ(must(world->copy(box)).cells, expected.cells);
    EXPECT_LT(world->chunk({0, 0, 0})->palette().size(), 600U);
}

TEST_F(Cells, ASnapshotStaysAsItWas) {
    must(world->set({-1, -1, -1}, Cell::cube(stone)));
    const ChunkPtr before = world->chunk({-1, -1, -1});
    must(world->set({-1, -1, -1}, Cell::cube(brick)));
    EXPECT_EQ(before->at(IVec3(31)), Cell::cube(stone));
    EXPECT_NE(before->revision, world->chunk({-1, -1, -1})->revision);

    must(world->fill({IVec3(0), IVec3(63)}, Cell::cube(stone)));
    EXPECT_TRUE(world->chunk(IVec3(1))->uniform());
    must(world->set(IVec3(40), {}));
    EXPECT_EQ(world->get(IVec3(8)), Cell::cube(stone));
}

TEST_F(Cells, TheWorldEndsUnlessItWraps) {
    must(world->apply(voxel::edit::SetWrap{{64, 0, 8192}}));
    must(world->set({-1, 4095, 8192}, Cell::cube(stone)));
    EXPECT_EQ(world->get({127, 4095, 0}), Cell::cube(stone));
    EXPECT_CONTAINS(refusal(world->set({0, 4096, 0}, Cell::cube(stone))), "keep y from -4096 to 4095");
    EXPECT_TRUE(world->get({0, 1 << 30, 0}).empty());
    EXPECT_CONTAINS(refusal(world->apply(voxel::edit::SetWrap{{32, 0, 0}})), "set the wrap first");
    EXPECT_CONTAINS(refusal(world->apply(voxel::edit::SetWrap{{33, 0, 0}})), "multiple of 32");
    EXPECT_TRUE(world->shift_toward({60, 0, 0}, {-3, 500, 0}) == Point(-64, 0, 0));

    must(world->fill({{-500, 0, 0}, {500, 0, 0}}, Cell::cube(brick)));
    for (const Placed& face : mesh_box(*world, {{-64, 0, 0}, {127, 0, 0}})) EXPECT_EQ(face.corners[0].normal.x, 0);
}

TEST_F(Cells, AFillOfTheWholeWorldIsRefused) {
    EXPECT_CONTAINS(refusal(world->fill(world_cells, Cell::cube(stone))), "one edit may touch");
}

TEST_F(Cells, ChangesCoverEveryEditHoweverLongAgo) {
    must(world->set({900, 0, 0}, Cell::cube(stone)));
    const std::uint64_t start = world->journal().revision();
    std::vector<IVec3> edited;
    for (int i = 0; i < 700; ++i)
        must(world->set(edited.emplace_back(pick_in({IVec3(-50), IVec3(50)})), Cell::cube(stone)));
    const WorldChanges changes = world->journal().changes_since(start);
    const auto covered = [&](const IVec3& at) {
        return std::ranges::any_of(changes.boxes, [&](const CellBox& box) { return box.contains(at); });
    };
    EXPECT_TRUE(std::ranges::all_of(edited, covered));
    EXPECT_FALSE(covered({900, 0, 0}) || changes.everything);
    must(world->define_material({.name = "stone", .color = {1, 0, 0}}));
    EXPECT_FALSE(world->journal().changes_since(changes.revision).everything);
    must(world->define_material({.name = "stone", .liquid = true}));
    EXPECT_TRUE(world->journal().changes_since(changes.revision).everything);
}

TEST_F(Cells, ALateChunkIsNotReadyButIsWaitedFor) {
    must(world->apply(voxel::edit::SetGenerator{make_hills(*world)}));
    world->chunks().set_delay(std::chrono::hours(1));
    EXPECT_EQ(world->ready_chunk({0, -2, 0}), nullptr);
    world->chunks().set_delay(std::chrono::milliseconds(20));
    EXPECT_FALSE(world->get({0, -64, 0}).empty());
    EXPECT_NE(world->ready_chunk({0, -2, 0}), nullptr);
}

TEST_F(Cells, DataGoesWithItsMaterial) {
    const Value gold = Value::Table{{"gold", 5}};
    must(world->set({1, 2, 3}, Cell::cube(stone)));
    must(world->set_data({1, 2, 3}, gold));
    must(world->set({1, 2, 3}, Cell(glass, stone, 4)));
    EXPECT_EQ(world->data({1, 2, 3}), gold);
    must(world->fill({IVec3(0), IVec3(5)}, Cell::cube(brick)));
    EXPECT_TRUE(world->data({1, 2, 3}).is_null());
}

struct Crossing {
    IVec3 cell;
    Half half;
    Vec3 normal;
    double distance;
    bool grazes;  ///< It meets the triangle's rim, where a neighbouring answer is as good.
};

/// By Cramer's rule, against the front of a triangle.
std::optional<Crossing> cross_triangle(const glm::dvec3& origin, const glm::dvec3& direction,
                                       const std::array<Vec3, 3>& triangle) {
    const glm::dvec3 first = triangle[1] - triangle[0], second = triangle[2] - triangle[0],
                     normal = glm::cross(first, second);
    const double approach = -glm::dot(direction, normal);
    if (approach < 1e-9) return std::nullopt;
    const glm::dvec3 offset = origin - glm::dvec3(triangle[0]), twist = glm::cross(offset, direction);
    const double u = glm::dot(second, twist) / approach, v = -glm::dot(first, twist) / approach,
                 distance = glm::dot(offset, normal) / approach;
    const double inside = std::min({u, v, 1 - u - v});
    if (inside < -1e-6 || distance < -1e-9) return std::nullopt;
    return Crossing{.normal = glm::normalize(normal), .distance = distance, .grazes = inside < 1e-6};
}

std::vector<Crossing> cross_all(const std::vector<std::pair<IVec3, Cell>>& cells, const Vec3& origin,
                                const Vec3& direction) {
    std::vector<Crossing> crossings;
    const glm::dvec3 unit = glm::normalize(glm::dvec3(direction));
    for (const auto& [at, cell] : cells) {
        const glm::dvec3 local = glm::dvec3(origin) - glm::dvec3(at);
        if (glm::length(glm::cross(local - 0.5, unit)) > 0.9) continue;
        const Half half = cell.a() != air ? Half::a : Half::b;
        for (const Patch& patch : part_of(cell, half).surface()) {
            const auto [corners, count] = patch.polygon();
            for (int i = 2; i < count; ++i)
                if (const auto crossing = cross_triangle(local, unit, {corners[0], corners[i - 1], corners[i]}))
                    crossings.push_back({at, half, crossing->normal, crossing->distance, crossing->grazes});
        }
    }
    return crossings;
}

TEST_F(Picking, MatchesATestAgainstEveryTriangle) {
    std::vector<std::pair<IVec3, Cell>> cells;
    for (int i = 0; i < 288; ++i) {
        const IVec3 at =
            IVec3(i % 8, i / 8 % 6, i / 48) * IVec3(2, 1, 2) - IVec3(7, 1, 5) + IVec3(pick(0, 1), 0, pick(0, 1));
        cells.emplace_back(at, cell_with(all_parts()[i], stone));
        must(world->set(at, cells.back().second));
    }
    int hits = 0, cuts = 0;
    for (int ray = 0; ray < 6000; ++ray) {
        const auto jitter = [&] { return Vec3(pick_in({IVec3(0), IVec3(1023)})) / 1024.0f; };
        const Vec3 target = Vec3(cells[ray % 288].first) + (ray % 7 == 0 ? Vec3(0) : jitter());
        const Vec3 origin = ray % 4 == 0   ? (ray % 8 == 0 ? Vec3(0, 8, 0) : Vec3(-16, 8, -16))
                            : ray % 4 == 1 ? target + Vec3(face_frame(pick(0, 5)).toward * 15)
                                           : Vec3(pick_in({IVec3(-12), IVec3(12)})) + jitter();
        if (material_at(*world, origin) != air || origin == target) continue;
        const std::optional<CellHit> hit = raycast(*world, origin, target - origin, 100);
        bool matched = false;
        for (const Crossing& crossing : cross_all(cells, origin, target - origin)) {
            ASSERT_TRUE(crossing.grazes || (hit && hit->distance < crossing.distance + 1e-3)) << ray;
            matched |= hit && crossing.cell == hit->cell && crossing.half == hit->half &&
                       std::abs(crossing.distance - hit->distance) < 1e-3 &&
                       glm::distance(crossing.normal, hit->normal) < 1e-4f;
        }
        ASSERT_EQ(matched, hit.has_value()) << ray;
        hits += matched;
        cuts += matched && hit->place_cell == hit->cell;
    }
    EXPECT_GT(hits, 4200);
    EXPECT_GT(cuts, 900);
}

TEST_F(Picking, GoesOnThroughAnEmptyHalfAndLiquidAndTellsWhereToPlace) {
    must(world->set({0, 0, 0}, Cell(stone, water, 10)));
    must(world->set({0, 0, 1}, Cell::cube(brick)));
    const CellHit past = raycast(*world, {0.1f, 0.9f, -2}, {0, 0, 1}, 9).value();
    EXPECT_TRUE(past.material == brick && past.distance == 3 && past.place_cell == IVec3(0) &&
                past.place_half == Half::b);
    EXPECT_EQ(raycast(*world, {0.1f, 0.9f, -2}, {0, 0, 1}, 9, RayStops::anything).value().material, water);
    EXPECT_FALSE(raycast(*world, {0.1f, 0.9f, -2}, {0, 0, 1}, 2.9f));
    EXPECT_EQ(raycast(*world, {0.5f, 0.5f, 1.5f}, {1, 2, 3}, 9).value().distance, 0);
    EXPECT_FALSE(raycast(*world, Vec3(NAN), {0, 0, 1}, 9) || raycast(*world, Vec3(5), Vec3(0), 9) ||
                 raycast(*world, Vec3(5), Vec3(1), INFINITY));
}

TEST_F(Regions, TurnWithTheMatterInThem) {
    scatter({IVec3(0), {3, 1, 2}}, glass);
    const Region region = must(world->copy({IVec3(0), {3, 1, 2}}));
    for (int rotation = 0; rotation < rotation_count; ++rotation) {
        const Region turned = rotated(region, rotation);
        must(world->paste(turned, IVec3(30)));
        for (int i = 0; i < 100; ++i) {
            // In sixteenths from the middle, and never on a cut.
            const IVec3 point =
                pick_in(region.box()) * 16 + pick_in({IVec3(0), IVec3(1)}) * 8 + IVec3(1, 2, 4) - region.size * 8;
            EXPECT_EQ(material_at(*world, Vec3(rotate(rotation, point) + turned.size * 8) / 16.0f + 30.0f),
                      material_at(*world, Vec3(point + region.size * 8) / 16.0f));
        }
    }
}

TEST_F(Regions, MirrorWithTheMatterInThem) {
    Region region({6, 24, 2});
    for (int i = 0; i < 288; ++i)
        region.cells[i] = cell_with(all_parts()[i], stone, water).with_state(Half::b, i % 256);
    for (int axis = 0; axis < 3; ++axis) {
        const Region image = mirrored(region, axis, *world->materials());
        region.box().each([&](const IVec3& at) {
            IVec3 there = at;
            there[axis] = region.size[axis] - 1 - at[axis];
            ASSERT_EQ(image[there].state_b(), region[at].state_b());
            for (int i = 0; i < 40; ++i) {
                const Vec3 point = Vec3(pick_in({IVec3(0), IVec3(3)}) * 16 + IVec3(1, 2, 4)) / 64.0f;
                Vec3 flipped = point;
                flipped[axis] = 1 - point[axis];
                ASSERT_EQ(matter_at(image[there], flipped), matter_at(region[at], point));
            }
        });
    }
    Region cube(IVec3(1));
    cube.cells[0] = Cell::cube(stone);
    EXPECT_EQ(mirrored(cube, 0, *world->materials()).cells, cube.cells);
}

TEST_F(Regions, SmoothingFillsInnerEdgesOrCarvesOuterOnes) {
    for (const Smoothing how : {Smoothing::fill, Smoothing::carve}) {
        must(world->fill({{-9, -1, -9}, {9, 0, 9}}, Cell::cube(water)));
        must(world->fill({{-9, -1, -9}, {9, -1, 9}}, Cell::cube(stone)));
        must(world->fill({{0, 0, -9}, {9, 0, 9}}, Cell::cube(brick)));
        must(smooth(*world, {{-3, -1, 0}, {3, 2, 0}}, how));
        const bool fills = how == Smoothing::fill;
        EXPECT_EQ(world->get({-1, 0, 0}), fills ? Cell(brick, water, 10) : Cell::cube(water));
        EXPECT_EQ(world->get({0, 0, 0}), fills ? Cell::cube(brick) : Cell(brick, water, 10));
        EXPECT_EQ(world->get({-1, 0, 1}), Cell::cube(water));
    }
}

double volume_of_obj(const Path& file) {
    std::istringstream lines(must(read_text(file)));
    std::vector<glm::dvec3> points(1);
    double volume = 0;
    for (std::string kind, a, b, c; lines >> kind; std::getline(lines, kind)) {
        if (kind == "v" || kind == "f") lines >> a >> b >> c;
        if (kind == "v") points.emplace_back(std::stod(a), std::stod(b), std::stod(c));
        if (kind == "f")
            volume +=
                glm::dot(points.at(std::stoi(a)), glm::cross(points.at(std::stoi(b)), points.at(std::stoi(c)))) / 6;
    }
    return volume;
}

TEST_F(Regions, ExportAsAClosedSolid) {
    const Scratch folder;
    const CellBox box{IVec3(-4), IVec3(3)}, part{{-2, -4, 0}, {1, 1, 9}};
    scatter(box, brick);
    for (const auto& asked : {std::optional<CellBox>(), std::optional(part)}) {
        double volume = 0;
        asked.value_or(box).each([&](const IVec3& at) { volume += defined_volume(world->get(at)); });
        must(export_obj(*world, asked, folder / "my 城.obj"));
        EXPECT_NEAR(volume_of_obj(folder / "my 城.obj"), volume, 1e-6);
    }
    EXPECT_CONTAINS(must(read_text(folder / "my_城.mtl")), "newmtl brick");
}

}  // namespace
}  // namespace chamfer::test
