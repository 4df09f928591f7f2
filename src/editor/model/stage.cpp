#include "editor/model/stage.hpp"

#include "editor/model/machines.hpp"
#include "editor/model/materials.hpp"
#include "editor/model/types.hpp"
#include "net/local_link.hpp"
#include "scene/look.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_patch.hpp"
#include "sim/together/client.hpp"
#include "sim/together/server.hpp"
#include "voxel/world.hpp"

namespace chamfer::editor {
namespace {

Value scene_of(Value::List entities) {
    return Value::Table{{"entities", std::move(entities)}};
}

}  // namespace

input::Snapshot released(const input::Snapshot& last) {
    input::Snapshot input = last.carried_over();
    for (const auto& [control, value] : last.held) input.set(control, 0);
    return input;
}

std::vector<sim::Simulation*> Stage::runs() const {
    std::vector all{&truth()};
    if (&session_->game() != &truth()) all.push_back(&session_->game());
    if (guest_) all.push_back(&guest_->game());
    return all;
}

Result<> Stage::open(const StageSetup& setup, Documents& documents) {
    sim::Project project = setup.project;
    project.settings.scene = documents.scene_file();
    settings_ = *TRY(documents.get(settings_file));
    session_ = TRY(sim::Session::open(setup.jobs, std::move(project), setup.session));
    for (const script::Property& setting : game().host.api.settings.properties) {
        const FieldInfo& field = setting.holder.fields.front();
        default_settings_.entry(field.name) = field.type().write(setting.variable);
        for (sim::Simulation* run : runs()) run->project.other_settings.entry(field.name) = settings_[field.name];
    }
    truth().scene.destroy(TRY(truth().scene.create({last_document_id})));
    presentation_.emplace(game());
    if (runs_scripts_ && documents.get(materials_file)) materials_ = documents.on_disk(materials_file)["materials"];
    environment_ = documents.scene()["environment"];
    scene_ = resolved_scene(documents);
    for (sim::Simulation* run : runs()) follow_machines(run->assets, documents);
    reloader_.emplace(*session_, false);
    return {};
}

Result<std::unique_ptr<Stage>> Stage::load(const StageSetup& setup, Documents& documents) {
    auto stage = std::make_unique<Stage>();
    TRY(stage->open(setup, documents));
    Value contents = documents.written(documents.scene_file());
    contents.entry("entities") = stage->scene_["entities"];
    TRY(stage->session_->load(setup.screen, {std::move(contents), [&] { return stage->follow_materials(documents); }}));
    stage->presentation_->play_sound();
    return stage;
}

Result<std::unique_ptr<Stage>> Stage::from_files(const StageSetup& setup) {
    auto stage = std::make_unique<Stage>();
    stage->session_ = TRY(sim::Session::open(setup.jobs, setup.project, setup.session));
    stage->presentation_.emplace(stage->game());
    stage->reloader_.emplace(*stage->session_, false);
    TRY(stage->session_->load(setup.screen));
    return stage;
}

Result<std::unique_ptr<Stage>> Stage::salvage(const StageSetup& setup, Documents& documents) {
    auto stage = std::make_unique<Stage>();
    stage->runs_scripts_ = false;
    TRY(stage->open(setup, documents));
    sim::Simulation& game = stage->game();
    // The first of these failures is the one that `load` has reported.
    std::ignore = game.apply_settings();
    game.painter.canvas.size = game.fit_to(setup.screen);
    game.painter.begin();
    std::ignore = game.start({.define_materials = [&] { return stage->follow_materials(documents); }});
    std::ignore = stage->follow_materials(documents);
    stage->environment_ = {};
    std::ignore = stage->follow_environment(documents.scene()["environment"]);
    std::ignore = scene::apply_blocks(game.scene, documents.written(documents.scene_file()), documents.scene_file());

    const Value::List& entities = stage->scene_["entities"].list();
    for (const Value& entity : entities) TRY(game.scene.create(scene::id_of(entity)));
    for (const Value& entity : entities) stage->add_what_works(entity);
    return stage;
}

Result<> Stage::admit_guest(const StageSetup& setup) {
    constexpr int most_steps_to_join = 120;
    if (session_->server() == nullptr)
        return fail("this game has no server", R"(name its file in game.json, as in "server": "server.lua")");
    sim::SessionOptions options = setup.session;
    options.is_live = false;
    options.player_name += '2';
    options.join = [&] {
        auto [near_end, far_end] = net::LocalNetwork().connect();
        session_->server()->admit(std::move(far_end), {.name = options.player_name});
        return std::move(near_end);
    };
    std::unique_ptr<sim::Session> guest = TRY(sim::Session::open(setup.jobs, session_->game().project, options));
    for (int steps = 0; !guest->client()->is_welcome(); ++steps) {
        if (const auto reason = guest->client()->link().closed(); reason || steps == most_steps_to_join)
            return fail("the server has not let the second player in: " + reason.value_or("it does not answer"));
        TRY(session_->step());
    }
    guest_ = std::move(guest);
    guest_presentation_.emplace(guest_->game());
    guest_reloader_.emplace(*guest_, false);
    return guest_->load(setup.screen);
}

Result<> Stage::step(const input::Snapshot& input) {
    const auto input_of = [&](sim::Session& player) {
        if (&player.game() == &game()) return input;
        input::Snapshot idle = released(player.game().input.snapshot());
        idle.screen = input.screen;
        return idle;
    };
    Result<> stepped = session_->step(input_of(*session_));
    presentation_->play_sound();
    return stepped && guest_ ? guest_->step(input_of(*guest_)) : stepped;
}

bool Stage::reload_changed() {
    if (guest_reloader_) guest_reloader_->reload_changed();
    return reloader_->reload_changed();
}

void Stage::add_what_works(const Value& entity) const {
    const Value bare = Value::Table{{"id", entity["id"]}};
    for (const auto& [key, value] : entity.table()) {
        if (key == "prefab") continue;
        Value one_more = bare;
        one_more.entry(key) = value;
        std::ignore = scene::patch_scene(game().scene, scene_of(Value::List(1, bare)),
                                         scene_of(Value::List(1, one_more)), game().project.settings.scene);
    }
}

Value Stage::resolved_scene(Documents& documents) {
    Expansion expansion = expand_prefabs(documents, game().scene);
    members_ = std::move(expansion.members);
    for (const auto& pool : game().scene.pools())
        if (pool->declared && !runs_scripts_)
            for (Value& entity : expansion.entities) entity.erase(pool->name);
    return scene_of(std::move(expansion.entities));
}

const script::Property* Stage::setting(std::string_view key) const {
    for (const script::Property& setting : game().host.api.settings.properties)
        if (setting.holder.fields.front().name == key) return &setting;
    return nullptr;
}

Value Stage::script_fields(const std::string& source) {
    if (!truth().host.has_started() || broken_scripts_.contains(source)) return {};
    const Result<Value> fields = truth().host.script_fields(source);
    if (!fields) broken_scripts_.insert(source);
    return fields.value_or(Value());
}

Result<std::string> Stage::evaluate(const std::string& line, bool on_server) const {
    script::Host& host = (on_server ? truth() : game()).host;
    if (!host.has_started()) return fail("Lua has not started", "mend the fault that stops the game from loading");
    return host.evaluate(line);
}

/// Field by field, so that what the game's Lua has set stays.
Result<> Stage::follow_environment(const Value& wanted) {
    const Value old = std::exchange(environment_, wanted);
    if (old == wanted) return {};
    const Value defaults = environment_type().default_value();
    Reader reader({.file = game().project.settings.scene, .place = "environment", .load = truth().assets.loader()});
    for (const FieldInfo& field : environment_type().fields) {
        if (old[field.name] == wanted[field.name]) continue;
        const Value& source = wanted[field.name].is_null() ? defaults : wanted;
        TRY(reader.read_field(field, source[field.name], &truth().scene.look().environment));
    }
    return {};
}

Result<> Stage::follow_materials(Documents& documents) {
    const Value& wanted = (*TRY(documents.get(materials_file)))["materials"];
    if (wanted == materials_) return {};
    return define_materials(truth().scene.world, std::exchange(materials_, wanted), wanted);
}

Result<> Stage::follow_settings(const Value& wanted) {
    const Value old = std::exchange(settings_, wanted);
    for (sim::Simulation* run : runs()) TRY(change_settings(*run, old, wanted));
    return {};
}

Result<> Stage::change_settings(sim::Simulation& player, const Value& old, const Value& wanted) const {
    Reader reader({.file = settings_file, .load = player.assets.loader()});
    for (const script::Property& setting : player.host.api.settings.properties) {
        const FieldInfo& field = setting.holder.fields.front();
        if (old[field.name] == wanted[field.name]) continue;
        const Value& source = wanted[field.name].is_null() ? default_settings_ : wanted;
        TRY(reader.read_field(field, source[field.name], setting.variable));
        if (setting.on_change) TRY(in_file(settings_file, setting.on_change()));
    }
    return {};
}

Result<> Stage::follow(Documents& documents) {
    for (sim::Simulation* run : runs()) follow_machines(run->assets, documents);
    const Value before = std::exchange(scene_, resolved_scene(documents));
    Result<> outcome = scene::patch_scene(truth().scene, before, scene_, documents.scene_file());
    for (const Result<>& next : {follow_environment(documents.scene()["environment"]), follow_materials(documents),
                                 follow_settings(*TRY(documents.get(settings_file)))})
        if (outcome) outcome = next;
    return outcome;
}

Result<> Stage::show_cells(const Level& level, std::span<const std::pair<IVec3, CellKind>> cells) const {
    voxel::World& world = truth().scene.world;
    for (auto first = cells.begin(), end = first; first != cells.end(); first = end) {
        // Boxes arrive row by row, backwards when they are undone.
        for (++end; end != cells.end() && end->second == first->second; ++end) {
            const IVec3 stride = end->first - (end - 1)->first;
            if (glm::abs(stride) != IVec3(1, 0, 0) || stride != (first + 1)->first - first->first) break;
        }
        if (first->second == no_cell) continue;
        const voxel::Cell cell = TRY(scene::resolve_cell(world, level.cell(first->second)));
        TRY(world.fill(voxel::CellBox::between(first->first, (end - 1)->first), cell));
    }
    return {};
}

Result<> Stage::redraw(const draw::Affine& view) const {
    sim::Simulation& running = game();
    running.painter.begin(running.scene.seconds);
    const Result<> drawn = running.painter.transformed(view, [&] {
        return runs_scripts_ ? running.host.draw().and_then([&] { return running.scene.paint(); }) : Result<>();
    });
    const Result<> finished = running.painter.finish();
    return drawn ? finished : drawn;
}

}  // namespace chamfer::editor
