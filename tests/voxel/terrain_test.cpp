#include "voxel/terrain/terrain.hpp"
#include "core/hash.hpp"
#include "support.hpp"
#include "voxel/raycast.hpp"
#include "voxel/terrain/noise.hpp"

namespace chamfer::test {
namespace {

struct Terrain : WorldTest {
    TerrainSettings settings{
        .seed = 3,
        .height = 4,
        .relief = {{.size = 60, .height = 14}, {.size = 50, .height = 8, .shape = ReliefShape::cliffs}},
        .layers = {{.material = "brick", .depth = 1}, {.material = "stone"}},
        .sea = "water",
        .caves = Caves{.entrances = 0.5f},
        .trees = {{{.spacing = 7}, "glass", "leaves"}, {{.spacing = 11}, "glass", "leaves", Crown::cone, 14}}};

    [[nodiscard]] std::shared_ptr<const Generator> make() const {
        return must(make_terrain(settings, *world->materials()));
    }

    [[nodiscard]] std::vector<Cell> cells_at(const SampleBox& box) const {
        std::vector<Cell> cells(chunk_cells);
        must(make()->generate(box, cells));
        return cells;
    }
};

TEST_F(Terrain, ACellDoesNotDependOnTheBoxThatItIsMadeIn) {
    must(world->apply(voxel::edit::SetGenerator{make()}));
    for (int i = 0; i < 12; ++i) {
        const IVec3 origin = pick_in({{-200, -40, -200}, {200, 5, 200}});
        ASSERT_TRUE(must(world->copy(cells_of(IVec3(0)).moved(origin & ~3))).cells == cells_at({origin & ~3})) << i;
    }
}

TEST_F(Terrain, RepeatsWithTheWorldAndChangesWithTheSeed) {
    const IVec3 period(96, 0, 160);
    const std::vector<Cell> across_the_seam = cells_at({{-16, -8, -16}, 1, period});
    EXPECT_TRUE(across_the_seam == cells_at({{80, -8, 144}, 1, period}));
    const Noise noise{7, 40, 3, period};
    EXPECT_NEAR(noise.at(95.999, 159.999), noise.at(0, 0), 1e-3);
    settings.seed = 4;
    EXPECT_FALSE(across_the_seam == cells_at({{-16, -8, -16}, 1, period}));
}

TEST_F(Terrain, StaysWhatSavedWorldsWereMadeWith) {
    settings.ores = {{"lamp", "stone"}};
    std::uint64_t hash = 0;
    for (const int y : {-32, 0})
        for (const Cell cell : cells_at({{64, y, -32}})) hash = mix(hash, cell.bits());
    EXPECT_EQ(hash, 8276849164679572660ULL);
}

TEST_F(Terrain, StaysTheSameAtEveryStrideTerraceAndWrap) {
    settings.relief.push_back({.size = 90, .height = 60, .octaves = 3, .shape = ReliefShape::ridges, .coverage = 0.5f});
    settings.layers.insert(settings.layers.begin(), {{.material = "lamp", .steeper_than = 1}, {"ember", 3, 9}});
    settings.trees[0].on = {"brick"};
    settings.trees[1].coverage = 0.4f;
    std::uint64_t hash = 0;
    for (int i = 0; i < 24; ++i) {
        settings.terrace = 1 + i % 8;
        const int stride = 1 << i % 5;
        const std::shared_ptr<const Generator> generator = make();
        for (const int y : {0, -1, 1}) {
            std::vector<Cell> cells(chunk_cells);
            const IVec3 period = i % 3 == 0 ? IVec3(1024, 0, 512) : IVec3(0);
            must(generator->generate({IVec3(i - 12, y, i % 7) * chunk_size * stride, stride, period}, cells));
            // A prism with no state takes four bytes.
            std::vector<std::uint32_t> words(chunk_cells);
            std::ranges::transform(cells, words.begin(), [](Cell cell) { return cell.bits() ^ cell.bits() >> 32; });
            hash = hash_text({reinterpret_cast<const char*>(words.data()), std::span(words).size_bytes()}, hash);
        }
    }
    EXPECT_EQ(hash, 463778162479186734ULL);
}

TEST_F(Terrain, NoiseOverManyPlacesIsExactlyTheNoiseAtEach) {
    for (int i = 0; i < 30; ++i) {
        const Noise noise{random(), static_cast<float>(pick(2, 300)), pick(1, 8), pick_in({IVec3(0), IVec3(2)}) * 96};
        Grid grid;
        for (int x = pick(-4000, 4000), count = pick(1, 20); count > 0; --count) grid.x.push_back(x += pick(1, 9));
        for (int z = pick(-4000, 4000), count = pick(1, 9); count > 0; --count) grid.z.push_back(z += pick(1, 40));
        const std::array heights{pick(-99, 0), pick(0, 99)};
        std::vector<IVec2> places;
        std::vector<float> flat, deep;
        for (const int z : grid.z)
            for (const int x : grid.x) {
                places.emplace_back(x, z);
                flat.push_back(noise.at(x, z));
            }
        for (const int y : heights)
            for (const IVec2& place : places) deep.push_back(noise.at(place.x, y, place.y));
        ASSERT_EQ(noise.over(grid), flat);
        ASSERT_EQ(noise.over(places), flat);
        ASSERT_EQ(noise.over(grid, heights), deep);
    }
}

TEST_F(Terrain, HasRampsAtEveryStepCutCornersCavesAndASeaThatStaysIn) {
    settings.trees.clear();
    must(world->apply(voxel::edit::SetGenerator{make()}));
    const CellBox box{{-48, -30, -48}, {47, 30, 47}};
    const Region land = must(world->copy(box));
    int corners = 0, shore = 0, cave = 0, spills = 0;
    land.box().grown(-1).each([&](const IVec3& at) {
        const Cell cell = land[at];
        corners += cell.split() && rotate(cell.rotation(), {1, 0, 1}).y == 0;
        shore += cell.split() && cell.b() == water;
        cave += cell.empty() && at.y + box.min.y < 0;
        for (int side = 0; cell.b() == water && side < side_count; ++side)
            spills += side != 2 && land[at + face_frame(side).toward].b() == air;
    });
    EXPECT_GT(std::min({corners, shore, cave}), 50);
    EXPECT_EQ(spills, 0);

    settings.caves.reset();
    settings.relief.pop_back();
    must(world->apply(voxel::edit::SetGenerator{make()}));
    const Region hills = must(world->copy(box));
    hills.box().grown(-1).each([&](const IVec3& at) {
        const auto ground = [&](const IVec3& step) {
            return hills[at + step].b() == stone || hills[at + step].b() == brick;
        };
        if (!ground({0, 0, 0}) && ground({0, -1, 0}) && ground({1, 0, 0}) && !ground({-1, 0, 0}))
            ASSERT_TRUE(hills[at].split());
    });
}

TEST_F(Terrain, FromAfarTheGroundIsWithinOneSampleAndHasPrisms) {
    settings = {.seed = 1, .layers = settings.layers};
    must(world->apply(voxel::edit::SetGenerator{make()}));
    for (int level = 1; level <= 3; ++level) {
        const int stride = 1 << level;
        EXPECT_TRUE(std::ranges::any_of(world->chunk({0, 0, 0}, level)->palette(), &Cell::split) ||
                    std::ranges::any_of(world->chunk({0, -1, 0}, level)->palette(), &Cell::split));
        for (int i = 0; i < 20; ++i) {
            IVec3 sample = pick_in({{0, 63, 0}, {31, 63, 31}});
            while (world->chunk(chunk_of(sample), level)->at(within_chunk(sample)).b() == air) --sample.y;
            const int top = top_of_column(*world, IVec2(sample.x, sample.z) * stride + stride / 2).value().first;
            EXPECT_NEAR((sample.y + 1) * stride, top, stride + settings.terrace);
        }
    }
}

TEST_F(Terrain, StructuresStandOnTheirGroundOnePerSquare) {
    Structure tower;
    tower.region = std::make_shared<SharedRegion>(Region({1, 3, 1}));
    std::ranges::fill(tower.region->cells, Cell::cube(lamp));
    std::tie(tower.spacing, tower.chance, tower.sink, tower.on) =
        std::tuple(16, 1.0f, 1, std::vector<std::string>{"brick"});
    settings = {.height = 31, .relief = {}, .layers = settings.layers, .structures = {tower}};
    must(world->apply(voxel::edit::SetGenerator{make()}));
    for (const auto [y, expected] : {std::pair(29, 0), {30, 16}, {32, 16}, {33, 0}})
        EXPECT_EQ(std::ranges::count(must(world->copy({{-32, y, -32}, {31, y, 31}})).cells, lamp, &Cell::a), expected);
}

}  // namespace
}  // namespace chamfer::test
