#include "runtime/reference.hpp"

#include "reflect/type_of.hpp"
#include "runtime/game_tests.hpp"
#include "script/catalogue.hpp"
#include "script/stock_definitions.hpp"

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
    return describe_api(extend, script::write_definitions) + script::stock_definitions();
}

Result<> write_lua_definitions(const Path& game_folder, const sim::Extension& extend) {
    // The language server finds what `require` gives by a file of that name.
    for (const std::string& name : script::stock_module_names()) {
        std::string stem = name;
        std::ranges::replace(stem, '.', '/');
        TRY(write_file(game_folder / ".chamfer" / (stem + ".lua"),
                       fmt::format("---@meta {0}\n\n---@type {0}\nlocal module\nreturn module\n", name)));
    }
    return write_file(game_folder / ".chamfer/api.lua", lua_definitions(extend));
}

std::string reference_page(const sim::Extension& extend) {
    return describe_api(extend, script::write_reference);
}

}  // namespace chamfer::runtime
