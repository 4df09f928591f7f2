#include "voxel/models.hpp"

#include "support.hpp"
#include "voxel/coarsen.hpp"
#include "voxel/export.hpp"
#include "voxel/landscape/landscape.hpp"
#include "voxel/mesh_workers.hpp"
#include "voxel/raycast.hpp"
#include "voxel/surface.hpp"

namespace chamfer::test {
namespace {

/// No two of its measures are alike, so every rotation gives another solid.
const std::vector<ModelBox> crank{{0.1f, 0, 0.2f, 0.45f, 0.7f, 0.55f}, {0.45f, 0.3f, 0.25f, 0.95f, 0.6f, 0.4f}};

struct BlockModels : WorldTest {
    MaterialId define(Material material) const { return must(world->define_material(std::move(material))); }
    MaterialId fence(const std::string& name, const std::string& joins = "") const {
        return define(
            {.name = name,
             .model = BlockModel{{{0.4f, 0, 0.4f, 0.6f, 1, 0.6f}}, {{0.45f, 0.5f, 0, 0.55f, 0.9f, 0.4f}}, joins}});
    }
    [[nodiscard]] ChunkMesh mesh(const MeshOptions& options = {}) const {
        return Mesher().mesh(world->neighbourhood(IVec3(0)), *world->materials(), options);
    }
    [[nodiscard]] std::vector<Face> faces_of(MaterialId id) const {
        std::vector<Face> faces = mesh().faces;
        std::erase_if(faces, [&](Face face) { return face.material() != id; });
        return faces;
    }
    Vec3 any_point() { return Vec3(pick(0, 9999), pick(0, 9999), pick(0, 9999)) / 1e4f + 3e-5f; }

