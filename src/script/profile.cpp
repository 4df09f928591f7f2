#include "script/profile.hpp"

#include <lua.hpp>

#include "core/text.hpp"

namespace chamfer::script {
namespace {

/// Lua knows a function only by what its caller calls it, so the name is read from where it is defined.
std::string name_on_line(std::string_view code, int line) {
    if (line == 0) return "(top level)";
    for (; line > 1 && code.contains('\n'); --line) code.remove_prefix(code.find('\n') + 1);
    code = code.substr(0, code.find('\n'));
    constexpr std::string_view keyword = "function";
    const std::size_t at = std::min(code.find(keyword), code.size());
    const std::string_view after = code.substr(std::min(at + keyword.size(), code.size()));
    const std::string_view given = trim(after.substr(0, after.find('(')));
    return given.empty() ? std::string(trim(code.substr(0, at + keyword.size()))) : std::string(given);
}

}  // namespace

FunctionTime& Profile::entry_for(std::string_view file, int line) {
    auto known = files_.find(file);
    if (known == files_.end()) known = files_.try_emplace(std::string(file)).first;
    const auto [entry, is_new] = known->second.try_emplace(line);
    if (is_new) entry->second = {known->first, line, name_on_line(read_text(folder_ / file).value_or(""), line)};
    return entry->second;
}

void Profile::charge() {
    if (running_ != nullptr) running_->seconds += std::chrono::duration<double>(Clock::now() - since_).count();
    running_ = nullptr;
}

int Profile::enter(lua_State* /*lua*/) {
    return LUA_MASKCALL | LUA_MASKRET;
}

void Profile::leave() {
    charge();
}

// The stack is asked each time, so errors and coroutines need no bookkeeping.
void Profile::hear(lua_State* lua, lua_Debug* event) {
    if (event->event == LUA_HOOKLINE) return;
    FunctionTime* before = running_;
    charge();
    lua_Debug frame;
    for (int level = event->event == LUA_HOOKRET ? 1 : 0; lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "S", &frame);
        if (frame.source[0] != '@') continue;
        const bool is_same = before != nullptr && before->line == frame.linedefined && before->file == frame.source + 1;
        running_ = is_same ? before : &entry_for(frame.source + 1, frame.linedefined);
        running_->calls += level == 0 ? 1 : 0;
        break;
    }
    since_ = Clock::now();
}

std::vector<FunctionTime> Profile::take() {
    std::vector<FunctionTime> times;
    for (FunctionTime& time : files_ | std::views::values | std::views::join | std::views::values) {
        if (time.calls > 0 || time.seconds > 0) times.push_back(time);
        time.seconds = 0;
        time.calls = 0;
    }
    std::ranges::stable_sort(times, std::greater(), &FunctionTime::seconds);
    return times;
}

std::string describe_profile(std::span<const FunctionTime> times, std::int64_t steps) {
    constexpr std::size_t most_rows = 30;
    const auto count = static_cast<double>(std::max<std::int64_t>(steps, 1));
    std::string table = fmt::format("Lua's time in {} steps:\n ms a step      calls  function", steps);
    for (const FunctionTime& time : times | std::views::take(most_rows))
        table += fmt::format("\n{:10.3f} {:10}  {}  {}:{}", time.seconds * 1000 / count, time.calls, time.name,
                             time.file, time.line);
    return table;
}

}  // namespace chamfer::script
