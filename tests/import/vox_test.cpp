#include "import/vox.hpp"

#include "reflect/json.hpp"
#include "support/folders.hpp"

namespace chamfer::test {
namespace {

using importer::VoxScene;

std::string numbers(std::initializer_list<int> values) {
    return {reinterpret_cast<const char*>(values.begin()), 4 * values.size()};
}
std::string sized(const std::string& text) {
    return numbers({static_cast<int>(text.size())}) + text;
}
std::string attribute(const std::string& key, const std::string& value) {
    return numbers({1}) + sized(key) + sized(value);
}
std::string chunk(const char* kind, const std::string& body) {
    return kind + numbers({static_cast<int>(body.size()), 0}) + body;
}
std::string moved(int id, int child, const std::string& frame) {
    return chunk("nTRN", numbers({id, 0, child, -1, 0, 1}) + frame);
}

/// Three voxels: one at the origin, one along +Y and one along +Z.
std::string corner_model() {
    return chunk("SIZE", numbers({1, 2, 2})) +
           chunk("XYZI", numbers({3, 1 << 24, 2 << 24 | 1 << 8, static_cast<int>(255U << 24 | 1 << 16)}));
}

std::string vox_file(const std::string& chunks) {
    return "VOX " + numbers({150}) + "MAIN" + numbers({0}) + sized(chunks);
}
Result<VoxScene> parse(const std::string& file) {
    return importer::parse_vox({reinterpret_cast<const std::uint8_t*>(file.data()), file.size()});
}

TEST(Vox, EveryFileOfTheCorpusGivesItsKnownValuesAndCells) {
    SKIP_WITHOUT_CORPUS();
    const Value expected = must(read_json(corpus("vox/expected.json")));
    ASSERT_FALSE(expected["cases"].table().empty());
    Jobs jobs(1);
    for (const auto& [name, values] : expected["cases"].table()) {
        const VoxScene scene = must(importer::read_vox(corpus("vox") / name));
        const Value found = inspect_vox(scene);
        for (const auto& [key, value] : values.table())
            EXPECT_EQ(to_json(found[key]), to_json(value)) << name << " " << key;
        if (values["instances"] != Value(1)) continue;
        voxel::World world(jobs);
        const voxel::Region region = must(vox_region(scene, world));
        EXPECT_EQ(std::ssize(region.cells) - std::ranges::count(region.cells, voxel::Cell()),
                  values["placed_voxels"].number());
    }
}

TEST(Vox, StandsUprightUnmirroredInTheDefaultColours) {
    Jobs jobs(1);
    voxel::World world(jobs);
    const VoxScene scene =
        must(parse(vox_file(corner_model() + chunk("MATL", numbers({2, 2}) + sized("_type") + sized("_emit") +
                                                               sized("_emit") + sized("1")))));
    must(place_vox(scene, world, {31, 0, -1}));
    const auto name_at = [&](const IVec3& at) { return (*world.materials())[world.get(at).a()].name; };
    EXPECT_EQ(name_at({31, 0, 0}), "#ffffff");
    EXPECT_EQ(name_at({31, 0, -1}), "#ffffcc-glow");
    EXPECT_EQ(name_at({31, 1, 0}), "#111111");
    EXPECT_EQ(name_at({31, 1, -1}), "");
    must(place_vox(scene, world, {31, 31, -1}, voxel::Smoothing::fill));
    EXPECT_TRUE(world.get({31, 32, -1}).split());
    EXPECT_EQ(world.get({31, 32, -1}).rotation(), 17);
}

TEST(Vox, ABrokenSceneIsRefusedWithItsCause) {
    const std::string shape = chunk("nSHP", numbers({1, 0, 1, 0, 0}));
    const auto refused = [](const std::string& nodes) { return refusal(parse(vox_file(corner_model() + nodes))); };
    EXPECT_CONTAINS(refused(moved(0, 0, numbers({0}))), "contains itself");
    EXPECT_CONTAINS(refused(moved(0, 7, numbers({0}))), "missing node 7");
    EXPECT_CONTAINS(refused(moved(0, 1, attribute("_r", "15")) + shape), "not a rotation");
    EXPECT_CONTAINS(refused(moved(0, 1, attribute("_t", "0 -2147483648 0")) + shape), "moved by more than");
    EXPECT_CONTAINS(refused(chunk("XYZI", numbers({1 << 30}))), "'XYZI' is damaged");
    EXPECT_CONTAINS(refusal(parse("")), "empty");
}

TEST(Vox, CutShortItIsRefusedAndNoChangedByteCrashesIt) {
    const std::string whole =
        vox_file(corner_model() + moved(0, 2, attribute("_t", "3 -4 5")) + chunk("nGRP", numbers({2, 0, 2, 1, 3})) +
                 moved(3, 1, attribute("_r", "17")) + chunk("nSHP", numbers({1, 0, 1, 0, 0})));
    EXPECT_EQ(must(parse(whole)).instances.size(), 2U);
    Jobs jobs(1);
    voxel::World world(jobs);
    for (std::size_t i = 0; i < whole.size(); ++i) {
        EXPECT_FALSE(parse(whole.substr(0, i)));
        for (const char byte : {'\x01', '\x7f', '\xff'}) {
            std::string changed = whole;
            changed[i] = byte;
            if (const Result<VoxScene> scene = parse(changed)) std::ignore = place_vox(*scene, world, IVec3(0));
        }
    }
}

}  // namespace
}  // namespace chamfer::test
