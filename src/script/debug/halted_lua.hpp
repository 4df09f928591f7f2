#pragma once

#include "core/files.hpp"
#include "reflect/value.hpp"

struct lua_State;

namespace chamfer::script {

/// A look into Lua while it stands still. What it gives is in the forms of the Debug Adapter Protocol. A frame is its
/// level in the stack plus one.
class HaltedLua {
public:
    static constexpr int max_seconds = 2;  ///< For what is evaluated.

    explicit HaltedLua(lua_State* lua) : lua_(lua) {}
    ~HaltedLua();
    HaltedLua(const HaltedLua&) = delete;
    HaltedLua& operator=(const HaltedLua&) = delete;

    /// The game's own, innermost first.
    [[nodiscard]] Value::List frames() const;
    Result<Value> scopes(int frame);
    /// What is in a scope, or in a value that was given before.
    Result<Value> variables(std::int64_t reference);
    /// With the frame's variables in sight. Its "truth" is as `if` would take it.
    Result<Value> evaluate(int frame, const std::string& code);

private:
    /// Pushes a function of data/lua/debugger.lua.
    Result<> push_helper(const char* name);
    /// Pushes two lists, of the frame's locals and of its upvalues, each with names and values in turn.
    void push_variables(int frame);
    Result<Value> finish(int argument_count);

    lua_State* lua_;
    std::optional<int> helpers_;  ///< In the registry.
};

/// The file that a frame's source names, as a code editor knows it.
Path path_of_source(lua_State* lua, const char* source);

}  // namespace chamfer::script
