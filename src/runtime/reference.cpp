#include "runtime/reference.hpp"

#include "reflect/type_of.hpp"
#include "runtime/game_tests.hpp"
#include "script/catalogue.hpp"

namespace chamfer::runtime {
namespace {

std::string describe_api(const sim::Extension& extend, std::string (*write)(const script::Catalogue&)) {
    Jobs jobs(1);
    TestDriver driver;
    sim::Simulation game(jobs, {}, {});
    if (extend) extend(game);
    bind_testing(game, driver);
    return write(script::Catalogue(game.host.api, game.scene, type_of<sim::Settings>()));
}

}  // namespace

std::string lua_definitions(const sim::Extension& extend) {
    return describe_api(extend, script::write_definitions);
}

std::string reference_page(const sim::Extension& extend) {
    return describe_api(extend, script::write_reference);
}

}  // namespace chamfer::runtime
