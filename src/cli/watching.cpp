#include "cli/watching.hpp"

#include "core/log.hpp"
#include "script/debug/debugger.hpp"
#include "script/profile.hpp"
#include "sim/simulation.hpp"

namespace chamfer::cli {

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
        if (profile_) game.host.watchers.push_back(profile_);
    };
    return {};
}

void Watching::report(std::int64_t steps) const {
    if (profile_) log::info("{}", describe_profile(profile_->take(), steps));
}

}  // namespace chamfer::cli