    /// From the declaration alone: the point is turned back, and not the boxes forward.
    static bool in_crank(int rotation, const Vec3& point) {
        Vec3 local;
        for (int axis = 0; axis < 3; ++axis)
            local[axis] = glm::dot(point - 0.5f, Vec3(rotate(rotation, IVec3(axis == 0, axis == 1, axis == 2)))) + 0.5f;
        return std::ranges::any_of(crank, [&](const ModelBox& box) {
            return local == glm::clamp(local, Vec3(box[0], box[1], box[2]), Vec3(box[3], box[4], box[5]));
        });
    }
};

TEST_F(BlockModels, AMirroredLadderLiesWhereItsMirrorImageDoes) {
    const MaterialId ladder = define({.name = "ladder", .model = BlockModel{{{0.25f, 0, 0, 0.75f, 0.5f, 0.125f}}}});
    const auto box_of = [&](const Region& region) {
        must(world->paste(region, IVec3(0)));
        return model_boxes(*world, IVec3(0)).at(0).box;
    };
    Region region(IVec3(1));
    for (const MaterialId rest : {air, ladder, water})
        for (int i = 0; i < 3 * rotation_count; ++i) {
            const int axis = i % 3;
            region.cells[0] = Cell(ladder, rest, i / 3);
            Bounds expected = box_of(region);
            expected.max[axis] = 1 - std::exchange(expected.min[axis], 1 - expected.max[axis]);
            const Bounds image = box_of(mirrored(region, axis, *world->materials()));
            ASSERT_TRUE(image.min == expected.min && image.max == expected.max) << rest << " " << i;
        }
}

TEST_F(BlockModels, AreMeshedAndPickedWhereTheirTurnedBoxesAre) {
    const MaterialId id = define({.name = "crank", .model = BlockModel{crank}});
    int hits = 0;
    for (int rotation = 0; rotation < rotation_count; ++rotation) {
        must(world->set(IVec3(0), Cell::cube(id).with_rotation(rotation)));
        for (const Face face : faces_of(id)) {
            const auto corner = [&](int i) { return any_vertex(face, i, *world->materials()); };
            const Vec3 near_corner = glm::mix(corner(0).position, corner(2).position, 0.02f), normal = corner(0).normal;
            EXPECT_TRUE(in_crank(rotation, near_corner - normal * 1e-3f));
            EXPECT_FALSE(in_crank(rotation, near_corner + normal * 1e-3f));
            EXPECT_GT(
                glm::dot(glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position),
                         normal),
                0);
        }
        EXPECT_EQ(faces_of(id).size(), 11);
        for (int i = 0; i < 60; ++i) {
            const Vec3 from = any_point() * 3.0f - 1.0f, way = glm::normalize(any_point() - from);
            EXPECT_EQ(material_at(*world, from) == id, in_crank(rotation, from));
            float marched = 0;
            while (marched < 4 && !in_crank(rotation, from + way * marched)) marched += 1e-3f;
            const std::optional<CellHit> hit = raycast(*world, from, way, 4);
            // The march can step over the very tip of a corner.
            if (hit && hit->distance < marched - 2e-3f) {
                EXPECT_TRUE(in_crank(rotation, Vec3(hit->position) - hit->normal * 1e-5f));
                continue;
            }
            ASSERT_EQ(hit.has_value(), marched < 4);
            if (!hit || marched == 0) continue;
            ++hits;
            EXPECT_NEAR(hit->distance, marched, 2e-3f);
            EXPECT_FALSE(in_crank(rotation, Vec3(hit->position) + hit->normal * 1e-3f));
            EXPECT_TRUE(hit->place_cell == IVec3(hit->normal));
        }
    }
    EXPECT_GT(hits, 200);
}

TEST_F(BlockModels, LeaveOtherFacesAndLightAsAirOrTheirLiquidWould) {
    const MaterialId post = fence("post");
    const CellBox box{{-2, 0, 26}, {5, 5, 33}};
    scatter(box, lamp);
    std::vector<std::pair<IVec3, Cell>> bare;
    box.each([&](const IVec3& at) {
        const int kind = pick(0, 9);
        if (kind > 2) return;
        const MaterialId rest = std::array{air, water, stone}[kind];
        must(world->set(at, Cell(post, rest, 5, CellShape::hip)));
        bare.emplace_back(at, rest == stone ? Cell(air, stone, 5, CellShape::hip) : Cell::cube(rest));
    });
    const auto areas = [&] {
        std::map<std::pair<int, int>, double> sums;
        ChunkMesh parts = mesh({.ambient_occlusion = true});
        std::erase_if(parts.faces, [](Face face) { return face.is_model(); });
        for (const Placed& face : place_faces(parts, {}))
            sums[{face.face.material(), face.face.direction()}] += face.area();
        return sums;
    };
    const auto light = [&] { return LightVolume(Lighter().light(*world, IVec3(0), world->neighbourhood(IVec3(0)))); };
    const auto with_models = areas();
    const LightVolume lit = light();
    const Region coarse = coarsen(must(world->copy(box)), *world->materials());
    EXPECT_GT(faces_of(post).size(), 200);
    EXPECT_TRUE(std::ranges::none_of(mesh({.sealed = true}).faces, &Face::is_model));
    for (const auto& [at, cell] : bare) must(world->set(at, cell));
    ASSERT_EQ(areas().size(), with_models.size());
    for (const auto& [kind, area] : areas()) EXPECT_NEAR(with_models.at(kind), area, 1e-3);
    EXPECT_TRUE(light() == lit);
    EXPECT_TRUE(coarsen(must(world->copy(box)), *world->materials()).cells == coarse.cells);
}

TEST_F(BlockModels, JoinTheirOwnKindAndWholeSolidSidesInEveryTurn) {
    const MaterialId oak = fence("oak", "fence"), birch = fence("birch", "fence"), bars = fence("bars");
    const std::vector<std::pair<Cell, bool>> neighbours{{{}, false},
                                                        {Cell::cube(birch), true},
                                                        {Cell(oak, water), true},
                                                        {Cell::cube(bars), false},
                                                        {Cell::cube(stone), true},
                                                        {Cell::cube(water), false},
                                                        {Cell(stone, air, 0, CellShape::slab), false},
                                                        {Cell(stone, brick, 3, CellShape::hip), true}};
    for (int round = 0; round < 40; ++round) {
        must(world->set(IVec3(0), Cell::cube(oak).with_rotation(rotation_about(1, round))));
        std::map<int, bool> joins;
        for (const int side : {0, 1, 4, 5}) {
            const auto [cell, expected] = neighbours[pick(0, 7)];
            must(world->set(face_frame(side).toward, cell));
            joins[side] = expected;
        }
        for (const auto [side, expected] : joins) {
            const Vec3 rail = Vec3(0.5f, 0.7f, 0.5f) + Vec3(face_frame(side).toward) * 0.3f;
            EXPECT_EQ(material_at(*world, rail) == oak, expected);
            EXPECT_EQ(std::ranges::any_of(
                          faces_of(oak),
                          [&](Face face) {
                              const auto at = [&](int i) { return any_vertex(face, i, *world->materials()).position; };
                              return glm::distance((at(0) + at(2)) / 2.0f, rail + Vec3(0, 0.2f, 0)) < 1e-4f;
                          }),
                      expected);
        }
    }
}

TEST_F(BlockModels, ChangeWithTheStateAndShareNoLooks) {
    const MaterialId crop = define(
        {.name = "crop",
         .texture = "seed",
         .states = {{.from = 2, .texture = "shoot"}, {.texture = "ear"}, {.from = 200, .color = Color{1, 0, 0}}}});
    const MaterialId gate = define({.name = "gate",
                                    .model = BlockModel{{{0, 0, 0, 1, 1, 0.1f}}},
                                    .states = {{.from = 1, .model = BlockModel{{{0, 0, 0, 0.1f, 1, 1}}}}}});
    for (const auto& [state, image] :
         {std::pair(0, "seed"), {1, "seed"}, {2, "shoot"}, {3, "ear"}, {199, "ear"}, {255, "seed"}}) {
        must(world->set(IVec3(0), Cell(water, crop, 0, CellShape::slab, 7, state)));
        const Material& shown = world->materials()->look(mesh().faces.front().material()).material;
        EXPECT_EQ(std::get<std::string>(shown.texture), image);
        EXPECT_EQ(shown.color.g, state == 255 ? 0 : 1);
    }
    for (const int state : {0, 1}) {
        must(world->set(IVec3(0), Cell::cube(gate, state)));
        EXPECT_EQ(raycast(*world, {0.5, 0.5, 2}, {0, 0, -1}, 5).has_value(), state == 0);
    }
}

TEST(BlockLooks, RunOutWithAnErrorAndComeBackWhenRedeclared) {
    Materials materials;
    Material many{.states = std::vector<StateLook>(256)};
    for (int i = 0; i < 15; ++i) {
        many.name = std::to_string(i);
        for (int again = 0; again < 2; ++again) must(materials.define(many));
    }
    many.name = "last";
    EXPECT_CONTAINS(refusal(materials.define(many)), "no room");
    must(materials.define({.name = "0"}));
    must(materials.define(many));
    while (materials.define({.name = fmt::format("plain {}", materials.size())})) continue;
    std::set<MaterialId> looks;
    for (MaterialId id = 1; id < static_cast<MaterialId>(materials.size()); ++id)
        for (int state = 0; state <= max_state; ++state) {
            looks.insert(materials.look_of(id, state));
            ASSERT_EQ(materials.look(materials.look_of(id, state)).material.name, materials[id].name);
        }
    EXPECT_EQ(looks.size(), max_materials);
}

TEST_F(BlockModels, AreExportedWithTheirVolume) {
    const MaterialId id = define({.name = "box", .model = BlockModel{{crank[0]}}});
    for (int i = 0; i < rotation_count; ++i) must(world->set({i, 0, 0}, Cell::cube(id).with_rotation(i)));
    const Scratch folder;
    must(export_obj(*world, std::nullopt, folder / "a.obj", folder.path()));
    std::istringstream text(must(read_text(folder / "a.obj")));
    std::vector<glm::dvec3> points, normals;
    double volume = 0;
    for (std::string line; std::getline(text, line);) {
        std::ranges::replace(line, '/', ' ');
        std::istringstream words(line);
        std::string kind;
        std::array<double, 9> n{};
        words >> kind;
        for (double& number : n) words >> number;
        if (kind == "v" || kind == "vn") (kind == "v" ? points : normals).emplace_back(n[0], n[1], n[2]);
        if (kind != "f") continue;
        const auto at = [&](int i) { return points.at(std::lround(n[i]) - 1); };
        volume += glm::dot(at(0), glm::cross(at(3), at(6))) / 6;
        EXPECT_NEAR(
            glm::dot(glm::normalize(glm::cross(at(3) - at(0), at(6) - at(0))), normals.at(std::lround(n[2]) - 1)), 1,
            1e-5);
    }
    EXPECT_NEAR(volume, 24 * 0.35 * 0.7 * 0.35, 1e-4);
}

TEST_F(BlockModels, AndPartsAreOutlinedAlongTheirTrueEdges) {
    const auto length_of = [&](Cell cell) {
        must(world->set(IVec3(0), cell));
        float length = 0;
        for (const auto& [from, to] : edges_of(surface_at(*world, IVec3(0), Half::a)))
            length += glm::distance(from, to);
        return length;
    };
    const float root2 = std::numbers::sqrt2_v<float>;
    EXPECT_EQ(length_of({}), 0);
    EXPECT_NEAR(length_of(Cell::cube(stone)), 12, 1e-4);
    EXPECT_NEAR(length_of(Cell::cube(fence("post"))), 4 + 8 * 0.2, 1e-4);
    for (int rotation = 0; rotation < rotation_count; ++rotation) {
        EXPECT_NEAR(length_of({stone, air, rotation}), 7 + 2 * root2, 1e-4);
        EXPECT_NEAR(length_of({stone, air, rotation, CellShape::slab}), 10, 1e-4);
        EXPECT_NEAR(length_of({stone, air, rotation, CellShape::stair}), 14, 1e-4);
        EXPECT_NEAR(length_of({stone, air, rotation, CellShape::corner}), 3 + 3 * root2, 1e-4);
        EXPECT_NEAR(length_of({stone, air, rotation, CellShape::hip}), 5 + 2 * root2 + std::sqrt(3.0), 1e-4);
    }
}

TEST_F(BlockModels, TintsAreThoseOfTheBiomesAtEachChunksCorners) {
    define({.name = "stone", .biome_tint = true});
    LandscapeSettings settings;
    settings.stone = "stone";
    settings.biomes = {{.name = "cold", .heat = 0.3f, .wetness = 0.5f, .tint = {0, 0, 1}},
                       {.name = "hot", .heat = 0.7f, .wetness = 0.5f, .tint = {1, 0, 0}}};
    const auto landscape = must(Landscape::make(settings, *world->materials()));
    must(world->apply(edit::SetGenerator{landscape}));
    MeshWorkers workers(jobs);
    workers.start_over(world.get(), {.light = false});
    std::array<int, 2> pure{};
    for (int i = 0; i < 40; ++i) {
        const int level = i % 3, size = chunk_size << level;
        const IVec2 column(pick(-200, 200), pick(-200, 200));
        const float ground = landscape->locales({{column.x * size}, {column.y * size}})[0].height;
        const MeshOrder order{{{column.x, floor_div(static_cast<int>(ground), size), column.y}, level}};
        const auto built = workers.build_now({&order, 1})[0].update.mesh;
        for (int corner = 0; corner < 4 && built; ++corner) {
            const IVec2 at = (column + IVec2(corner % 2, corner / 2)) * size;
            const Vec3 tint = built->tints[corner];
            EXPECT_NEAR(tint.r + tint.b, 1, 1e-3);
            if (std::abs(tint.r - tint.b) < 0.99f) continue;
            const int biome = landscape->locales({{at.x}, {at.y}})[0].biome;
            EXPECT_EQ(tint.r > tint.b, biome == 1);
            ++pure[biome];
        }
    }
    EXPECT_GT(std::min(pure[0], pure[1]), 10);
}

}  // namespace
}  // namespace chamfer::test
