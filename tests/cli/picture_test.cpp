#include "import/image.hpp"
#include "support/process.hpp"

namespace chamfer::test {
namespace {

Image rendered(const Path& subject, std::vector<std::string> options = {}) {
    const Scratch out;
    options.insert(options.begin(), {"render", subject, "-o", out / "out.png"});
    const Outcome outcome = chamfer(options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return must(importer::read_image(out / "out.png"));
}

TEST(Picture, ShowsWhatWasDoneToItsScreenshotInAnEditor) {
    const Scratch game;
    game.write("game.json", R"({"size": [8, 8]})");
    game.write("main.lua", "function game.draw() draw.clear({ 0.2, 0.4, 0.8 }) end");
    ASSERT_EQ(chamfer({"lut", "--picture", game.path(), "-o", game / "look.png"}).status, 0);
    Image edited = must(importer::read_image(game / "look.png"));
    for (Pixel& pixel : edited.pixels) pixel = {pixel.b, pixel.g, pixel.r, 255};
    must(importer::write_png(game / "look.png", edited));

    const Pixel swapped{204, 102, 51, 255};
    EXPECT_EQ(edited.at(512, 4), swapped);
    EXPECT_EQ(rendered(game.path(), {"--lut", game / "look.png"}).at(4, 4), swapped);
    game.write("game.json", R"({"size": [8, 8], "post": [{"pass": "grade", "lut": "look.png"}]})");
    EXPECT_EQ(rendered(game.path()).at(4, 4), swapped);
}

TEST(Picture, GoesThroughAPassThatIsOneShaderAndOneEntryAndThatLuaAdjusts) {
    const Scratch game;
    game.write("game.json", R"({"post": [{"pass": "fxaa"}, {"shader": "tint.frag", "params": {"red": 0.2}}]})");
    game.write("tint.frag",
               "uniform float red = 1.0;\nvec4 effect(vec2 uv) { return vec4(red, step(0.5, uv.x), 0, 1); }");
    game.write("main.lua", "function game.update() graphics.post[2].params.red = 0.6 end");
    EXPECT_EQ(rendered(game.path(), {"--size", "16x9"}).at(7, 4), (Pixel{51, 0, 0, 255}));
    EXPECT_EQ(rendered(game.path(), {"--size", "50x70", "--frame", "1"}).at(25, 4), (Pixel{153, 255, 0, 255}));
}

TEST(Picture, NamesTheFaultInAPassOrATable) {
    const Scratch game;
    game.write("main.lua", "function game.load() end");
    game.write("tint.frag", "uniform float red;\nvec4 effect(vec2 uv) { return vec4(red); }");
    const auto complaint = [&](std::string_view entry) {
        game.write("game.json", fmt::format(R"({{"post": [{}]}})", entry));
        const Outcome outcome = chamfer({"check", game.path()});
        EXPECT_EQ(outcome.status, 1) << entry;
        return outcome.err;
    };
    EXPECT_CONTAINS(complaint(R"({"pass": "blom"})"), "bloom");
    EXPECT_CONTAINS(complaint(R"({"shader": "tint.frag", "params": {"rad": 1}})"), "'red'");
    ASSERT_EQ(chamfer({"lut", "-o", game / "neutral.png", "--size", "4"}).status, 0);
    EXPECT_CONTAINS(complaint(R"({"pass": "grade", "lut": "neutral.png", "green": "up"})"), "looks flipped");
    game.write("look.cube", "LUT_1D_SIZE 2\n0 0 0\n1 x 1\n");
    EXPECT_CONTAINS(complaint(R"({"pass": "grade", "lut": "look.cube"})"), "look.cube:3");
}

TEST(Picture, HasTheSameParticlesAtTheSameFrameAndTurnsBillboardsToTheCamera) {
    const Scratch game;
    must(importer::write_png(game / "sheet.png", {2, 1, {{0, 0, 255, 255}, {0, 255, 0, 255}}}));
    game.write("main.lua", R"(
        scene.environment = { background = { 0, 0, 0 }, haze = 0 }
        graphics.post = {}
        scene.spawn { transform = { position = vec3(5, 0, 0), rotation = vec3(0, 90, 0) }, camera = {} }
        scene.spawn { billboard = { texture = "sheet.png", height = 2, grid = { 2, 1 }, frame = 2, lit = false } }
        scene.spawn { transform = { position = vec3(0, 2, 0) }, particles = { color = { 1, 0, 0 }, size = 1 } })");
    const auto at = [&](const char* frame) { return rendered(game.path(), {"--size", "48x48", "--frame", frame}); };
    const auto has_red = [](const Image& image) { return std::ranges::max(image.pixels, {}, &Pixel::r).r > 100; };
    const Image first = at("0"), later = at("40");
    EXPECT_EQ(first.at(20, 24), (Pixel{0, 255, 0, 255}));
    EXPECT_FALSE(has_red(first));
    EXPECT_TRUE(has_red(later));
    EXPECT_EQ(at("40"), later);
}

}  // namespace
}  // namespace chamfer::test
