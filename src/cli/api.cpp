#include "cli/command.hpp"
#include "core/system.hpp"
#include "runtime/reference.hpp"

namespace chamfer::cli {
namespace {

class ApiCommand final : public Command {
public:
    ApiCommand() {
        name = "api";
        help = "Print the Lua API as definitions for the Lua language server";
        options = {{"--markdown", &markdown_, "Print it as a reference page instead"},
                   {"--into", &game_, "Write the definitions into this game's .chamfer folder instead"}};
    }

    Result<> run() override {
        if (!game_.empty()) return runtime::write_lua_definitions(game_, extend);
        write_output(markdown_ ? runtime::reference_page(extend) : runtime::lua_definitions(extend));
        return {};
    }

private:
    Path game_;
    bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> api_command() {
    return std::make_unique<ApiCommand>();
}

}  // namespace chamfer::cli
