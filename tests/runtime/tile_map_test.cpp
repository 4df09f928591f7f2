#include "import/tile_map.hpp"
#include "import/formats.hpp"
#include "reflect/json.hpp"
#include "runtime/screen.hpp"

namespace chamfer::test {
namespace {

using TileMaps = Screen;
using Box = glm::ivec4;

std::string tmx(std::string_view size, std::string_view contents, std::string_view orientation = "orthogonal") {
    return fmt::format("<?xml version='1.0'?>\n<map orientation='{}' {}>\n{}\n</map>", orientation, size, contents);
}

constexpr std::string_view four_by_two = "width='4' height='2' tilewidth='4' tileheight='4'";
constexpr std::string_view one_tile =
    R"(<tileset firstgid='1' name='set' tilewidth='4' tileheight='4'><image source='t.png'/>
    <tile id='0' type='wall'><properties><property name='hard' type='int' value='3'/></properties></tile></tileset>)";

TEST_F(TileMaps, EveryCorpusMapMatchesItsReferencePictureAndCounts) {
    SKIP_WITHOUT_CORPUS();
    const Value cases = must(read_json(corpus("tiled/expected.json")))["cases"];
    ASSERT_FALSE(cases.table().empty());
    for (const auto& [name, expected] : cases.table()) {
        SCOPED_TRACE(name);
        Path path = corpus("tiled") / name;
        const Value facts = importer::format_of(path)->inspect(must(importer::read_tile_map(path)));
        for (const char* key : {"size", "tile_size", "orientation", "infinite", "tile_layers", "objects"})
            EXPECT_EQ(to_json(facts[key]), to_json(expected[key]));
        EXPECT_EQ(facts["picture"]["origin"], expected["picture"]["origin"]);

        const sim::Project viewer = must(sim::Project::open(path));
        presentation.reset();
        session = must(sim::Session::open(jobs, viewer, options));
        must(session->load(*viewer.natural_size));
        Image reference = premultiplied(must(importer::read_image(path.replace_extension(".expected.png"))));
        for (Pixel& pixel : reference.pixels) pixel.a = 255;
        EXPECT_LE(difference(shoot(), reference), name.starts_with("numbers") ? 6 : 2);
    }
}

TEST_F(TileMaps, AllEightFlipsMatchTheImageInEveryEncoding) {
    save("t.png", {4, 4}, coordinates);
    const Image expected = picture({16, 12}, [](int x, int y) {
        const int flags = y < 8 ? y / 4 * 4 + x / 4 : x / 4 * 2;
        const int u = (flags & 4) != 0 ? 3 - x % 4 : x % 4;
        const int v = (flags & 2) != 0 ? 3 - y % 4 : y % 4;
        return (flags & 1) != 0 ? coordinates(v, u) : coordinates(u, v);
    });
    std::string objects;
    for (std::uint32_t i = 0; i < 4; ++i)
        objects += fmt::format("<object gid='{}' x='{}' y='12'/>", i << 30 | 1, 4 * i);
    for (const char* data :
         {"encoding='csv'>1,536870913,1073741825,1610612737,\r\n2147483649,2684354561,3221225473,3758096385",
          "encoding='base64'>AQAAAAEAACABAABAAQAAYAEAAIABAACgAQAAwAEAAOA=",
          "encoding='base64' compression='zlib'>eJxjZGBgYGRgUABiByBOAOIGIF4AxAeA+AEAIDADiQ=="}) {
        folder.write("m.tmx", tmx(four_by_two,
                                  fmt::format("{}<layer name='a'><data {}</data></layer><objectgroup>{}</objectgroup>",
                                              one_tile, data, objects)));
        EXPECT_EQ(show("map = assets.tilemap('m.tmx') draw.tilemap(map) tile = map:tile(3, 1)", {16, 12}), expected)
            << data;
        EXPECT_EQ(text("map:get(3, 1), tile.id, tile.local_id, tile.type, tile.properties.hard, tile.flip_x"),
                  "1\t1\t0\twall\t3\ttrue");
    }
}

TEST_F(TileMaps, PathsAreTakenFromTheFileThatHoldsThem) {
    save("sets/img/t.png", {4, 4}, coordinates);
    folder.write("sets/t.tsx",
                 "<tileset name='t' tilewidth='4' tileheight='4'>\n<image source='img\\t.png'/></tileset>");
    const Path map =
        folder.write("maps/a/level.tmx", tmx(four_by_two, R"(<tileset firstgid='1' source='../../sets/t.tsx'/>
        <layer><data encoding='csv'>1,1,1,1,1,1,1,1</data></layer>)"));
    const Path home = std::filesystem::current_path();
    for (const Path& place : {folder.path(), folder / "maps/a", folder / "sets/img"}) {
        std::filesystem::current_path(place);
        must(open(map.lexically_relative(place), {16, 8}));
        EXPECT_EQ(shoot(), picture({16, 8}, [](int x, int y) { return coordinates(x % 4, y % 4); }));
    }
    std::filesystem::current_path(home);
    std::filesystem::remove(folder / "sets/img/t.png");
    EXPECT_CONTAINS(refusal(importer::read_tile_map(map)), "sets/t.tsx:1");
    EXPECT_CONTAINS(refusal(importer::read_tile_map(map)), "img/t.png");
}

TEST_F(TileMaps, TallTilesAndObjectsAreAnchoredAsInTiled) {
    save("t.png", {32, 64}, coordinates);
    const auto place = [&](std::string_view alignment, std::string_view layer, const std::string& query) {
        folder.write(
            "m.tmx",
            tmx("width='1' height='5' tilewidth='32' tileheight='32'",
                fmt::format(
                    "<tileset firstgid='1' tilewidth='32' tileheight='64' {}><image source='t.png'/></tileset>{}",
                    alignment, layer)));
        const Box ink =
            ink_bounds(show("local map = assets.tilemap('m.tmx') draw.tilemap(map) it = " + query, {128, 200}));
        EXPECT_EQ(text("it.x, it.y, it.x + it.width, it.y + it.height"),
                  fmt::format("{}.0\t{}.0\t{}.0\t{}.0", ink.x, ink.y, ink.z, ink.w));
        return ink;
    };
    const char* object = "<objectgroup><object name='o' gid='1' x='64' y='128' width='32' height='64'/></objectgroup>";
    EXPECT_EQ(place("", "<layer><data encoding='csv'>0,0,0,0,1</data></layer>", "map:tile(0, 4)"), Box(0, 96, 32, 160));
    EXPECT_EQ(place("", object, "map:object('o')"), Box(64, 64, 96, 128));
    EXPECT_EQ(place("objectalignment='topleft'", object, "map:object('o')"), Box(64, 128, 96, 192));
}

TEST_F(TileMaps, GroupsParallaxAnimationAndTemplatesApply) {
    save("t.png", {8, 4}, [](int x, int) { return x < 4 ? white : red; });
    folder.write("t.tsx", R"(<tileset tilewidth='4' tileheight='4'><image source='t.png'/>
        <tile id='0'><animation><frame tileid='0' duration='100'/><frame tileid='1' duration='50'/></animation></tile></tileset>)");
    folder.write("things/coin.tx",
                 R"(<template><tileset firstgid='1' source='../t.tsx'/><object name='coin' gid='2' visible='0'>
        <properties><property name='worth' type='int' value='5'/><property name='note'>金</property></properties></object></template>)");
    folder.write(
        "m.tmj",
        R"({"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "tilesets": [{"firstgid": 7, "source": "t.tsx"}],
        "layers": [{"type": "group", "name": "g", "offsetx": 2, "opacity": 0.4, "parallaxx": 0.5, "layers": [
            {"type": "tilelayer", "name": "t", "data": [7], "offsety": 3, "tintcolor": "#ff80ff"}]},
            {"type": "objectgroup", "objects": [{"template": "things/coin.tx", "properties": [{"name": "worth", "type": "int", "value": 9}]}]}]})");
    const Image first = show(
        "map = assets.tilemap('m.tmj') coin = map:object('coin') function game.draw() draw.tilemap(map, 0, 0, { scroll "
        "= { 4, 0 } }) end",
        {16, 8});
    EXPECT_EQ(ink_bounds(first), Box(4, 3, 8, 7));
    EXPECT_LE(difference(first.at(5, 5), {102, 51, 102, 255}), 1);
    must(step(6));
    EXPECT_LE(difference(shoot().at(5, 5), {102, 0, 0, 255}), 1);
    EXPECT_EQ(text("coin.tile, coin.properties.worth, coin.properties.note"), "8\t9\t金");
    std::ignore = text("map:set_layer('g', { visible = false })");
    must(step());
    EXPECT_EQ(shoot().at(5, 5), black);
}

TEST_F(TileMaps, AMapFromLuaWrapsAndCostsWhatIsOnScreen) {
    save("t.png", {8, 4}, [](int x, int) { return x < 4 ? red : green; });
    const Image image = show(R"(draw.tilemap(assets.tilemap { sheet = draw.sheet("t.png", { tile = { 4, 4 } }),
        rows = { { 1, nil, 2 }, "g.r", { false, 2, 0 } }, legend = { r = 1, g = 2 } }, 0, 0, { scroll = { -1201, 1205 }, wrap = true }))",
                             {30, 20});
    constexpr std::array cells{red, black, green, green, black, red, black, green, black};
    EXPECT_EQ(image, picture({30, 20}, [&](int x, int y) { return cells[(y + 5) % 12 / 4 * 3 + (x + 11) % 12 / 4]; }));

    show(R"(local map = assets.tilemap { images = { "t.png" }, size = { 1000000, 1000000 } }
        for i = 0, 99 do for j = 0, 99 do map:set(i, j, 1) end end
        map:set(999999, 999999, 1)
        draw.tilemap(map, 0, 0, { scroll = { 80, 80 } }))",
         {32, 16});
    EXPECT_EQ(game().painter.canvas.game.quads.size(), 16U);
}

