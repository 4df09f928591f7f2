#include "runtime/screen.hpp"

namespace chamfer::test {
namespace {

struct TiledFiles : Screen {
    std::string warnings;
    log::Listener warned{[this](log::Level level, std::string_view message) {
        if (level == log::Level::warning) warnings += message;
    }};

    void write(const std::string& contents, const std::string& attributes = "width='1' height='1'",
               const std::string& encoding = "UTF-8") const {
        folder.write("m.tmx",
                     fmt::format("<?xml version='1.0' encoding='{}'?>\n<map tilewidth='4' tileheight='4' {}>{}</map>",
                                 encoding, attributes, contents));
    }
    static std::string cells(const std::string& csv) {
        return "<layer><data encoding='csv'>" + csv + "</data></layer>";
    }
    static constexpr std::string_view open = "map = assets.tilemap('m.tmx') draw.tilemap(map)";
    const std::string tileset = "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='t.png'/></tileset>";
};

double hard_light(double back, double front) {
    return front <= 0.5 ? 2 * back * front : back + (2 * front - 1) - back * (2 * front - 1);
}

double soft_light(double back, double front) {
    if (front <= 0.5) return back - (1 - 2 * front) * back * (1 - back);
    return back + (2 * front - 1) * ((back <= 0.25 ? ((16 * back - 12) * back + 4) * back : std::sqrt(back)) - back);
}

TEST_F(TiledFiles, EveryBlendModeFollowsItsFormulaLayerUponLayer) {
    using Formula = double (*)(double, double);
    const std::map<std::string, Formula> modes{
        {"normal", [](double, double f) { return f; }},
        {"add", [](double b, double f) { return b + f; }},
        {"multiply", [](double b, double f) { return b * f; }},
        {"screen", [](double b, double f) { return b + f - b * f; }},
        {"overlay", [](double b, double f) { return hard_light(f, b); }},
        {"darken", [](double b, double f) { return std::min(b, f); }},
        {"lighten", [](double b, double f) { return std::max(b, f); }},
        {"color-dodge", [](double b, double f) { return b == 0   ? 0
                                                        : f == 1 ? 1
                                                                 : std::min(1.0, b / (1 - f)); }},
        {"color-burn", [](double b, double f) { return b == 1   ? 1
                                                       : f == 0 ? 0
                                                                : 1 - std::min(1.0, (1 - b) / f); }},
        {"hard-light", hard_light},
        {"soft-light", soft_light},
        {"difference", [](double b, double f) { return std::abs(b - f); }},
        {"exclusion", [](double b, double f) { return b + f - 2 * b * f; }}};
    constexpr std::array levels{0, 51, 170, 255};
    const auto grey = [](double level) {
        const auto byte = static_cast<std::uint8_t>(std::lround(level));
        return Pixel{byte, byte, byte, 255};
    };
    save("back.png", {4, 4}, [&](int x, int) { return grey(levels[x]); });
    save("t.png", {4, 4}, [&](int, int y) { return grey(levels[y]); });
    for (const auto& [mode, formula] : modes) {
        write(fmt::format(R"({0}<imagelayer><image source='back.png'/></imagelayer>
            <layer mode='{1}' opacity='0.5'><data encoding='csv'>1</data></layer>
            <objectgroup mode='{1}'><object gid='1' y='4' opacity='0.25'/></objectgroup>)",
                          tileset, mode));
        const Image expected = picture({4, 4}, [&](int x, int y) {
            double level = levels[x] / 255.0;
            for (const double opacity : {0.5, 0.25})
                level = std::min(std::lerp(level, formula(level, levels[y] / 255.0), opacity), 1.0);
            return grey(255 * level);
        });
        EXPECT_LE(difference(show(open, {4, 4}), expected), 2) << mode;
        EXPECT_LE(difference(show("local t = draw.target(4, 4) draw.to(t, function() " + std::string(open) +
                                      " end) draw.image(t, 0, 0)",
                                  {4, 4}),
                             expected),
                  2)
            << mode;
    }
}

TEST_F(TiledFiles, AnObliqueMapSkewsItsGridAndShapesButNotItsTiles) {
    save("t.png", {4, 4}, [](int, int) { return red; });
    for (const IVec2 skew : {IVec2(3, 0), IVec2(-2, 1), IVec2(0, -3), IVec2(9, 7)}) {
        std::string all = "1";
        for (int i = 1; i < 144; ++i) all += i % 5 < 2 ? ",1" : ",0";
        write(tileset + cells(all) + "<objectgroup><object name='box' x='4' y='8' width='4' height='4'/></objectgroup>",
              fmt::format("width='12' height='12' orientation='oblique' skewx='{}' skewy='{}'", skew.x, skew.y));
        const auto corner = [&](int x, int y) { return IVec2(4 * x + skew.x * y, 4 * y + skew.y * x); };
        const IVec2 scroll = corner(6, 6) - 8;
        const Image expected = picture({16, 16}, [&](int x, int y) {
            for (int i = 0; i < 144; ++i) {
                const IVec2 inside = IVec2(x, y) + scroll - corner(i % 12, i / 12 + 1);
                if (i % 5 < 2 && inside.x >= 0 && inside.x < 4 && inside.y >= -4 && inside.y < 0) return red;
            }
            return black;
        });
        EXPECT_EQ(show(fmt::format("map = assets.tilemap('m.tmx') draw.tilemap(map, 0, 0, {{ scroll = {{ {}, {} }} }})",
                                   scroll.x, scroll.y),
                       {16, 16}),
                  expected);
        const Vec2 middle = Vec2(corner(2, 5) + corner(3, 6)) / 2.0f;
        EXPECT_EQ(text(fmt::format("map:cell_at({}, {})", middle.x, middle.y)), "2\t5");
        EXPECT_EQ(IVec2(number("map:object('box').points[3][1]"), number("map:object('box').points[3][2]")),
                  corner(2, 3));
    }
    write("", "width='1' height='1' orientation='oblique' skewx='2' skewy='8'");
    EXPECT_CONTAINS(refusal(load(open)), "flattens the grid");
}

TEST_F(TiledFiles, ListsCapsulesAndOpacityReadAlikeFromXmlAndJson) {
    write(R"(<objectgroup><object name='pill' width='2' height='4' opacity='0.5'><capsule/><properties>
        <property name='none' type='list'/>
        <property name='loot' type='list'><item type='int' value='3'/><item>two
lines</item><item type='list'><item type='color' value='#ff00ff00'/></item>
            <item type='class'><properties><property name='keys' type='list'><item type='bool' value='true'/></property></properties></item>
        </property></properties></object></objectgroup>)");
    folder.write(
        "m.tmj",
        R"({"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "layers": [{"type": "objectgroup", "objects": [
        {"name": "pill", "width": 2, "height": 4, "opacity": 0.5, "capsule": true, "properties": [{"name": "none", "type": "list", "value": []},
         {"name": "loot", "type": "list", "value": [{"type": "int", "value": 3}, {"type": "string", "value": "two\nlines"},
            {"type": "list", "value": [{"type": "color", "value": "#ff00ff00"}]},
            {"type": "class", "value": {"keys": [{"type": "bool", "value": true}]}}]}]}]}]})");
    for (const char* file : {"m.tmx", "m.tmj"}) {
        must(load(fmt::format("pill = assets.tilemap('{}'):object('pill') loot = pill.properties.loot", file)));
        EXPECT_EQ(text("pill.shape, pill.opacity, next(pill.properties.none), #loot, loot[1], loot[2], loot[3][1][2] "
                       "== 1, loot[4].keys[1]"),
                  "capsule\t0.5\tnil\t4\t3\ttwo\nlines\ttrue\ttrue")
            << file;
    }
}

