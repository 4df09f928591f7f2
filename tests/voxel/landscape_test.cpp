#include "voxel/landscape/landscape.hpp"
#include "core/hash.hpp"
#include "support.hpp"
#include "voxel/landscape/facets.hpp"
#include "voxel/landscape/start.hpp"
#include "voxel/landscape/tree_forms.hpp"
#include "voxel/raycast.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::test {
namespace {

constexpr std::array<IVec3, 6> six_ways{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

void append(std::vector<IVec3>& places, const std::vector<IVec3>& more) {
    places.insert(places.end(), more.begin(), more.end());
}

Grid grid_from(const IVec2& first, int count, int step) {
    Grid grid;
    for (int i = 0; i < count; ++i) {
        grid.x.push_back(first.x + i * step);
        grid.z.push_back(first.y + i * step);
    }
    return grid;
}

IVec2 column_of(const Grid& grid, std::size_t index) {
    return {grid.x[index % grid.x.size()], grid.z[index / grid.x.size()]};
}

/// The eighths of a cell's side that are of a material, by the shapes' inequalities.
unsigned eighths_of(Cell cell, const IVec3& toward, MaterialId material, bool as_neighbour = false) {
    if (!cell.split()) return cell.a() == material ? 255 : 0;
    unsigned eighths = 0;
    for (const Vec3& point : eighth_middles(toward))
        eighths = eighths << 1 |
                  (matter_at(cell, point - Vec3(toward) * (as_neighbour ? 0.999f : 0.001f)) == material ? 1 : 0);
    return eighths;
}

/// The cells that are joined to one by their sides.
std::set<IVec3, PositionOrder> joined_to(const IVec3& first, const auto& belongs) {
    std::set<IVec3, PositionOrder> found{first};
    for (std::vector<IVec3> open{first}; !open.empty();) {
        const IVec3 at = open.back();
        open.pop_back();
        for (const IVec3& way : six_ways)
            if (belongs(at + way) && found.insert(at + way).second) open.push_back(at + way);
    }
    return found;
}

struct Landscapes : WorldTest {
    /// Of stone alone.
    LandscapeSettings settings{
        .biomes = {{.name = "all"}}, .seed = 3, .stone = "stone", .sea = "water", .size = 700, .mountains = 300};
    std::shared_ptr<const Landscape> landscape;

    void make() {
        landscape = must(Landscape::make(settings, *world->materials()));
        must(world->apply(edit::SetGenerator{landscape}));
    }

    /// A brick hut over a cellar, with eaves, and a lamp that has data.
    void add_village() {
        auto hut = std::make_shared<SharedRegion>(Region({9, 7, 7}));
        CellBox{{1, 0, 1}, {7, 5, 5}}.each([&](const IVec3& at) { (*hut)[at] = Cell::cube(brick); });
        CellBox{{2, 1, 2}, {6, 5, 4}}.each([&](const IVec3& at) { (*hut)[at] = Cell(); });
        CellBox{{0, 6, 0}, {8, 6, 6}}.each([&](const IVec3& at) { (*hut)[at] = Cell::cube(brick); });
        (*hut)[{2, 1, 3}] = Cell::cube(lamp);
        settings.structures = {{.name = "village",
                                .buildings = {{hut, 3, {{2, 1, 3, Value::Table{{"gold", 5}}}}}},
                                .count = 5,
                                .radius = 30,
                                .spacing = 160}};
    }

    void add_everything() {
        add_village();
        settings.structures[0].path = "glass";
        settings.ores = {{.material = "lamp", .share = 0.01f}};
        settings.biomes = {
            {.name = "shore", .below = 2, .layers = {{"glass", 2}}},
            {.name = "cold", .heat = 0.4f, .hills = 25, .layers = {{"brick"}}, .cliff = {"lamp", "brick"}},
            {.name = "hot", .heat = 0.6f, .bed = "brick", .plants = {{"ember", 0.3f, 0.5f}}}};
        for (int form = 0; form < 8; ++form)
            settings.biomes[1 + form % 2].trees.push_back(
                {static_cast<TreeForm>(form), "glass", "leaves", form < 5 ? 12 : 4, 0.1f, 0.8f});
    }

    [[nodiscard]] std::vector<Cell> cells_at(const IVec3& origin, int stride = 1) const {
        std::vector<Cell> cells(chunk_cells);
        must(landscape->generate({origin, stride}, cells));
        return cells;
    }
    [[nodiscard]] Locale locale_at(const IVec2& column) const {
        return landscape->locales({{column.x}, {column.y}})[0];
    }
    [[nodiscard]] IVec3 ground_at(const IVec2& column) const {
        return {column.x, std::floor(locale_at(column).height + 0.5f), column.y};
    }

    /// Places on the ground, well apart, for which `wanted(locale)` holds.
    [[nodiscard]] std::vector<IVec3> places_where(std::size_t count, const auto& wanted, IVec2 middle = {}) const {
        const Grid grid = grid_from(middle - 1500, 75, 40);
        const std::vector<Locale> locales = landscape->locales(grid);
        std::vector<IVec3> places;
        for (std::size_t i = 0; i < locales.size() && places.size() < count; ++i)
            if (const std::size_t at = i * 997 % locales.size(); wanted(locales[at]))
                places.push_back(ground_at(column_of(grid, at)));
        EXPECT_EQ(places.size(), count);
        return places;
    }

    /// Shores, lowland, mountains, a cave level and a village.
    [[nodiscard]] std::vector<IVec3> varied_places(IVec2 middle = {}) const {
        std::vector<IVec3> places;
        for (const float height : {0.0f, 12.0f, 30.0f, 90.0f})
            append(places,
                   places_where(
                       3, [&](const Locale& at) { return std::abs(at.height - height) < 2 + height / 8; }, middle));
        places.push_back(places.back() - IVec3(0, 70, 0));
        const IVec3 centre(middle.x, 0, middle.y);
        for (const PlacedBuilding& hut : landscape->buildings_in({centre - 600, centre + 600}) | std::views::take(3))
            places.push_back(hut.box.min);
        return places;
    }

    [[nodiscard]] Region around(const IVec3& place, int reach) const {
        return must(world->copy(CellBox{place, place}.grown(reach)));
    }
};

TEST_F(Landscapes, ACellDoesNotDependOnItsBoxOrOnWhatWasMadeBefore) {
    add_everything();
    make();
    for (const IVec2 middle : {IVec2(0), IVec2(33'550'000, -33'550'000)})
        for (const IVec3& place : varied_places(middle)) {
            const IVec3 origin = (place - 16) & ~3;
            std::map<IVec3, std::vector<Cell>, PositionOrder> chunks;
            std::vector<Cell> pieced;
            cells_of(IVec3(0)).moved(origin).each([&](const IVec3& at) {
                std::vector<Cell>& chunk = chunks[chunk_of(at)];
                if (chunk.empty()) chunk = cells_at(chunk_of(at) * chunk_size);
                pieced.push_back(chunk[index_of(within_chunk(at))]);
            });
            make();
            ASSERT_TRUE(cells_at(origin) == pieced) << origin.x << " " << origin.y << " " << origin.z;
        }
}

TEST_F(Landscapes, ThreadsGetTheSameCellsAtEveryStride) {
    add_everything();
    make();
    const auto box = [](std::size_t i) { return IVec3(i / 6 % 4 * 3, i / 24, 1) * (chunk_size << i % 6); };
    std::vector<std::vector<Cell>> together(48);
    jobs.parallel_for(together.size(), [&](std::size_t i) { together[i] = cells_at(box(i), 1 << i % 6); });
    make();
    for (std::size_t i = together.size(); i-- > 0;) EXPECT_TRUE(cells_at(box(i), 1 << i % 6) == together[i]) << i;
}

TEST_F(Landscapes, VersionOneStaysWhatSavedWorldsWereMadeWith) {
    add_everything();
    std::uint64_t hash = 0;
    for (const SlopeCorners corners : {SlopeCorners::hips, SlopeCorners::facets}) {
        settings.corners = corners;
        make();
        const IVec2 middle = corners == SlopeCorners::hips ? IVec2(0) : IVec2(-33'000'000, 33'000'000);
        std::vector<IVec3> places = varied_places(middle);
        append(places, places_where(2, [](const Locale& at) { return at.water > 0; }, middle));
        for (const IVec3& place : places)
            for (const Cell cell : cells_at((place - 16) & ~3)) hash = mix(hash, cell.bits());
        for (const Locale& locale : landscape->locales(grid_from(middle - 2000, 100, 40)))
            hash = mix(hash, std::bit_cast<std::uint32_t>(locale.height) + locale.biome);
    }
    EXPECT_EQ(hash, 3192221880810686629ULL);
}

TEST_F(Landscapes, SoDoItsDefaultsAndItsTrees) {
    settings = {.biomes = {{.name = "all"}}, .seed = 11, .stone = "stone", .sea_level = 20};
    add_village();
    settings.biomes[0].layers = {{"brick"}};
    settings.biomes[0].plants = {{"ember"}};
    settings.biomes[0].trees = {{.trunk = "glass", .leaves = "leaves"}};
    settings.ores = {{.material = "lamp"}, {.material = "lamp", .within = "brick"}};
    settings.structures.push_back({.name = "hamlet", .buildings = {{settings.structures[0].buildings[0].region}}});
    make();
    std::uint64_t hash = 0;
    for (const IVec3& place : places_where(8, [](const Locale& at) { return at.height > 22; }))
        for (const Cell cell : cells_at((place - 16) & ~3)) hash = mix(hash, cell.bits());
    for (const Locale& locale : landscape->locales(grid_from(IVec2(-6000), 60, 200)))
        hash = mix(mix(hash, std::bit_cast<std::uint32_t>(locale.height)), std::bit_cast<std::uint32_t>(locale.heat));
    for (const PlacedBuilding& hut : landscape->buildings_in({IVec3(-900), IVec3(900)}))
        hash = mix(mix(mix(hash, hut.box.min.x), hut.box.min.y), hut.box.min.z);
    for (int tree = 0; tree < 8 * 6; ++tree)
        for (const auto& [at, cell] :
             land::grow({static_cast<TreeForm>(tree % 8), 3 + tree / 3, glass, leaves, mix(tree)}, 0).cells)
            hash = mix(mix(hash, cell.bits()), at.x + 100 * at.y + 10000 * at.z);
    EXPECT_EQ(hash, 573085492257776090ULL);
}

TEST_F(Landscapes, NeitherPlantsNorLeavesCutATrunk) {
    settings.caves = settings.mountains = 0;
    settings.biomes[0].trees = {{TreeForm::cone, "brick", "leaves", 14, 1}};
    const auto wood = [&] {
        make();
        const IVec3 place = places_where(1, [](const Locale& at) { return at.height > 8; })[0];
        Region region = around(place, 24);
        replace_materials(region, {{leaves, air}, {ember, air}, {stone, air}, {water, air}});
        return std::ranges::count(region.cells, Cell::cube(brick));
    };
    const auto alone = wood();
    settings.biomes[0].plants = {{"ember", 1}};
    EXPECT_GT(alone, 100);
    EXPECT_EQ(wood(), alone);
}

TEST_F(Landscapes, AnyPlaneIsMadeOfPartsThatFit) {
    std::uniform_real_distribution<double> any(-1, 1);
    for (int i = 0; i < 20000; ++i) {
        const glm::dvec4 plane{any(random), any(random), any(random), any(random)};
        land::Corners corners = 0;
        for (int corner = 0; corner < 8; ++corner)
            corners |= (glm::dot(plane, glm::dvec4(glm::dvec3(corner_at(corner)) - 0.5, 1)) > 0) << corner;
        ASSERT_EQ(land::facets().lacking(corners), 0) << int{corners};
    }
    EXPECT_NE(land::facets().lacking(0b01111110), 0);
}

/// A notch is a side of a cut cell that its neighbour does not meet.
struct Notches {
    int cut_cells = 0, notches = 0, overhangs = 0;
    std::set<CellShape> shapes;

    void count_in(const Region& region) {
        region.box().grown(-1).each([&](const IVec3& at) {
            const Cell cell = region[at];
            if (!cell.split()) return;
            ++cut_cells;
            shapes.insert(cell.shape());
            overhangs += region[at - IVec3(0, 1, 0)].empty();
            for (const IVec3& way : six_ways) {
                const unsigned beyond = eighths_of(region[at + way], way, stone, true);
                // With nothing beyond, it may be a level or upright piece of the surface.
                notches += (beyond != 0 || (way.y == 0 && is_gentle)) && (eighths_of(cell, way, stone) & ~beyond) != 0;
                notches += way.y == 0 && is_gentle && (beyond & ~eighths_of(cell, way, stone)) != 0;
            }
        });
    }
    bool is_gentle = false;
};

TEST_F(Landscapes, HillsHaveNoUprightFaceAndUseEveryShapeThatSlopes) {
    settings.mountains = settings.caves = settings.rivers = settings.lakes = 0;
    settings.biomes[0].hills = 20;
    settings.land = 1;
    Notches found{.is_gentle = true};
    for (const SlopeCorners corners : {SlopeCorners::hips, SlopeCorners::facets}) {
        settings.corners = corners;
        make();
        for (int i = 0; i < 10; ++i) found.count_in(around(ground_at({i * 150, i * -70}), 24));
    }
    // A saddle is rare: it takes a pass at just the right height.
    const Grid grid = grid_from(IVec2(0), 500, 1);
    const std::vector<Locale> locales = landscape->locales(grid);
    const auto level = [&](std::size_t i) { return std::floor(locales[i].height + 0.5f); };
    for (std::size_t i = 0; i + 501 < locales.size(); ++i)
        if (i % 500 < 499 && level(i) == level(i + 501) && level(i + 1) == level(i + 500) && level(i) != level(i + 1))
            found.count_in(around(ground_at(column_of(grid, i)), 3));
    EXPECT_GT(found.cut_cells, 5000);
    EXPECT_EQ(found.notches, 0);
    EXPECT_EQ(found.shapes, std::set({CellShape::prism, CellShape::hip, CellShape::saddle, CellShape::corner}));
}

TEST_F(Landscapes, MountainsOverhangAndTheirCellsMeet) {
    settings.caves = 0;
    make();
    Notches found;
    std::size_t loose = 0;
    std::vector<IVec3> cliffs = places_where(80, [](const Locale& at) { return at.height > 80; });
    std::erase_if(cliffs, [&](const IVec3& at) { return std::abs(ground_at({at.x + 8, at.z}).y - at.y) < 12; });
    for (const IVec3& place : cliffs | std::views::take(8)) {
        const Region region = around(place, 16);
        found.count_in(region);
        const auto is_rock = [&](const IVec3& at) { return region.box().contains(at) && !region[at].empty(); };
        region.box().grown(-6).each([&](const IVec3& at) {
            if (!is_rock(at) || is_rock(at - IVec3(0, 1, 0))) return;
            const CellBox near = CellBox{at, at}.grown(5);
            const auto piece = joined_to(at, [&](const IVec3& next) { return near.contains(next) && is_rock(next); });
            loose += std::ranges::all_of(piece, [&](const IVec3& cell) { return near.grown(-1).contains(cell); });
        });
    }
    EXPECT_EQ(loose, 0U);
    EXPECT_GT(found.overhangs, 100);
    EXPECT_EQ(found.notches, 0);
}

TEST_F(Landscapes, NoWaterStandsAgainstAir) {
    settings.caves = settings.rivers = settings.lakes = 1;
    make();
    const auto is_shallow = [](const Locale& at) { return at.water && at.height > static_cast<float>(*at.water) - 2; };
    std::vector<IVec3> shores = places_where(12, [&](const Locale& at) { return is_shallow(at) && at.water == 0; });
    append(shores, places_where(6, [&](const Locale& at) { return is_shallow(at) && at.water > 0; }));
    for (const IVec3& shore : shores) {
        const Region region = around(shore, 14);
        int wet = 0, leaks = 0;
        region.box().grown(-1).each([&](const IVec3& at) {
            if (region[at].a() != water && region[at].b() != water) return;
            ++wet;
            for (const IVec3& way : six_ways)
                leaks +=
                    way.y <= 0 && (eighths_of(region[at], way, water) & eighths_of(region[at + way], way, air, true));
        });
        EXPECT_GT(wet, 0);
        EXPECT_EQ(leaks, 0) << shore.x << " " << shore.z;
    }
}

TEST_F(Landscapes, RiversRunToTheSea) {
    settings.size = 1500;
    settings.rivers = 0;
    add_village();
    make();
    constexpr int side = 900, step = 3;
    const Grid grid = grid_from(IVec2(-side * step / 2), side, step);
    const std::vector<Locale> without = landscape->locales(grid);
    settings.rivers = 1;
    make();
    const std::vector<Locale> with = landscape->locales(grid);

    // Flood from the open sea and from the map's edge, beyond which a river may still get there.
    std::vector<int> open;
    std::vector<bool> reached(with.size());
    const auto reach = [&](int i) {
        if (with[i].water == 0 && !reached[i]) open.push_back(i);
        reached[i] = true;
    };
    for (int i = 0; i < side * side; ++i)
        if (without[i].height < -4 || i < side || i >= side * (side - 1) || (i + 1) % side < 2) reach(i);
    while (!open.empty()) {
        const int at = open.back();
        open.pop_back();
        for (int i = 0; i < 9; ++i) reach(std::clamp(at + (i / 3 - 1) * side + i % 3 - 1, 0, side * side - 1));
    }
    int river = 0, stranded = 0;
    for (int i = 0; i < side * side; ++i) {
        if (with[i].water != 0 || without[i].height < 4) continue;
        ++river;
        stranded += !reached[i];
    }
    EXPECT_GT(river, 3000);
    EXPECT_EQ(stranded, 0);
}

TEST_F(Landscapes, BiomesFollowClimateAndHeightAndBlend) {
    settings.biomes = {{.name = "high", .above = 60},
                       {.name = "cold", .heat = 0.3f, .hills = 2, .layers = {{"brick"}}, .cliff_slope = 99},
                       {.name = "hot", .heat = 0.7f, .hills = 30, .layers = {{"glass"}}, .cliff_slope = 99}};
    settings.caves = 0;
    make();
    const Grid grid = grid_from(IVec2(-1500), 100, 30);
    const std::vector<Locale> locales = landscape->locales(grid);
    const auto shares = landscape->blend(grid);
    int mixed = 0;
    for (std::size_t i = 0; i < locales.size(); ++i) {
        const Locale& at = locales[i];
        ASSERT_NEAR(shares[0][i] + shares[1][i] + shares[2][i], 1, 1e-5);
        ASSERT_GT(shares[at.biome][i], 0);
        mixed += shares[1][i] > 0.2f && shares[2][i] > 0.2f;
        if (at.height > 80) ASSERT_EQ(at.biome, 0);
        if (at.height < 45 && std::abs(at.heat - 0.5f) > 0.1f) ASSERT_EQ(at.biome, at.heat < 0.5f ? 1 : 2);
    }
    EXPECT_GT(mixed, 50);
    for (const int biome : {1, 2})
        for (const IVec3& at : places_where(8, [&](const Locale& it) { return it.biome == biome && it.height > 4; }))
            EXPECT_EQ(top_of_column(*world, {at.x, at.z})->second, biome == 1 ? brick : glass);
}

TEST_F(Landscapes, OresLieInVeinsAtTheirShareAndHeights) {
    settings.caves = 0;
    settings.bottom = -200;
    settings.ores = {{.material = "lamp", .share = 0.004f, .size = 24, .below = -96}};
    make();
    const Region deep = must(world->copy({{0, -160, 0}, {95, -90, 95}}));
    const auto is_ore = [&](const IVec3& at) { return deep.box().contains(at) && deep[at].a() == lamp; };
    std::set<IVec3, PositionOrder> seen;
    int veins = 0;
    deep.box().each([&](const IVec3& at) {
        if (!is_ore(at) || seen.contains(at)) return;
        ++veins;
        seen.merge(joined_to(at, is_ore));
    });
    EXPECT_EQ(seen.rbegin()->y, 63);
    EXPECT_NEAR(static_cast<double>(seen.size()) / (96 * 96 * 64), 0.004, 0.0008);
    EXPECT_NEAR(static_cast<double>(seen.size()) / veins, 22, 6);
}

TEST_F(Landscapes, CavesAreUnderTheGroundAndLeaveTheBottomWhole) {
    make();
    const Region deep = must(world->copy({{0, settings.bottom - 1, 0}, {127, -56, 127}}));
    const auto hollow = static_cast<double>(std::ranges::count(deep.cells | std::views::drop(128 * 128), Cell()));
    EXPECT_GT(hollow / static_cast<double>(deep.cells.size()), 0.005);
    EXPECT_LT(hollow / static_cast<double>(deep.cells.size()), 0.15);
    EXPECT_EQ(std::ranges::count(deep.cells | std::views::take(128 * 128), Cell()), 128 * 128);
    EXPECT_EQ(std::ranges::count(deep.cells | std::views::take(2 * 128 * 128), Cell::cube(stone)), 128 * 128);
}

TEST_F(Landscapes, EveryTreeIsOnePieceWithItsRootsAtEveryStride) {
    for (int form = 0; form < 8; ++form)
        for (const int height : {2, 3, 5, 8, 13, 21, 32})
            for (int level = 0; level < land::tree_levels; ++level) {
                const land::TreeCells tree =
                    land::grow({static_cast<TreeForm>(form), height, brick, leaves, random()}, level);
                const std::map<IVec3, Cell, PositionOrder> cells(tree.cells.begin(), tree.cells.end());
                ASSERT_TRUE(level > 0 || !cells.empty());
                // The ground holds whatever touches it.
                const auto held = joined_to(IVec3(0, -1, 0), [&](const IVec3& at) {
                    return cells.contains(at) || (at.y == -1 && std::max(std::abs(at.x), std::abs(at.z)) < 20);
                });
                for (const auto& [at, cell] : cells)
                    ASSERT_TRUE(held.contains(at)) << form << " " << height << " " << level;
            }
}

TEST_F(Landscapes, FarTerrainIsTheNearTerrainsLikeness) {
    settings.biomes[0].trees = {{TreeForm::round, "brick", "leaves", 12, 0.5f}};
    settings.caves = 0;
    make();
    const IVec3 wood = places_where(1, [](const Locale& at) { return at.height > 20 && at.height < 26; })[0];
    for (int level = 1; level <= 5; ++level) {
        const int stride = 1 << level;
        const IVec3 middle = wood >> level;
        const auto at = [&](const IVec3& cell) { return world->chunk(chunk_of(cell), level)->at(within_chunk(cell)); };
        int green = 0, sloped = 0;
        CellBox{{middle.x - 12, 0, middle.z - 12}, {middle.x + 11, 0, middle.z + 11}}.each([&](IVec3 cell) {
            for (cell.y = 448 >> level; at(cell).empty();) --cell.y;
            green += at(cell).a() == leaves || at(cell).b() == leaves;
            const IVec3 top = cell;
            while (at(cell).a() != stone && at(cell).b() != stone) --cell.y;
            sloped += at(cell).split() || at(top).split();
            const std::vector<Locale> corners =
                landscape->locales(grid_from(IVec2(cell.x, cell.z) * stride, 2, stride));
            const auto [low, high] = std::ranges::minmax(corners | std::views::transform(&Locale::height));
            if (high - low > static_cast<float>(stride)) return;
            EXPECT_NEAR((cell.y + 1) * stride, (low + high) / 2, 2 * stride) << level;
            // From here on a crown rests on the ground.
            for (; level > 1 && cell.y < top.y; ++cell.y) EXPECT_FALSE(at(cell).empty()) << level;
        });
        EXPECT_GT(green, 24 * 24 / 8) << level;
        EXPECT_GT(sloped, 24 * 24 / 8) << level;
    }
}

TEST_F(Landscapes, BuildingsStandWholeOnLevelDryGroundAcrossChunks) {
    add_village();
    settings.biomes[0].hills = 25;
    settings.biomes[0].trees = {{TreeForm::round, "glass", "leaves", 12, 1}};
    make();
    const std::vector<PlacedBuilding> huts = landscape->buildings_in({IVec3(-500), IVec3(500)});
    ASSERT_GT(huts.size(), 15U);
    int across = 0;
    std::set<std::pair<int, int>> fronts;
    for (const PlacedBuilding& hut : huts | std::views::take(30)) {
        across += chunks_of(hut.box).volume() > 1;
        fronts.emplace(hut.front.x, hut.front.z);
        const Region built = must(world->copy(hut.box));
        EXPECT_EQ(std::ranges::count(built.cells, brick, &Cell::a), 7 * 6 * 5 - 5 * 5 * 3 + 9 * 7);
        const Region cellar = must(world->copy({hut.box.min + IVec3(2, 1, 2), hut.box.max - IVec3(2, 1, 2)}));
        EXPECT_EQ(std::ranges::count(cellar.cells, Cell()), 5 * 5 * 3 - 1);
        const int ground = hut.box.min.y + 3;
        CellBox{{hut.box.min.x - 1, ground, hut.box.min.z - 1}, {hut.box.max.x + 1, ground, hut.box.max.z + 1}}.each(
            [&](const IVec3& at) {
                if (hut.box.grown(-1).contains(at)) return;
                EXPECT_TRUE(world->get(at).empty());
                EXPECT_EQ(world->get(at - IVec3(0, 1, 0)), Cell::cube(stone));
            });
        int with_data = 0;
        hut.box.each([&](const IVec3& at) {
            if (world->data(at).is_null()) return;
            ++with_data;
            EXPECT_EQ(world->get(at).a(), lamp);
        });
        EXPECT_EQ(with_data, 1);
    }
    EXPECT_GT(across, 3);
    EXPECT_EQ(fronts.size(), 4U);
}

TEST_F(Landscapes, AChestIsFullOnceWhateverIsEditedAndSaved) {
    add_village();
    make();
    std::vector<IVec3> chests;
    for (const auto& [cell, data] : landscape->data_in({IVec3(-500), IVec3(500)}))
        if (std::ranges::none_of(chests, [&](const IVec3& other) { return chunk_of(other) == chunk_of(cell); }))
            chests.push_back(cell);
    ASSERT_GE(chests.size(), 4U);
    const Scratch folder;
    {
        WorldFile file(*world);
        must(file.open(folder / "a.world"));
        must(world->set_data(chests[0], {}));
        must(world->set(chests[1], Cell()));
        must(world->set(chests[1], Cell::cube(lamp)));
        must(world->set(chests[2] ^ 1, Cell::cube(glass)));
        must(file.save());
    }
    world = make_world(jobs);
    WorldFile file(*world);
    must(file.open(folder / "a.world"));
    make();
    EXPECT_TRUE(world->data(chests[0]).is_null());
    EXPECT_TRUE(world->data(chests[1]).is_null());
    EXPECT_EQ(world->data(chests[2])["gold"], Value(5));
    EXPECT_EQ(world->data(chests[3])["gold"], Value(5));
    EXPECT_FALSE(file.has_unsaved_edits());
}

TEST_F(Landscapes, AStartIsDryLevelAndOpenForAnySeed) {
    add_everything();
    for (int seed = 0; seed < 12; ++seed) {
        settings.seed = seed;
        make();
        const std::vector<int> biomes{1 + seed % 2};
        const std::optional<IVec3> start = find_start(*world, *landscape, {0, 0}, biomes);
        ASSERT_TRUE(start) << seed;
        EXPECT_EQ(locale_at({start->x, start->z}).biome, biomes[0]);
        const Cell floor = world->get(*start - IVec3(0, 1, 0));
        EXPECT_TRUE(!floor.empty() && !floor.split() && floor.a() != water && floor.a() != leaves) << seed;
        for (int up = 0; up < 40; ++up) EXPECT_TRUE(world->get(*start + IVec3(0, up, 0)).empty()) << seed;
    }
    settings.land = 0;
    make();
    EXPECT_FALSE(find_start(*world, *landscape, {0, 0}));
}

TEST_F(Landscapes, NothingIsOutsideTheHeightsThatItGives) {
    add_everything();
    settings.land = 1;
    settings.sea_level = 100;
    settings.mountains = 500;
    make();
    const std::vector<Locale> locales = landscape->locales(grid_from(IVec2(-6000), 300, 40));
    const auto [low, high] = std::ranges::minmax(locales | std::views::transform(&Locale::height));
    EXPECT_GT(low, 90);
    EXPECT_GT(high, 400);
    EXPECT_LT(high + 12, landscape->heights({}).y);
}

TEST_F(Landscapes, WrappingIsRefusedInEitherOrder) {
    make();
    EXPECT_CONTAINS(refusal(world->apply(edit::SetWrap{{512, 0, 512}})), "cannot wrap");
    world = make_world(jobs);
    must(world->apply(edit::SetWrap{{512, 0, 512}}));
    EXPECT_CONTAINS(refusal(world->apply(edit::SetGenerator{landscape})), "cannot wrap");
}

}  // namespace
}  // namespace chamfer::test
