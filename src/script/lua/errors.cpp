// Calling into Lua: errors with their file, line and stack, and the watch for code that runs away.
#include <charconv>

#include "core/cpu_alarm.hpp"
#include "scene/asset_library.hpp"
#include "scene/scene.hpp"
#include "script/lua/state.hpp"

namespace chamfer::script::lua {
namespace {

constexpr std::string_view trace_heading = "\nstack traceback:";

/// "file:line: " of the innermost code that is the game's own.
std::string where(lua_State* lua) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.source[0] == '@') return fmt::format("{}:{}: ", frame.source + 1, frame.currentline);
    }
    return {};
}

/// Splits "file:line: cause", with perhaps a stack after it.
Error parse_error(std::string_view text) {
    Error error;
    if (const std::size_t heading = text.find(trace_heading); heading != std::string_view::npos) {
        error.trace = text.substr(heading + 1);
        text = text.substr(0, heading);
    }
    const std::size_t end = text.find(": ");
    const std::size_t colon = text.substr(0, end).rfind(':');
    if (end != std::string_view::npos && colon != std::string_view::npos &&
        std::from_chars(&text[colon + 1], &text[end], error.line).ptr == &text[end]) {
        error.file = text.substr(0, colon);
        text.remove_prefix(end + 2);
    }
    error.cause = text;
    return error;
}

/// The stack as Lua prints it, without the engine's own frames.
std::string trace_of(lua_State* lua) {
    luaL_traceback(lua, lua, nullptr, 1);
    std::string trace;
    for (std::string_view rest = text_at(lua, -1); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        if (!line.starts_with("\t[chamfer]") && !line.starts_with("\t[C]")) trace += fmt::format("\n{}", line);
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    }
    return trace == trace_heading ? "" : trace;
}

std::span<const std::shared_ptr<Watcher>> watchers_of(lua_State* lua) {
    const Watchers* all = state_of(lua).options.watchers;
    return all != nullptr ? std::span(*all) : std::span<const std::shared_ptr<Watcher>>();
}

void tell_watchers(lua_State* lua, lua_Debug* event) {
    for (const auto& watcher : watchers_of(lua)) watcher->hear(lua, event);
}

int add_trace(lua_State* lua) {
    const std::string_view raw = luaL_tolstring(lua, 1, nullptr);
    const Error error = parse_error(raw);
    const std::string text = error.line > 0 && error.file != "[chamfer]" ? std::string(raw) : where(lua) + error.cause;
    for (const auto& watcher : watchers_of(lua))
        if (!text.contains(trace_heading)) watcher->hear_error(lua, text);
    push_text(lua, text.contains(trace_heading) ? text : text + trace_of(lua));
    return 1;
}

void on_instruction(lua_State* lua, lua_Debug* /*frame*/) {
    State& state = state_of(lua);
    if (++state.rings <= max_script_seconds * CpuAlarm::rings_per_second) {
        hook_watchers(lua);
        return;
    }
    // The hook stays, so a script that catches this gets it again at its next instruction.
    push_error(lua,
               Error({.cause = fmt::format("this code has run for {} seconds without returning", max_script_seconds),
                      .remedy = "look for a loop that never ends, or spread the work over several updates"}));
    lua_error(lua);
}

void on_alarm(void* owner) {
    State& state = *static_cast<State*>(owner);
    // A hook may grow Lua's stack and so move its collections, so an ordinary call never meets one.
    if (state.rings < CpuAlarm::rings_per_second)
        ++state.rings;
    else
        lua_sethook(state.running, on_instruction, LUA_MASKCOUNT, 1);
}

/// The longest first, since one may lie in another.
std::vector<NamedFolder> folders_of(const State& state) {
    std::vector<NamedFolder> folders;
    const auto add = [&](const Path& folder, std::string_view name) {
        std::error_code code;
        if (folder.empty()) return;
        for (const Path& spelling : {folder, std::filesystem::absolute(folder, code)})
            for (const Path& each : {spelling / "", (spelling / "").lexically_normal() / ""})
                folders.emplace_back(each, name);
    };
    add(state.options.save_folder, "the save folder");
    add(state.options.folder, "the game's folder");
    if (state.options.scene != nullptr) add(state.options.scene->assets.folder(), "the game's folder");
    add(bundled_path("data").parent_path(), "Chamfer's folder");
    std::ranges::stable_sort(folders, std::greater(), [](const NamedFolder& folder) { return folder.prefix.size(); });
    return folders;
}

