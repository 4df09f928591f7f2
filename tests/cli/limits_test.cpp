// docs/limits.md, row by row: a small file that claims too much is refused, under a cap on memory and processor time.
#include <bit>
#include <thread>

#include "import/image.hpp"
#include "support/process.hpp"
#include "support/sanitizers.hpp"

namespace chamfer::test {
namespace {

using namespace std::string_literals;

std::string repeated(std::string_view part, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += part;
    return text;
}

/// With each {0} as a number from 1, and each {1} as the one before it.
std::string numbered(std::string_view part, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(part), i + 1, i);
    return text;
}

std::string words(std::initializer_list<int> values) {
    return {reinterpret_cast<const char*>(values.begin()), 4 * values.size()};
}

struct Limits : testing::Test {
    Scratch folder;
    int cap_mib = 256;

    [[nodiscard]] Outcome check(const Path& path) const {
        // Sanitizers map terabytes, and are several times slower. Each thread's stack counts as data too.
        const unsigned mib = cap_mib + 16 * std::thread::hardware_concurrency();
        const std::string caps = is_sanitized ? "ulimit -t 60" : fmt::format("ulimit -t 5 && ulimit -d {}", mib * 1024);
        const Path program = program_path().parent_path().parent_path() / "chamfer";
        return Process({"sh", "-c", caps + R"( && exec "$0" check "$1")", program, path}).wait();
    }

    void expect_refused(const std::string& name, std::string_view contents, std::string_view cause) const {
        const Path file = folder.write(name, contents);
        const Outcome outcome = check(name == "main.lua" ? folder.path() : file);
        EXPECT_EQ(outcome.status, 1) << name;
        EXPECT_CONTAINS(outcome.err, name);
        EXPECT_CONTAINS(outcome.err, cause);
    }

    void expect_accepted(const std::string& name, std::string_view contents) const {
        const Outcome outcome = check(folder.write(name, contents));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }
};

std::string tmx(std::string_view inside, int side = 1) {
    return fmt::format(R"(<map width="{0}" height="{0}" tilewidth="8" tileheight="8">{1}</map>)", side, inside);
}

std::string vox(const std::string& nodes, int voxels = 1) {
    const std::string chunks = "SIZE" + words({12, 0, 1, 1, 1}) + "XYZI" + words({4 + 4 * voxels, 0, voxels}) +
                               repeated(words({1 << 24}), voxels) + nodes;
    return "VOX " + words({150}) + "MAIN" + words({0, static_cast<int>(chunks.size())}) + chunks;
}

/// Groups inside each other, each of which holds the next so many times, and a model in the last.
std::string vox_groups(int depth, int times) {
    std::string nodes;
    for (int i = 0; i < depth; ++i)
        nodes += "nGRP" + words({12 + 4 * times, 0, i, 0, times}) + repeated(words({i + 1}), times);
    return nodes + "nSHP" + words({20, 0, depth, 0, 1, 0, 0});
}

std::string gltf(std::string_view inside) {
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, {}}})", inside);
}

std::string fbx_nodes(int count, const std::string& links) {
    return "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n" +
           numbered("Model: {0}, \"Model::m{1}\", \"Null\" {{\n}}\n", count) + "}\nConnections: {\n" + links + "}\n";
}

TEST_F(Limits, OfFiles) {
    for (const char* name : {"a.png", "a.vox", "a.json", "a.glb", "a.wav"}) {
        std::filesystem::resize_file(folder.write(name, ""), max_file_bytes + 1);
        EXPECT_CONTAINS(check(folder / name).err, "over the limit of 1024 MiB");
    }
    std::filesystem::resize_file(folder.write("a.tmx", ""), (256 << 20) + 1);
    EXPECT_CONTAINS(check(folder / "a.tmx").err, "over the limit of 256 MiB");
}

