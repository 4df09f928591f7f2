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
        options = {{"--markdown", &markdown_, "Print it as a reference page instead"}};
    }

    Result<> run() override {
        write_output(markdown_ ? runtime::reference_page(extend) : runtime::lua_definitions(extend));
        return {};
    }

private:
    bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> api_command() {
    return std::make_unique<ApiCommand>();
}

}  // namespace chamfer::cli
