#include "support/process.hpp"

namespace chamfer::test {
namespace {

std::vector<std::string> sample_names() {
    std::vector<std::string> names;
    for (const Path& file : list_files(bundled_path("samples")))
        if (file.filename() == "main.lua") names.push_back(file.parent_path().filename());
    return names;
}

class Sample : public testing::TestWithParam<std::string> {};

}  // namespace

TEST_P(Sample, HasNoFaultsAndPassesItsOwnTests) {
    const Path game = bundled_path("samples") / GetParam();
    const Outcome checked = chamfer({"check", game});
    EXPECT_EQ(checked.status, 0) << checked.err;
    if (!is_folder(game / "tests")) return;
    const Outcome tested = chamfer({"test", game});
    EXPECT_EQ(tested.status, 0) << tested.out << tested.err;
}

TEST_P(Sample, PlaysAndIsDrawn) {
    const Scratch folder;
    const Outcome drawn = chamfer({"render", bundled_path("samples") / GetParam(), "--frame", "120", "--size", "96x54",
                                   "-o", folder / "out.png"});
    EXPECT_EQ(drawn.status, 0);
    EXPECT_FALSE(drawn.err.contains("warning") || drawn.err.contains("error")) << drawn.err;
    EXPECT_TRUE(is_file(folder / "out.png"));
}

INSTANTIATE_TEST_SUITE_P(Every, Sample, testing::ValuesIn(sample_names()),
                         [](const auto& sample) { return sample.param; });

}  // namespace chamfer::test
