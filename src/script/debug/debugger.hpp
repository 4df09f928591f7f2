#pragma once

#include <chrono>
#include <map>

#include "script/debug/adapter_link.hpp"
#include "script/debug/halted_lua.hpp"
#include "script/watcher.hpp"

namespace chamfer::script {

/// Breakpoints, stepping and variables for a code editor that calls on a port of this machine. It has no thread: it
/// answers while Lua runs, and while Lua is stopped so is the whole program.
class Debugger final : public Watcher {
public:
    /// It logs the port.
    static Result<std::shared_ptr<Debugger>> open(int port);
    explicit Debugger(std::unique_ptr<LocalListener> listener) : link_(std::move(listener)) {}
    ~Debugger() override;
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;

    /// Until a code editor has set its breakpoints, or the program is interrupted.
    void wait_for_editor();
    /// Answers what has come. It is cheap to call often.
    void poll();

    int enter(lua_State* lua) override;
    void hear(lua_State* lua, lua_Debug* event) override;
    void hear_error(lua_State* lua, std::string_view message) override;

private:
    enum class Pace { run, pause, step_in, step_over, step_out };

    void serve(int milliseconds);
    Result<Value> obey(const std::string& command, const Value& arguments);
    Result<Value> obey_halted(const std::string& command, const Value& arguments);
    Value set_breakpoints(const Value& arguments);
    [[nodiscard]] bool is_at_breakpoint(lua_State* lua, const lua_Debug& place, std::string& fault) const;
    void halt(lua_State* lua, const char* reason, std::string_view text = {});

    AdapterLink link_;
    std::chrono::steady_clock::time_point polled_at_;
    bool is_configured_ = false, stops_at_errors_ = false;
    std::multimap<int, std::pair<Path, std::string>> breakpoints_;  ///< By line: the file and the condition.
    Pace pace_ = Pace::run;
    const lua_State* stepped_in_ = nullptr;  ///< It is only compared.
    int stepped_depth_ = 0;
    unsigned lines_heard_ = 0;
    HaltedLua* halted_ = nullptr;
    bool goes_on_ = false;
};

}  // namespace chamfer::script
