#include "runtime/reference.hpp"

#include "reflect/type_of.hpp"
#include "runtime/game_tests.hpp"
#include "script/catalogue.hpp"

namespace chamfer::runtime {
namespace {

std::string describe_api(const Extension& extend, std::string (*write)(const script::Catalogue&)) {
    Jobs jobs(1);
    TestDriver driver;
    Game game(jobs, {}, {});
    if (extend) extend(game);
    bind_testing(game.host.api, game.input, driver);
    return write(script::Catalogue(game.host.api, game.scene, type_of<Settings>()));
}

}  // namespace

std::string lua_definitions(const Extension& extend) {
    return describe_api(extend, script::write_definitions);
}

std::string reference_page(const Extension& extend) {
    return describe_api(extend, script::write_reference);
}

}  // namespace chamfer::runtime
