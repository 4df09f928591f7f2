#include "script/host.hpp"

#include "core/hash.hpp"
#include "core/log.hpp"
#include "reflect/versioned.hpp"
#include "scene/life_system.hpp"
#include "scene/persistence.hpp"
#include "scene/scene.hpp"
#include "scene/script_component.hpp"
#include "scene/timers.hpp"
#include "script/bind.hpp"
#include "voxel/life/life.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::script {

/// Tells the host as entities gain and lose scripts.
class ScriptSystem final : public scene::System {
public:
    explicit ScriptSystem(Host& host) : host_(host) {}

    Result<> added(EntityId entity, const scene::ComponentPool& pool) override {
        if (!has_script(entity, pool)) return {};
        TRY(host_.call("script_added",
                       {entity, host_.parts_.scene.system<scene::PersistenceSystem>().is_returning(entity)}));
        return {};
    }

    [[nodiscard]] Result<> vet(const scene::ComponentPool& pool, const void* component) const override {
        if (!pool.holds<scene::Script>()) return {};
        const std::string& source = static_cast<const scene::Script*>(component)->source;
        if (source.empty() || host_.files_.contains(resolve_path({}, source))) return {};
        return check_syntax(find_script(host_.parts_.run.folder, source));
    }

    void removing(EntityId entity, const scene::ComponentPool& pool) override {
        if (pool.holds<scene::Transform>()) host_.listeners_.erase(entity);
        if (!has_script(entity, pool)) return;
        if (const Result<Value> told = host_.call("script_removed", {entity, host_.parts_.scene.is_putting_away()});
            !told && !host_.pending_)
            host_.pending_ = told.error();
    }

    Result<> changed(EntityId entity, const scene::ComponentPool& pool, std::string_view /*field*/) override {
        if (has_script(entity, pool)) TRY(host_.call("script_changed", {entity}));
        return {};
    }

    Result<> saving() override { return host_.store_script_values(); }

private:
    [[nodiscard]] bool has_script(EntityId entity, const scene::ComponentPool& pool) const {
        return pool.holds<scene::Script>() && !host_.parts_.scene.get<scene::Script>(entity)->source.empty();
    }

    Host& host_;
};

Host::Host(const Parts& parts) : parts_(parts) {
    for (const auto bind :
         {bind_game, bind_input, bind_scene, bind_world, bind_drawing, bind_characters, bind_walking, bind_graphics})
        bind(api, parts_);
    bind_net(api, parts_);
    bind_lobby(api, parts_);
    bind_events();
    add_helpers();
    add_ui_helpers(helpers_, parts_);
    add_cell_data_helpers(helpers_, api, parts_);
    add_world_state_helpers(helpers_, parts_);
}

Host::~Host() = default;

void Host::bind_events() {
    api.entity.function("on", "self, event, action", "Calls a function whenever this happens to the entity.",
                        [this](EntityId entity, std::string event, std::shared_ptr<Callback> action) {
                            if (parts_.scene.exists(entity))
                                listeners_[entity].emplace_back(std::move(event), std::move(action));
                        });
}

void Host::add_helpers() {
    const auto script_of = [this](EntityId entity) -> Result<scene::Script*> {
        auto* script = parts_.scene.get<scene::Script>(entity);
        if (script == nullptr || script->source.empty()) return fail("this entity's script has no source");
        return script;
    };
    scene::Timers& timers = parts_.scene.system<scene::TimerSystem>().timers;
    helpers_.function("start_time", "", "", [this] { return parts_.run.start_time; })
        .function("id_of", "component", "", [](EntityId entity) { return entity.value; })
        .function("start_timer", "seconds, repeats, action", "",
                  [&timers](double seconds, bool repeats, std::shared_ptr<Callback> action) {
                      return timers.start(seconds * steps_per_second, repeats,
                                          [action] { return action->call().transform([](const Value&) {}); });
                  })
        .function("cancel_timer", "id", "", [&timers](std::int64_t id) { timers.cancel(id); })
        .function(
            "script_source", "entity", "",
            [=](EntityId entity) -> Result<std::string> { return resolve_path({}, TRY(script_of(entity))->source); })
        .function("script_values", "entity", "",
                  [=](EntityId entity) -> Result<Value> { return to_value(TRY(script_of(entity))->values); })
        .function("values_without_source", "entity", "",
                  [this](EntityId entity) {
                      const auto* script = parts_.scene.get<scene::Script>(entity);
                      return script != nullptr && script->source.empty() ? to_value(script->values) : Value();
                  })
        .function("warn", "text", "", [](const std::string& text) { log::warning("{}", text); })
        .function("warn_of_field", "source, name, declared", "",
                  [](const std::string& source, const std::string& name, const std::vector<std::string>& declared) {
                      log::warning("{}: an entity sets '{}', which is not among its fields; {}", source, name,
                                   declared.empty() ? "declare it in a table called fields" : suggest(name, declared));
                  });
}

Result<Value> Host::call(std::string_view name, const Value::List& arguments) {
    Value result = TRY(as_callback(entries_[name])->call(arguments));
    if (pending_) return fail(*std::exchange(pending_, std::nullopt));
    return result;
}

