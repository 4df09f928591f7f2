// The stock modules are Lua, and so are their tests.
#include "runtime/game_tests.hpp"
#include "support/folders.hpp"

namespace chamfer::test {
namespace {

class StockModule : public testing::TestWithParam<std::string> {};

std::vector<std::string> stock_test_names() {
    std::vector<std::string> names;
    for (const Path& file : list_files(source_path("tests/script/stock/tests"))) names.push_back(file.stem());
    return names;
}

}  // namespace

TEST_P(StockModule, PassesItsTests) {
    Jobs jobs;
    must(runtime::run_game_tests(jobs, source_path("tests/script/stock"), {.filter = "/" + GetParam() + ".lua"}));
}

TEST(StockModules, WorkAcrossTheNetwork) {
    Jobs jobs;
    must(runtime::run_game_tests(jobs, source_path("tests/script/stock_together"), {}));
}

INSTANTIATE_TEST_SUITE_P(Every, StockModule, testing::ValuesIn(stock_test_names()),
                         [](const auto& file) { return file.param; });

}  // namespace chamfer::test
