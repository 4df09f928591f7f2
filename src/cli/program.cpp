#include "cli/program.hpp"

#include "cli/command.hpp"
#include "platform/message_box.hpp"
#include "sim/simulation.hpp"

namespace chamfer {
namespace {

class ForeignSystem final : public scene::System {
public:
    ForeignSystem(scene::Scene& scene, const ForeignComponent& kind)
        : scene_(scene), kind_(kind), pool_(add_foreign_component(scene, kind.name, *kind.type, kind.create)) {}

    Result<> step() override {
        for (const auto& [entity, component] : pool_.list()) {
            constexpr double in_floats_m = 1e6;
            scene::Transform& own = *scene_.get<scene::Transform>(entity);
            const Point origin = origin_near(own.position, in_floats_m);
            const Vec3 before = own.position - origin;
            Transform seen{before, own.rotation, own.scale, origin};
            kind_.step(component, seen);
            for (int axis = 0; axis < 3; ++axis)
                if (seen.position[axis] != before[axis] || seen.origin[axis] != origin[axis])
                    own.position[axis] = seen.origin[axis] + shortest_decimal(seen.position[axis]);
            own.rotation = seen.rotation;
            own.scale = seen.scale;
            if (seen.jumps) own.snap();
        }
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
    for (const auto make :
         {new_command, run_command, serve_command, join_command, together_command, edit_command, render_command,
          inspect_command, check_command, lut_command, test_command, bench_command, pack_command, api_command}) {
        commands.emplace_back(make())->extend = [this](sim::Simulation& game) {
            for (const ForeignComponent& kind : components_)
                game.scene.add_system<ForeignSystem>("Foreign", game.scene, kind);
        };
    }
    return run_command_line(commands, argument_count, arguments, platform::show_error_box);
}

}  // namespace chamfer
