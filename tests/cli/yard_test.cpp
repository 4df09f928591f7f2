#include "support/process.hpp"

namespace chamfer::test {
namespace {

class Yard : public testing::TestWithParam<std::string> {};

}  // namespace

TEST_P(Yard, IsPlayedTogether) {
    const Outcome tested = chamfer({"test", source_path("tests/games/together"), "--only", GetParam()});
    EXPECT_EQ(tested.status, 0) << tested.out << tested.err;
}

INSTANTIATE_TEST_SUITE_P(Every, Yard,
                         testing::Values("entities", "flat", "life", "messages", "players", "prediction", "slots",
                                         "stock", "world"),
                         [](const auto& file) { return file.param; });

}  // namespace chamfer::test