TEST_F(Limits, OfImages) {
    const auto png = [](int width, int height) {
        return "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s + words({std::byteswap(width), std::byteswap(height)});
    };
    expect_refused("wide.png", png(16385, 1), "keep within 16384 x 8192");
    expect_refused("large.png", png(16384, 8193), "keep within 16384 x 8192");
    expect_refused("a.jpg", "\xff\xd8\xff\xc0\0\x11\x08\xff\xff\xff\xff"s, "65535 x 65535 pixels is too large");
    expect_refused("a.gif", "GIF89a\xff\xff\xff\xff", "too large");
    expect_refused("a.bmp", "BM" + words({0, 0, 0, 40, 1 << 30, -(1 << 30)}), "too large");
    expect_refused("a.webp", "RIFF    WEBPVP8X" + words({10, 0, -1, -1}), "too large");
    expect_refused("a.tga", words({10 << 16, 0, 0, -1, 32}), "too large");
    expect_refused("a.hdr", "#?RADIANCE\n\n-Y 8193 +X 16384\n", "at most 16384 by 8192");
    expect_refused("a.cube", "LUT_3D_SIZE 257\n", "from 2 to 256");
    expect_refused("b.cube", "LUT_1D_SIZE 65537\n", "from 2 to 65536");
    must(importer::write_png(folder / "strip.png", Image::filled({16384, 2})));
    EXPECT_EQ(check(folder / "strip.png").status, 0);
}

