#include "cli/watching.hpp"

#include "core/log.hpp"
#include "script/debug/debugger.hpp"
#include "script/profile.hpp"
#include "sim/simulation.hpp"

namespace chamfer::cli {
namespace {

/// Notes how far a game has got, since it is gone by the time of the report.
class StepCounter final : public script::Watcher {
public:
    StepCounter(const sim::Simulation& game, std::int64_t& steps) : game_(game), steps_(steps) {}

    int enter(lua_State* /*lua*/) override {
        steps_ = std::max(steps_, game_.status.frame);
        return 0;
    }
    void hear(lua_State* /*lua*/, lua_Debug* /*event*/) override {}

private:
    const sim::Simulation& game_;
    std::int64_t& steps_;
};

}  // namespace

Option Watching::debug_option() {
    return {.names = "--debug",
            .target = &port_,
            .help = "Let a code editor debug the Lua, on this port of 127.0.0.1; 0 picks one",
            .most = 65535};
}

Option Watching::profile_option() {
    return {"--profile", &profiles_, "At the end, list the time that each Lua function took"};
}

Result<> Watching::start(std::function<void(sim::Simulation&)>& extend) {
    std::shared_ptr<script::Debugger> debugger;
    if (port_) debugger = TRY(script::Debugger::open(static_cast<int>(*port_)));
    if (debugger) debugger->wait_for_editor();
    extend = [this, debugger, own = std::move(extend)](sim::Simulation& game) {
        if (own) own(game);
        if (profiles_ && !profile_) profile_ = std::make_shared<script::Profile>(game.run.folder);
        if (debugger) game.host.watchers.push_back(debugger);
        if (!profile_) return;
        game.host.watchers.push_back(profile_);
        game.host.watchers.push_back(std::make_shared<StepCounter>(game, steps_));
    };
    return {};
}

void Watching::report() const {
    if (profile_) log::info("{}", describe_profile(profile_->take(), steps_));
}

}  // namespace chamfer::cli
