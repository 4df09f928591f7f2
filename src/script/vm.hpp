#pragma once

#include "core/system.hpp"
#include "script/api.hpp"
#include "script/watcher.hpp"

namespace chamfer::scene {
class Scene;
}

namespace chamfer::script {

namespace lua {
struct State;
}

inline constexpr std::size_t max_script_bytes = 2UZ << 30;
/// Processor time that one call into Lua may spend in Lua code.
inline constexpr int max_script_seconds = 10;

/// One Lua state, shut off from the system, whose behaviour depends on its seed alone. Use it from one thread
/// at a time. A Callback from it that outlives it gives an error.
class Vm {
public:
    struct Options {
        Path folder;  ///< Where `require` looks.
        std::uint64_t seed = 0;
        const Api* api = nullptr;  ///< Must outlive it.
        scene::Scene* scene = nullptr;
        std::function<void(std::string_view)> print = write_output;
        std::function<void(const std::string&)> on_load;  ///< Hears the name of each file that Lua loads.
        Path save_folder;                    ///< Like `folder`, it is kept out of the errors that Lua sees.
        const Watchers* watchers = nullptr;  ///< Must outlive it.
    };
    static Result<Vm> create(const Options& options);

    /// Runs a file in the folder, and gives what it returns. Functions come back as Callbacks.
    Result<Value> run_file(std::string_view name, const Value::List& arguments = {});
    /// Runs one of the engine's own files in data/lua, giving it a table of these functions, which must outlive this.
    Result<Value> run_bundled(std::string_view name, const Module& helpers);

    /// Gives the value of `entity.script`.
    void set_script_lookup(const std::shared_ptr<Callback>& lookup);

private:
    explicit Vm(std::shared_ptr<lua::State> state) : state_(std::move(state)) {}
    std::shared_ptr<lua::State> state_;
};

/// The game's own file of this name; or else, for chamfer/NAME.lua, the stock one.
Path find_script(const Path& folder, std::string_view name);

/// Compiles a file without running it.
Result<> check_syntax(const Path& file);

/// The function in a Value, or null.
std::shared_ptr<Callback> as_callback(const Value& value);

}  // namespace chamfer::script