TEST_F(Limits, OfMaps) {
    expect_refused("side.tmx", tmx("", (1 << 20) + 1), "from 1 to 1048576");
    expect_refused("cells.tmx", tmx("<layer/>", 11586), "more than 134217728 cells");
    for (const char* method : {"zlib", "gzip", "zstd"}) {
        const auto layer =
            fmt::format(R"(<layer><data encoding="base64" compression="{}">AAAA</data></layer>)", method);
        expect_refused("claim.tmx", tmx(layer, 11585), "is not 134212225 cells");
    }
    expect_accepted("groups.tmx", tmx(repeated("<group>", 120) + repeated("</group>", 120)));
    expect_refused("deep.tmx", tmx(repeated("<group>", 100'000) + repeated("</group>", 100'000)), "more than 128 deep");
    expect_refused("deep.tmj", repeated(R"({"type": "group", "layers": [)", 100'000), "more than 128 deep");
    expect_refused("keys.tmx", tmx("<group" + numbered(R"( a{0}="{1}")", 100'000) + "/>"), "more than 4096 attributes");
    expect_refused("data.tmx", tmx(numbered(R"(<property name="{0}" value="{1}"/>)", 50'000)),
                   "more than 4096 properties");
}

TEST_F(Limits, OfWhatAMapNamesAgainAndAgain) {
    must(importer::write_png(folder / "t.png", Image::filled({512, 512})));
    const auto* tileset = R"(<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="t.png"/></tileset>)";
    expect_refused("tiles.tmx", tmx(repeated(tileset, 10'000)), "more than 2097152 tiles");
    cap_mib += 512;
    folder.write("t.tx", "<template><object name='" + std::string(1 << 20, 'a') + "'/></template>");
    expect_refused("objects.tmx",
                   tmx("<objectgroup>" + repeated("<object template='t.tx'/>", 10'000) + "</objectgroup>"),
                   "more than 512 MiB");
}

TEST_F(Limits, OfVoxScenes) {
    expect_accepted("groups.vox", vox(vox_groups(256, 1)));
    expect_refused("deep.vox", vox(vox_groups(257, 1)), "more than 256 deep");
    expect_refused("parts.vox", vox(vox_groups(60, 2)), "more than 1048576 parts");
    expect_refused("voxels.vox", vox(vox_groups(17, 2), 513), "more than 67108864 voxels");
}

TEST_F(Limits, OfGltfModels) {
    expect_refused("deep.gltf", gltf(R"("nodes": [)" + numbered(R"({{"children": [{0}]}},)", 514) + "{}]"),
                   "more than 512 deep");
    expect_refused("nodes.gltf", gltf(R"("nodes": [)" + repeated("{},", 65535) + "{}]"), "more than 65535 nodes");
    const auto mesh = [](const std::string& parts) {
        return gltf(
            R"("accessors": [{"count": 1000000, "type": "VEC3", "componentType": 5126}], "scenes": [{"nodes": [0]}],
                       "nodes": [{"mesh": 0}], "meshes": [{"primitives": [)" +
            parts + "]}]");
    };
    expect_refused("parts.gltf", mesh(repeated(R"({"attributes": {"POSITION": 0}},)", 34) + "{}"),
                   "more than 33554432 vertices");
    expect_refused("morphs.gltf",
                   mesh(R"({"attributes": {"POSITION": 0}, "targets": [)" + repeated("{},", 600) + "{}]}"),
                   "more than 536870912 values");
}

TEST_F(Limits, OfFbxModels) {
    constexpr std::string_view link = "C: \"OO\",{0},{1}\n";
    expect_refused("deep.fbx", fbx_nodes(30'000, numbered(link, 30'000)), "more than 512 deep");
    expect_refused("ring.fbx", fbx_nodes(3, numbered(link, 3) + "C: \"OO\",1,3\n"), "contain themselves");
    expect_refused("nodes.fbx", fbx_nodes(40, repeated(numbered(link, 40), 2)), "more than 65535 nodes");
    expect_refused("braces.fbx", repeated("A: {\n", 200'000), "more than 128 deep");
    expect_refused("array.fbx", "Vertices: *1500000000 {\na: 1\n}\n", "more than 2048 MiB");

    const std::string binary = "Kaydara FBX Binary  \0\x1a\0"s + words({7400});
    constexpr int depth = 100'000;
    expect_refused("records.fbx", binary + repeated(words({27 + 14 * depth, 0, 0}) + "\1A", depth),
                   "more than 128 deep");
    expect_refused("packed.fbx", binary + words({54, 1, 13}) + "\1Ad" + words({1 << 29, 1, 0}), "more than 2048 MiB");
}

TEST_F(Limits, OfScenes) {
    const auto scene = [](const std::string& entities) { return R"({"entities": [)" + entities + "{}]}"; };
    expect_accepted("lists.json", repeated("[", 128) + repeated("]", 128));
    expect_refused("deep.json", repeated("[", 1'000'000), "more than 128 deep");
    expect_refused("parents.json", scene(numbered(R"({{"id": {0}, "parent": {1}}},)", 200)), "more than 128 deep");
    expect_refused("self.json", scene(R"({"prefab": "self.json"},)"), "more than 16 deep");
    folder.write("0.json", scene(""));
    for (int i = 1; i <= 4; ++i)
        folder.write(fmt::format("{}.json", i), scene(repeated(fmt::format(R"({{"prefab": "{}.json"}},)", i - 1), 50)));
    expect_refused("4.json", must(read_text(folder / "4.json")), "more than 1000000 entities");
    expect_refused("cells.json",
                   R"({"entities": [], "blocks": {"palette": [{"a": "rock"}], "rows": [)" +
                       numbered(R"("-4096 0 {0}: 0*8192",)", 2048) + R"("0 0 0: 0"]}})",
                   "more than 16777216 cells");
}

TEST_F(Limits, OfShaders) {
    const auto shader = [](const std::string& value) { return "vec4 effect(vec2 uv) { return vec4(" + value + "); }"; };
    expect_refused("long.frag", std::string((256 << 10) + 1, ' '), "over the limit of 256 KiB");
    expect_refused("deep.frag", shader(repeated("(", 100'000)), "more than 64 deep");
    expect_refused("sum.frag", shader("uv.x" + repeated("+1", 100'000)), "more than 10000 operators");
    expect_refused("self.frag", "#include \"self.frag\"\n" + shader("1"), "cannot include");
    expect_accepted("table.frag", "const int table[] = int[](" + repeated("-1, ", 12'000) + "0);" + shader("table[1]"));
}

TEST_F(Limits, OfLuaTables) {
    const std::string deep = "local t = {} for _ = 1, 100000 do t = { t } end ";
    expect_refused("main.lua", deep + "save.write('a', t)", "more than 64 deep");
    expect_refused("main.lua", deep + "scene.spawn { name = t }", "more than 64 deep");
    expect_refused("main.lua", "local t = {} t.t = t save.write('a', t)", "contains itself");
    cap_mib += 1024;
    expect_refused("main.lua",
                   "local t = {} for i = 1, 4096 do t[i] = i end for _ = 1, 30 do t = { t, t } end save.write('a', t)",
                   "more than 16777216 values");
}

}  // namespace
}  // namespace chamfer::test