TEST(TileLayouts, EveryCellIsFoundFromItsMiddleAndNearItsBox) {
    for (int kind = 0; kind < 16; ++kind) {
        const TileLayout layout{Orientation(kind % 4), {5, 7}, {32, 20}, (kind & 4) != 0, (kind & 8) != 0, 8};
        for (int i = 0; i < 81; ++i) {
            const IVec2 cell(i % 9 - 4, i / 9 - 4);
            const Vec2 corner = layout.corner_of(cell);
            for (const Vec2 inside : {Vec2(16, 10), Vec2(16, 1), Vec2(2, 10), Vec2(30, 10), Vec2(16, 19)})
                EXPECT_EQ(layout.cell_at(corner + inside), cell) << kind;
            for (const Vec2 edge : {Vec2(1, 1), Vec2(31, 1), Vec2(1, 19), Vec2(31, 19)})
                EXPECT_FALSE(layout.cells_near(corner + edge, corner + edge).within({cell, cell + 1}).empty()) << kind;
        }
    }
}

TEST_F(TileMaps, ABrokenMapNamesItsFileLineAndElement) {
    save("t.png", {4, 4}, coordinates);
    const auto error_in = [&](std::string_view text) {
        return refusal(importer::read_tile_map(folder.write("m.tmx", text)));
    };
    const auto with_data = [&](std::string_view data) {
        return error_in(tmx(four_by_two, fmt::format("{}\n<layer name='a'><data {}</data></layer>", one_tile, data)));
    };
    EXPECT_CONTAINS(with_data("encoding='csv'>1,1"), "m.tmx:5: layer 'a': it has 2 cells");
    EXPECT_CONTAINS(with_data("encoding='csv'>1,x"), "m.tmx:5: layer 'a': cell 2 is 'x'");
    EXPECT_CONTAINS(with_data("encoding='csv'>1,1,1,1,1,9,1,1"), "the cell (1, 1) has tile 9");
    EXPECT_CONTAINS(with_data("encoding='base64' compression='zlib'>eJxj"), "the zlib data is damaged");
    EXPECT_CONTAINS(with_data("encoding='base64' compression='lzma'>eJxj"), "'lzma' is unknown");
    EXPECT_CONTAINS(error_in(tmx(four_by_two, "", "diagonal")), "m.tmx:2: 'orientation' cannot be 'diagonal'");
    EXPECT_CONTAINS(error_in(tmx("width='4' height='2' tilewidth='1,5'", "")), "'tilewidth' must be a number");
    EXPECT_CONTAINS(error_in(tmx("width='99999' height='99999' tilewidth='4' tileheight='4'", "<layer/>")),
                    "more than");
    EXPECT_CONTAINS(error_in(tmx(four_by_two, one_tile).substr(0, 150)), "m.tmx:3: the XML is broken or cut short");
    EXPECT_CONTAINS(error_in("<tileset/>"), "this is a tileset, not a Tiled map");
    EXPECT_CONTAINS(error_in(""), "m.tmx: the file is empty");
    std::string nested;
    for (int i = 0; i < 5000; ++i) nested.insert(0, "<group>").append("</group>");
    EXPECT_CONTAINS(error_in(tmx(four_by_two, nested)), "nest more than");
}

}  // namespace
}  // namespace chamfer::test