Result<> Host::start() {
    const auto print = [this](std::string_view text) {
        printed_ = hash_text(text, printed_);
        parts_.run.print(text);
    };
    const auto on_load = [this](const std::string& name) { files_[name].add(parts_.run.folder / name); };
    vm_ = TRY(Vm::create(
        {parts_.run.folder, parts_.run.seed, &api, &parts_.scene, print, on_load, parts_.run.save_folder, &watchers}));
    entries_ = TRY(vm_->run_bundled("game.lua", helpers_));
    for (const char* file : {"tweens.lua", "cell_data.lua", "world_state.lua"}) {
        const Value more = TRY(vm_->run_bundled(file, helpers_));
        for (const auto& [name, entry] : more.table()) entries_.entry(name) = entry;
    }
    serve_persistence();
    parts_.scene.system<scene::LifeSystem>().life().falls().before_taking_data = [this] {
        return call("store_cell_data").transform([](const Value&) {});
    };
    parts_.scene.add_system<ScriptSystem>("Script", *this);
    vm_->set_script_lookup(as_callback(entries_["script_of"]));
    return {};
}

void Host::serve_persistence() {
    storing_ = parts_.scene.world_file.before_each_save([this]() -> Result<> {
        TRY(call("store_cell_data"));
        TRY(call("store_world_state"));
        return {};
    });
    scene::PersistenceSystem::Scripts& scripts = parts_.scene.system<scene::PersistenceSystem>().scripts;
    scripts.store = [this](EntityId entity) { return store_lasting_values(entity); };
    scripts.unload = [this](EntityId entity) {
        return call("tell", {entity, "unload"}).transform([](const Value&) {});
    };
    scripts.exists = [this](const std::string& source) { return is_file(find_script(parts_.run.folder, source)); };
}

Result<> Host::store_lasting_values(EntityId entity) {
    const Result<Value> values = call("script_values", {entity});
    if (const Result<Value> stored = values.and_then(to_stored); !stored) {
        TRY(call("explain_script", {entity}));
        return fail(stored.error());
    }
    auto& kept = parts_.scene.get<scene::Script>(entity)->values;
    // What the file does not declare any more is kept, but not what has become nil.
    for (auto each = kept.begin(); each != kept.end();) {
        const bool is_nil =
            (*values)[each->first].is_null() && TRY(call("declares", {entity, each->first})) == Value(true);
        each = is_nil ? kept.erase(each) : std::next(each);
    }
    for (const auto& [name, value] : values->table()) kept[name] = value;
    return {};
}

bool Host::uses_world_state() {
    return has_started() && call("uses_world_state").value_or(true) == Value(true);
}

Result<> Host::set_mods(const Value& mods) {
    if (entries_["set_mods"].is_null()) {
        const Value more = TRY(vm_->run_bundled("mods.lua", helpers_));
        for (const auto& [name, entry] : more.table()) entries_.entry(name) = entry;
    }
    TRY(call("set_mods", {mods}));
    return {};
}

Result<> Host::run_mods() {
    if (!entries_["run_mods"].is_null()) TRY(call("run_mods"));
    return {};
}

Result<> Host::run_main(std::string main_file) {
    TRY(call("run_main", {std::move(main_file)}));
    for (const auto& action : api.after_main) TRY(action());
    return {};
}

Result<Value> Host::run_bundled(std::string_view name) {
    return vm_->run_bundled(name, helpers_);
}

Result<> Host::load() {
    TRY(call("load"));
    return {};
}

Result<> Host::update() {
    if (parts_.scene.paused) TRY(call("step_paused_tweens"));
    TRY(call("settle_cell_data"));
    TRY(parts_.scene.timings.measure("Lua update", [&] { return call("update", {1.0 / steps_per_second}); }));
    return {};
}

Result<> Host::deliver_events() {
    scene::Scene& scene = parts_.scene;
    // A handler may replace the entities that later events are about.
    for (scene::Event& event : scene.events) {
        event.entity = scene.pin(event.entity);
        for (Value& argument : event.arguments)
            if (auto* other = argument.get<EntityId>()) *other = scene.pin(*other);
    }
    // One at a time, so that an error loses none of the others.
    for (std::size_t left = scene.events.size(); left > 0; --left) {
        scene::Event event = std::move(scene.events.front());
        scene.events.pop_front();
        if (const auto found = listeners_.find(event.entity); found != listeners_.end()) {
            for (const auto& [name, action] : std::vector(found->second))
                if (name == event.name && scene.exists(event.entity)) TRY(action->call(event.arguments));
        }
        if (!scene.exists(event.entity)) continue;
        event.arguments.insert(event.arguments.begin(), {event.entity, "on_" + event.name});
        TRY(call("tell", event.arguments));
    }
    return {};
}

Result<> Host::draw() {
    TRY(parts_.scene.timings.measure("Lua draw", [&] { return call("draw"); }));
    return {};
}

Result<> Host::close() {
    TRY(call("close"));
    return {};
}

Result<bool> Host::has_close() {
    return TRY(call("has_close")) == Value(true);
}

Result<> Host::store_script_values() {
    for (auto [entity, script] : parts_.scene.all<scene::Script>()) {
        if (script.source.empty()) continue;
        const Value values = TRY(call("script_values", {entity}));
        for (const auto& [name, value] : values.table()) script.values[name] = value;
    }
    return {};
}

std::map<std::string, Result<>> Host::reload_changed() {
    std::map<std::string, Result<>> outcomes;
    for (auto& [name, watch] : files_)
        if (watch.take_change()) outcomes[name] = {};
    for (auto& [name, outcome] : outcomes) outcome = call("reload", {name}).transform([](const Value&) {});
    return outcomes;
}

Result<std::string> Host::evaluate(const std::string& line) {
    return TRY(call("evaluate", {line})).text();
}

Result<Value> Host::script_fields(const std::string& source) {
    return call("script_fields", {resolve_path({}, source).string()});
}

Result<Value> Host::shared_script_values(EntityId entity) {
    return call("shared_values", {entity});
}

Result<std::uint64_t> Host::checksum() {
    return hash_text(TRY(call("describe_state")).text(), printed_);
}

}  // namespace chamfer::script
