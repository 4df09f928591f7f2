#include "cli/program.hpp"

#include "cli/command.hpp"
#include "runtime/game.hpp"

namespace chamfer {
namespace {

class ForeignPool final : public scene::ComponentPool {
public:
    explicit ForeignPool(const ForeignComponent& kind) : ComponentPool(kind.name, *kind.type, &kind), kind_(kind) {}

    void* find(scene::Slot slot) override {
        const auto found = stored_.find(slot);
        return found != stored_.end() ? found->second.second.get() : nullptr;
    }

    Result<> put(scene::Slot slot, EntityId entity, const std::function<Result<>(void*)>& fill) override {
        std::shared_ptr<void> component = kind_.create();
        TRY(fill(component.get()));
        if (entity) stored_[slot] = {entity, std::move(component)};
        return {};
    }

    void remove(scene::Slot slot) override { stored_.erase(slot); }

private:
    void collect(std::vector<std::pair<EntityId, void*>>& into) override {
        for (const auto& [slot, owned] : stored_) into.emplace_back(owned.first, owned.second.get());
    }

    const ForeignComponent& kind_;
    std::map<scene::Slot, std::pair<EntityId, std::shared_ptr<void>>> stored_;
};

class ForeignSystem final : public scene::System {
public:
    ForeignSystem(scene::Scene& scene, const ForeignComponent& kind) : scene_(scene), kind_(kind) {
        scene.add_pool(std::make_unique<ForeignPool>(kind));
    }

    Result<> step() override {
        for (const auto& [entity, component] : TRY(scene_.pool(kind_.name))->list())
            kind_.step(component, *scene_.get<Transform>(entity));
        return {};
    }

private:
    scene::Scene& scene_;
    const ForeignComponent& kind_;
};

}  // namespace

int Program::run(int argument_count, char** arguments, const char* bundle) const {
    using namespace cli;
    if (bundle != nullptr) set_environment_variable("CHAMFER_BUNDLE", bundle);
    Commands commands;
    for (const auto make : {new_command, run_command, edit_command, render_command, inspect_command, check_command,
                            lut_command, test_command, bench_command, pack_command, api_command}) {
        commands.emplace_back(make())->extend = [this](runtime::Game& game) {
            for (const ForeignComponent& kind : components_) game.scene.add_system<ForeignSystem>(game.scene, kind);
        };
    }
    return run_command_line(commands, argument_count, arguments);
}

}  // namespace chamfer