TEST_F(TiledFiles, AMissingImageOrTilesetIsAFaultOnlyWhereTheMapShowsIt) {
    save("t.png", {4, 4}, [](int, int) { return red; });
    const std::string sets =
        R"(<tileset firstgid='1'><tile id='0'><image source='gone.png'/></tile><tile id='1'><image source='t.png'/></tile>
        <tile id='2'><image source='t.png'/><animation><frame tileid='0' duration='9'/></animation></tile></tileset>
        <tileset firstgid='4' tilewidth='4' tileheight='4'><image source='lost.png'/></tileset><tileset firstgid='8' source='away.tsx'/>
        <tileset firstgid='12' tilewidth='4' tileheight='4'><image source='t.png'/></tileset>)";
    write(sets + cells("2,12"), "width='2' height='1'");
    EXPECT_EQ(show(open, {8, 4}), Image::filled({8, 4}, red));
    EXPECT_CONTAINS(warnings, "gone.png");
    for (const auto& [id, file] :
         {std::pair{"1", "gone.png"}, {"3", "gone.png"}, {"7", "lost.png"}, {"9", "away.tsx"}}) {
        for (const std::string& use : {cells(id), fmt::format("<objectgroup><object gid='{}'/></objectgroup>", id)}) {
            write(sets + use);
            EXPECT_CONTAINS(refusal(load(open)), file);
        }
    }
}

TEST_F(TiledFiles, XmlIsReadInTheEncodingThatItDeclares) {
    const auto named = [&](const std::string& name, const std::string& encoding) {
        write("<objectgroup name='" + name + "'/>", "width='1' height='1'", encoding);
        return load(open).transform([&] { return text("map:layers()[1].name"); });
    };
    EXPECT_EQ(must(named("for\xeat", "ISO-8859-1")), "forêt");
    EXPECT_EQ(must(named("for\xeat", "latin1")), "forêt");
    EXPECT_EQ(must(named("\x80 \xe9", "windows-1252")), "€ é");
    EXPECT_EQ(must(named("\x94\xa0", "Shift_JIS")), "箱");
    EXPECT_EQ(must(named("forêt", "utf-8")), "forêt");
    EXPECT_EQ(warnings, "");
    EXPECT_CONTAINS(refusal(named("a", "martian")), "'martian', is not known");
    must(named("for\xeat", "UTF-8"));
    EXPECT_CONTAINS(warnings, "not UTF-8");
}

}  // namespace
}  // namespace chamfer::test
