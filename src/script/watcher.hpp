#pragma once

#include <memory>
#include <string_view>
#include <vector>

struct lua_State;
struct lua_Debug;

namespace chamfer::script {

/// Hears what a game's Lua does, as a debugger or a profile must. It may raise no error in Lua.
class Watcher {
public:
    virtual ~Watcher() = default;

    /// As the engine calls into Lua. Gives the events that it wants until that returns, as Lua's hook masks.
    virtual int enter(lua_State* lua) = 0;
    virtual void leave() {}
    /// Also of events that only another watcher wants.
    virtual void hear(lua_State* lua, lua_Debug* event) = 0;
    /// Of an error that the game does not catch, while its stack still stands.
    virtual void hear_error(lua_State* /*lua*/, std::string_view /*message*/) {}
};

using Watchers = std::vector<std::shared_ptr<Watcher>>;

}  // namespace chamfer::script
