#include "cli/program.hpp"

#include "cli/command.hpp"
#include "sim/simulation.hpp"

namespace chamfer {
namespace {

class ForeignSystem final : public scene::System {
public:
    ForeignSystem(scene::Scene& scene, const ForeignComponent& kind)
        : scene_(scene), kind_(kind), pool_(add_foreign_component(scene, kind.name, *kind.type, kind.create)) {}

    Result<> step() override {
        for (const auto& [entity, component] : pool_.list()) kind_.step(component, *scene_.get<Transform>(entity));
        return {};
    }

private:
    scene::Scene& scene_;
    const ForeignComponent& kind_;
    scene::ComponentPool& pool_;
};

}  // namespace

int Program::run(int argument_count, char** arguments, const char* bundle) const {
    using namespace cli;
    if (bundle != nullptr) set_environment_variable("CHAMFER_BUNDLE", bundle);
    Commands commands;
    for (const auto make : {new_command, run_command, edit_command, render_command, inspect_command, check_command,
                            lut_command, test_command, bench_command, pack_command, api_command}) {
        commands.emplace_back(make())->extend = [this](sim::Simulation& game) {
            for (const ForeignComponent& kind : components_)
                game.scene.add_system<ForeignSystem>("Foreign", game.scene, kind);
        };
    }
    return run_command_line(commands, argument_count, arguments);
}

}  // namespace chamfer
