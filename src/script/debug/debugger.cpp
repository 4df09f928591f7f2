#include "script/debug/debugger.hpp"

#include <lua.hpp>

#include "core/log.hpp"
#include "core/system.hpp"
#include "core/text.hpp"

namespace chamfer::script {
namespace {

constexpr int only_thread = 1, waiting_ms = 100;

/// In the registry: the thread that was last halted.
constexpr const char* stepped_thread_key = "chamfer.stepped";

/// The first line from `wanted` on that is not blank, a comment or a bare keyword; 0 if there is none.
int line_with_code(std::string_view code, int wanted) {
    int number = 0;
    bool is_in_comment = false;
    for (const auto part : std::views::split(code, '\n')) {
        const std::string_view whole = trim(std::string_view(part)), line = trim(whole.substr(0, whole.find("--")));
        const bool is_code = !is_in_comment && !line.empty() && line != "else" && line != "do" && line != "repeat";
        is_in_comment = (is_in_comment || whole.starts_with("--[[")) && !whole.contains("]]");
        if (++number >= wanted && is_code) return number;
    }
    return 0;
}

int depth_of_stack(lua_State* lua) {
    int depth = 0;
    for (lua_Debug frame; lua_getstack(lua, depth, &frame) != 0;) ++depth;
    return depth;
}

Value debugger_abilities() {
    const Value::Table errors{{"filter", "uncaught"}, {"label", "Errors"}, {"default", true}};
    return Value::Table{{"supportsConfigurationDoneRequest", true},
                        {"supportsConditionalBreakpoints", true},
                        {"supportsEvaluateForHovers", true},
                        {"exceptionBreakpointFilters", Value::List(1, errors)}};
}

}  // namespace

Result<std::shared_ptr<Debugger>> Debugger::open(int port) {
    auto debugger = std::make_shared<Debugger>(TRY(LocalListener::open(port)));
    log::info("a code editor can debug on 127.0.0.1:{}", debugger->link_.port());
    return debugger;
}

Debugger::~Debugger() {
    link_.tell("terminated");
}

Value Debugger::set_breakpoints(const Value& arguments) {
    std::error_code code;
    const Path file = std::filesystem::weakly_canonical(arguments["source"]["path"].text(), code);
    std::erase_if(breakpoints_, [&](const auto& entry) { return entry.second.first == file; });
    const std::string text = read_text(file).value_or("");
    Value::List set;
    for (const Value& wanted : arguments["breakpoints"].list()) {
        const int line = line_with_code(text, static_cast<int>(std::clamp(wanted["line"].number_or(0), 0.0, 1e9)));
        if (line > 0) breakpoints_.emplace(line, std::pair(file, wanted["condition"].text()));
        set.emplace_back(line > 0 ? Value::Table{{"verified", true}, {"line", line}}
                                  : Value::Table{{"verified", false}, {"message", "There is no code here."}});
    }
    return Value::Table{{"breakpoints", std::move(set)}};
}

Result<Value> Debugger::obey_halted(const std::string& command, const Value& arguments) {
    const auto whole = [&](const char* key) {
        return static_cast<int>(std::clamp(arguments[key].number_or(0), 0.0, 1e9));
    };
    if (command == "stackTrace") return Value::Table{{"stackFrames", halted_->frames()}};
    if (command == "scopes") return Value::Table{{"scopes", TRY(halted_->scopes(whole("frameId")))}};
    if (command == "variables") {
        const Value rows = TRY(halted_->variables(whole("variablesReference")));
        return Value::Table{{"variables", rows.list()}};
    }
    if (command == "evaluate") return halted_->evaluate(whole("frameId"), arguments["expression"].text());
    constexpr std::array<std::pair<std::string_view, Pace>, 4> paces{
        {{"continue", Pace::run}, {"stepIn", Pace::step_in}, {"next", Pace::step_over}, {"stepOut", Pace::step_out}}};
    for (const auto& [name, pace] : paces) {
        if (name != command) continue;
        pace_ = pace;
        goes_on_ = true;
        return Value::Table();
    }
    return fail(fmt::format("'{}' is not supported", command));
}

Result<Value> Debugger::obey(const std::string& command, const Value& arguments) {
    if (command == "initialize") return debugger_abilities();
    if (command == "setBreakpoints") return set_breakpoints(arguments);
    if (command == "threads")
        return Value::Table{{"threads", Value::List(1, Value::Table{{"id", only_thread}, {"name", "game"}})}};
    if (command == "setExceptionBreakpoints")
        stops_at_errors_ = !arguments["filters"].list().empty();
    else if (command == "configurationDone")
        is_configured_ = true;
    else if (command == "pause")
        pace_ = Pace::pause;
    else if (command != "launch" && command != "attach" && command != "disconnect")
        return halted_ != nullptr ? obey_halted(command, arguments) : fail("the game is not stopped", "pause it first");
    return Value::Table();
}

void Debugger::serve(int milliseconds) {
    const Value request = link_.next_request(milliseconds);
    if (!request.is_null()) {
        const std::string& command = request["command"].text();
        link_.answer(request, obey(command, request["arguments"]));
        if (command == "initialize") link_.tell("initialized");
        if (command == "disconnect") link_.hang_up();
    }
    if (link_.is_open()) return;
    breakpoints_.clear();
    pace_ = Pace::run;
    is_configured_ = stops_at_errors_ = false;
}

void Debugger::wait_for_editor() {
    while (!is_configured_ && !was_interrupted()) serve(waiting_ms);
}

void Debugger::poll() {
    const auto now = std::chrono::steady_clock::now();
    if (halted_ != nullptr || now - polled_at_ < std::chrono::milliseconds(5)) return;
    polled_at_ = now;
    serve(0);
}

void Debugger::halt(lua_State* lua, const char* reason, std::string_view text) {
    HaltedLua halted(lua);
    halted_ = &halted;
    stepped_in_ = lua;
    lua_pushthread(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, stepped_thread_key);
    stepped_depth_ = depth_of_stack(lua);
    if (!text.empty()) link_.tell("output", Value::Table{{"category", "stderr"}, {"output", std::string(text)}});
    link_.tell(
        "stopped",
        Value::Table{
            {"reason", reason}, {"text", std::string(text)}, {"threadId", only_thread}, {"allThreadsStopped", true}});
    for (goes_on_ = false; !goes_on_ && link_.is_open() && !was_interrupted();) serve(waiting_ms);
    halted_ = nullptr;
}

int Debugger::enter(lua_State* lua) {
    poll();
    if (pace_ == Pace::step_over || pace_ == Pace::step_out) {
        // What was being stepped through has returned, unless it waits or is another game's.
        lua_getfield(lua, LUA_REGISTRYINDEX, stepped_thread_key);
        lua_State* thread = lua_tothread(lua, -1);
        if (thread == stepped_in_ && lua_status(thread) != LUA_YIELD) pace_ = Pace::step_in;
        lua_pop(lua, 1);
    }
    return link_.is_open() ? LUA_MASKLINE : 0;
}

bool Debugger::is_at_breakpoint(lua_State* lua, const lua_Debug& place, std::string& fault) const {
    const auto [first, last] = breakpoints_.equal_range(place.currentline);
    return std::ranges::any_of(std::ranges::subrange(first, last) | std::views::values, [&](const auto& breakpoint) {
        const auto& [file, condition] = breakpoint;
        if (file != path_of_source(lua, place.source)) return false;
        if (condition.empty()) return true;
        // A condition that fails stops too, so that it is noticed.
        const Result<Value> outcome = HaltedLua(lua).evaluate(1, condition);
        if (!outcome) fault = fmt::format("the condition '{}' fails: {}\n", condition, outcome.error().message());
        return !outcome || (*outcome)["truth"] == Value(true);
    });
}

void Debugger::hear(lua_State* lua, lua_Debug* event) {
    if (event->event != LUA_HOOKLINE || halted_ != nullptr) return;
    if (++lines_heard_ % 1024 == 0) poll();
    if (pace_ == Pace::run && !breakpoints_.contains(event->currentline)) return;
    lua_getinfo(lua, "S", event);
    if (event->source[0] != '@') return;
    if (std::string fault; is_at_breakpoint(lua, *event, fault)) return halt(lua, "breakpoint", fault);
    if (pace_ == Pace::run) return;
    if (pace_ == Pace::pause) return halt(lua, "pause");
    const int deepest = stepped_depth_ - (pace_ == Pace::step_out ? 1 : 0);
    if (pace_ == Pace::step_in || (lua == stepped_in_ && depth_of_stack(lua) <= deepest)) halt(lua, "step");
}

void Debugger::hear_error(lua_State* lua, std::string_view message) {
    if (stops_at_errors_ && halted_ == nullptr) halt(lua, "exception", message);
}

}  // namespace chamfer::script