/// A folder's bare name is only taken for one where a sentence calls for that, since it may be a word such as "game".
std::string without_folders(std::string_view text, std::span<const NamedFolder> folders) {
    std::string result;
    while (!text.empty()) {
        const bool starts_word = result.empty() || std::string_view(" '\"(\n\t").contains(result.back());
        for (const auto& [prefix, name] : starts_word ? folders : folders.first(0)) {
            const std::string_view bare = std::string_view(prefix).substr(0, prefix.size() - 1);
            const auto is_alone = [&](std::string_view path) {
                return text.starts_with(path) && text.substr(path.size()).starts_with(result.empty() ? ':' : ';');
            };
            if ((result.empty() || result.ends_with("inside ")) && (is_alone(prefix) || is_alone(bare))) {
                text.remove_prefix(is_alone(prefix) ? prefix.size() : bare.size());
                result += name;
                break;
            }
            if (text.starts_with(prefix) && prefix != "/") {
                text.remove_prefix(prefix.size());
                break;
            }
        }
        result += text.substr(0, 1);
        text.remove_prefix(std::min(text.size(), 1UZ));
    }
    return result;
}

std::string with_whole_paths(const State& state, std::string text) {
    const std::size_t at = state.shown_error.empty() ? std::string::npos : text.find(state.shown_error);
    return at == std::string::npos ? text : text.replace(at, state.shown_error.size(), state.whole_error);
}

}  // namespace

void push_error(lua_State* lua, const Error& error) {
    State& state = state_of(lua);
    const bool is_from_lua = error.line > 0 && extension_of(error.file) == ".lua";
    const std::string prefix = is_from_lua ? "" : where(lua);
    // One that comes up through a call back into Lua, with its stack, has been shortened already.
    state.whole_error = prefix + (error.trace.empty() ? error.message() : with_whole_paths(state, error.message()));
    if (state.folders.empty()) state.folders = folders_of(state);
    state.shown_error = prefix + without_folders(error.message(), state.folders);
    push_text(lua, state.shown_error);
}

void hook_watchers(lua_State* lua) {
    const State& state = state_of(lua);
    // Code that has run away keeps the hook that stops it.
    if (state.rings <= max_script_seconds * CpuAlarm::rings_per_second)
        lua_sethook(lua, tell_watchers, state.watched_events, 0);
}

Result<> call(lua_State* lua, int argument_count) {
    State& state = state_of(lua);
    const int handler = lua_gettop(lua) - argument_count;
    lua_pushcfunction(lua, add_trace);
    lua_insert(lua, handler);
    if (state.call_depth++ == 0) {
        state.rings = 0;
        state.shown_error.clear();
        int events = 0;
        for (const auto& watcher : watchers_of(lua)) events |= watcher->enter(lua);
        if ((std::exchange(state.watched_events, events) | events) != 0) hook_watchers(lua);
    }
    int status = LUA_OK;
    {
        const CpuAlarm alarm(on_alarm, &state);
        status = lua_pcall(lua, argument_count, 1, handler);
    }
    if (--state.call_depth == 0)
        for (const auto& watcher : watchers_of(lua)) watcher->leave();
    lua_remove(lua, handler);
    if (status == LUA_OK) return {};
    std::string text(text_at(lua, -1));
    Error error = parse_error(state.call_depth == 0 ? with_whole_paths(state, std::move(text)) : text);
    lua_pop(lua, 1);
    if (status == LUA_ERRMEM)
        error.remedy =
            fmt::format("scripts may hold {} GiB; look for a table or string that only grows", max_script_bytes >> 30);
    // Lua knows a file by its name in the game; whoever called from outside needs the whole path.
    if (state.call_depth == 0 && error.line > 0 && is_file(state.options.folder / error.file))
        error.file = (state.options.folder / error.file).lexically_normal();
    if (state.call_depth == 0 && error.file.empty()) error.file = state.options.folder;
    return fail(std::move(error));
}

Result<> load_file(lua_State* lua, const Path& path, const std::string& chunk_name) {
    const std::string code = TRY(read_text(path));
    if (luaL_loadbufferx(lua, code.data(), code.size(), chunk_name.c_str(), "t") == LUA_OK) return {};
    Error error = parse_error(text_at(lua, -1));
    lua_pop(lua, 1);
    error.file = path;
    if (error.cause.contains("near '<\\")) error.remedy = "look for a curly quote, or a wide or non-breaking space";
    return fail(std::move(error));
}

}  // namespace chamfer::script::lua
