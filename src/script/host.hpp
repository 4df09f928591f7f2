#pragma once

#include "core/file_watch.hpp"
#include "script/parts.hpp"
#include "script/vm.hpp"

namespace chamfer::script {

class ScriptSystem;

/// A game's Lua: the API, the state, and the calls into the game.
class Host {
public:
    explicit Host(const Parts& parts);
    ~Host();

    /// May be added to until `start`.
    Api api;
    /// May be changed whenever no Lua is running.
    Watchers watchers;

    /// Starts Lua.
    Result<> start();
    [[nodiscard]] bool has_started() const { return !entries_.is_null(); }
    /// Runs the top level of the game's main file.
    Result<> run_main(std::string main_file);
    /// Tells data/lua/mods.lua which there are. After `run_mods`, those that are new are run at once.
    Result<> set_mods(const Value& mods);
    Result<> run_mods();
    /// Runs one of the engine's files in data/lua, after `start`.
    Result<Value> run_bundled(std::string_view name);
    /// With functions of the caller's own, which must last as long as Lua calls them.
    Result<Value> run_bundled(std::string_view name, const Module& helpers) { return vm_->run_bundled(name, helpers); }
    /// game.load.
    Result<> load();
    /// game.update and the entities' scripts.
    Result<> update();
    /// Tells scripts and listeners what has happened to their entities.
    Result<> deliver_events();
    Result<> draw();
    Result<> close();
    /// Whether the game defines game.close.
    Result<bool> has_close();
    /// Whether `world.state` holds anything, or has done.
    bool uses_world_state();

    /// Runs the files that have been saved since again. Gives the outcome for each.
    std::map<std::string, Result<>> reload_changed();
    /// Runs a line from a console, and gives its results as text.
    Result<std::string> evaluate(const std::string& line);
    /// The fields that an entity script declares: for each name a table of `default`, and perhaps `min`, `max`, `doc`.
    Result<Value> script_fields(const std::string& source);
    /// The values of the fields that an entity's script declares shared; null if it declares none.
    Result<Value> shared_script_values(EntityId entity);
    /// Stands for `game.state` and all that the game has printed.
    Result<std::uint64_t> checksum();

private:
    Result<Value> call(std::string_view name, const Value::List& arguments = {});
    void add_helpers();
    void bind_events();
    Result<> store_script_values();
    /// Of one entity, as they are saved with the world.
    Result<> store_lasting_values(EntityId entity);
    void serve_persistence();

    Parts parts_;
    Module helpers_;
    std::optional<Vm> vm_;
    Value entries_;  // The functions that game.lua and cell_data.lua in data/lua return.
    std::map<EntityId, std::vector<std::pair<std::string, std::shared_ptr<Callback>>>> listeners_;
    std::optional<Error> pending_;  // From a script's `destroy`, which has nobody to return it to.
    std::map<std::string, FileWatch> files_;
    std::shared_ptr<void> storing_;
    std::uint64_t printed_ = 0;

    friend class ScriptSystem;
};

}  // namespace chamfer::script
