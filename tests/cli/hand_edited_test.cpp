#include "import/image.hpp"
#include "support/process.hpp"

namespace chamfer::test {
namespace {

using Files = std::map<std::string, std::string>;

/// A game that prints something from each kind of text file.
const Files clean{
    {"game.json", "{\n\"title\": \"Café\",\n\"scene\": \"level.json\"\n}\n"},
    {"level.json", R"({"entities": [
        {"name": "a", "transform": {"position": [1.5, 0, 0]}, "mesh": {"texture": "art/t.png"}}]})"},
    {"materials.json", "{\"materials\": [\n{\"name\": \"rock\", \"color\": [0.5, 0.5, 0.5]}]}"},
    {"map.tmx", R"(<map orientation="isometric" width="2" height="1" tilewidth="4" tileheight="4">
        <properties><property name="speed" type="float" value="2.5"/></properties>
        <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="art/t.png"/></tileset>
        <layer visible="true"><data encoding="csv">1,
        0</data></layer></map>)"},
    {"warm.cube", "LUT_1D_SIZE 2\n0 0 0\n0.5 1 1\n"},
    {"wave.frag", "// Waves\nuniform float amount = 0.25;\nvec4 effect(vec2 uv) { return vec4(amount * 0.5); }\n"},
    {"roof.obj", "mtllib roof.mtl\nv 0 0 0\nv 3.5 0 0\nv 0 1 \\\n 0\nusemtl slate\nf 1 2 3\n"},
    {"roof.mtl", "newmtl slate\nKd 0.5 1 1\nmap_Kd art/t.png\n"},
    {"main.lua", R"(function game.load()
        world.set(0, 0, 0, "rock")
        graphics.post = { { pass = "grade", lut = "warm.cube" } }
        local _, high = scene.spawn { model = { source = "roof.obj" } }.model:bounds()
        print(game.title, scene.find("a").transform.position.x, assets.tilemap("map.tmx").properties.speed,
              assets.shader("wave.frag").params.amount, high.x, tonumber("0.75"), ("%.1f"):format(4.5))
    end)"}};
constexpr std::string_view clean_output = "Café\t1.5\t2.5\t0.25\t3.5\t0.75\t4.5\n";

Files with(Files files, std::string_view old, std::string_view fresh) {
    int count = 0;
    for (auto& [name, text] : files)
        for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size(), ++count)
            text.replace(at, old.size(), fresh);
    EXPECT_GT(count, 0) << old;
    return files;
}

struct HandEdited : testing::Test {
    Scratch folder;

    [[nodiscard]] Outcome run(const Files& files, const std::vector<std::string>& settings = {}) const {
        must(importer::write_png(folder / "art/t.png", Image::filled({4, 4})));
        for (const auto& [name, text] : files) folder.write(name, text);
        return chamfer({"run", folder.path(), "--headless", "--frames", "0"}, settings);
    }

    void expect_the_same(const Files& files, const std::vector<std::string>& settings = {}) const {
        const Outcome outcome = run(files, settings);
        EXPECT_EQ(outcome.out, clean_output) << outcome.err;
        EXPECT_FALSE(outcome.err.contains("warning")) << outcome.err;
        EXPECT_CONTAINS(chamfer({"inspect", folder / "roof.obj", "--json"}, settings).out, "\"textures\": 1");
    }
};

TEST_F(HandEdited, FilesFromWindowsLoadTheSame) {
    Files files = with(with(clean, "\n", "\r\n"), "art/t.png\"}", R"(art\\t.png"})");
    files = with(files, "art/t.png", "art\\t.png");
    for (auto& [name, text] : files) text.insert(0, "\xef\xbb\xbf");
    expect_the_same(files);
}

TEST_F(HandEdited, CommentsIndentsAndCapitalsLoadTheSame) {
    Files files = with(with(clean, "\"title\"", "// Shown\n/* above */ \"title\""), "\nv 3.5", "\n\t V 3.5");
    for (const auto& [old, fresh] : Files{{"map_Kd", "  MAP_KD"},
                                          {"newmtl", "NEWMTL"},
                                          {"LUT_1D_SIZE", "# Warm\n lut_1d_size"},
                                          {"isometric", "Isometric"},
                                          {"\"true\"", "\"True\""}})
        files = with(files, old, fresh);
    expect_the_same(files);
}

TEST_F(HandEdited, ALocaleWithDecimalCommasChangesNothing) {
    const Scratch locales;
    const std::vector<std::string> german{"LOCPATH=" + locales.path().string(), "LC_ALL=de_DE"};
    Process({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales / "de_DE"}).wait();
    if (Process({"locale", "decimal_point"}, german).wait().out != ",\n") GTEST_SKIP() << "de_DE cannot be built";
    expect_the_same(clean, german);
}

TEST_F(HandEdited, WhatCannotBeReadNamesItsCause) {
    for (const auto& [old, fresh, cause] : std::vector<std::array<std::string_view, 3>>{
             {"\"name\": \"a\"", "\"name\": \"a\", \"z\": 0,5", "write decimals with a point"},
             {"value=\"2.5\"", "value=\"2,5\"", "write decimals with a point"},
             {"0.5 1 1\n", "0,5 1 1\n", "write decimals with a point"},
             {"= 0.25", "= 0,25", "write decimals with a point"},
             {"Café", "Caf\xe9", "save it as UTF-8"},
             {"mtllib", "\xff\xfe", "UTF-16"},
             {"art/t.png\"}", "art\\pic.png\"}", "write / in paths"},
             {"\"scene\"", "\"title\": \"Bar\", \"scene\"", "the key 'title' twice"},
             {"\"title\"", "\"Title\"", "did you mean 'title'?"},
             {"\"level.json", "\"Level.json", "did you mean 'level.json'?"},
             {"0, \"rock\"", "0, “rock”", "curly quote"}})
        EXPECT_CONTAINS(run(with(clean, old, fresh)).err, cause);
    EXPECT_CONTAINS(run(with(with(clean, "0, \"rock", "0, \"gre\u0300s"), "rock", "grès")).err, "accents are encoded");
}

TEST_F(HandEdited, AGltfNodeThatIsNotAtANumberIsPointedOut) {
    const Path file = folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"scale": [1, null, 1]}]})");
    EXPECT_CONTAINS(chamfer({"check", file}).err, "nodes[0].scale[1]: it must be a number");
}

}  // namespace
}  // namespace chamfer::test
